import type { ConflictOptions, Deployed, DeployOptions, Removed } from '@trivet/direct';
import { deployVia } from '@trivet/fleet';
import { allNeedsOf } from '../needs.js';
import type { Project } from '../project.js';
import { selectInstances } from '../select.js';
import { type Outcome, type RunOptions, runChecked } from './run.js';

type ForEach = Pick<DeployOptions, 'atomic' | 'createNamespace' | 'historyLimit' | 'maxDeletions' | 'message' | 'wait'>;

/** What a deploy takes holds for each instance by itself, the timeout too. */
export interface DeployProjectOptions extends RunOptions, ConflictOptions, ForEach {
  /** Update a controller's definitions even if live instances would lose data or stop. */
  readonly allowBreakingChanges?: boolean | undefined;
  /** As for one deploy, and given the instance's id. Several instances may ask at once. */
  readonly confirm?: ((deletes: readonly Removed[], instance: string) => boolean | Promise<boolean>) | undefined;
}

/**
 * Deploys a project's instances, each as soon as those that it needs are ready. It rejects with a `ProjectError`, before
 * anything is written, if any is refused. After that a failure is an outcome, and stops only its dependents.
 *
 * @example
 * ```ts
 * import { deployProject, type Project } from '@trivet/project';
 *
 * export async function release(project: Project) {
 *   const outcomes = await deployProject(project, { select: { env: 'prod' }, atomic: true });
 *   return outcomes.every(({ state }) => state === 'done');
 * }
 * ```
 */
export async function deployProject(
  project: Project,
  options: DeployProjectOptions = {},
): Promise<Outcome<Deployed>[]> {
  const { select, backends, via, connection, onEvent, confirm, ...common } = options;
  const needed = new Set(selectInstances(project, select).flatMap(({ id }) => [...allNeedsOf(project, id)]));
  return runChecked(project, options, ({ instance, backend }, cluster, own) =>
    deployVia(cluster, backend, instance.composition, {
      ...common,
      ...own,
      createNamespace: instance.createNamespace ?? options.createNamespace,
      wait: needed.has(instance.id) || options.wait,
      confirm: confirm && ((deletes) => confirm(deletes, instance.id)),
    }),
  );
}
