import { TrivetError } from '@trivet/core';
import type { ConflictOptions, Diff } from '@trivet/direct';
import { diffVia } from '@trivet/fleet';
import { allNeedsOf } from '../needs.js';
import type { Project } from '../project.js';
import { type Outcome, type RunOptions, runChecked } from './run.js';

export interface DiffProjectOptions extends RunOptions, ConflictOptions {}

const lacksKind = (error: unknown): error is TrivetError =>
  error instanceof TrivetError && ['unknown-kind', 'no-controller'].includes(error.code);

/**
 * What `deployProject` would do to each instance. It writes nothing.
 *
 * @example
 * ```ts
 * import { diffProject, type Project } from '@trivet/project';
 *
 * export async function isDeployed(project: Project) {
 *   const outcomes = await diffProject(project);
 *   return outcomes.every((outcome) => outcome.state === 'done' && !outcome.result.changed);
 * }
 * ```
 */
export async function diffProject(project: Project, options: DiffProjectOptions = {}): Promise<Outcome<Diff>[]> {
  const { select, backends, via, connection, onEvent, ...common } = options;
  const changing = new Set<string>();
  return runChecked(project, options, async ({ instance, backend, members }, cluster, own) => {
    // A change that adds an operator and its first user must have a diff, though the cluster lacks the kinds so far.
    const asUnknown = (error: unknown): Diff => {
      const earlier = [...allNeedsOf(project, instance.id)].filter((id) => changing.has(id));
      if (!lacksKind(error) || earlier.length === 0) throw error;
      const note = `known once ${earlier.join(' and ')} is deployed. ${error.problem}`;
      const entries = members.map(({ id }) => ({ id, action: 'unknown' as const, note }));
      return { name: own.name, namespace: own.namespace, changed: true, entries };
    };
    const diff = await diffVia(cluster, backend, instance.composition, { ...common, ...own }).catch(asUnknown);
    if (diff.changed) changing.add(instance.id);
    return diff;
  });
}
