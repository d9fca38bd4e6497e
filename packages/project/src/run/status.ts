import { TrivetError } from '@trivet/core';
import type { ProgressEvent } from '@trivet/direct';
import { type InstanceStatus, statusOf } from '@trivet/fleet';
import type { ListedInstance, Project } from '../project.js';
import { selectInstances } from '../select.js';
import { type Outcome, type RunOptions, withConnections } from './run.js';

/**
 * Judges each instance as it is now. It runs no body. An instance that has not been deployed is `skipped`.
 *
 * @example
 * ```ts
 * import { type Project, projectStatus } from '@trivet/project';
 *
 * export async function isHealthy(project: Project) {
 *   const outcomes = await projectStatus(project, { select: { env: 'prod' } });
 *   return outcomes.every((outcome) => outcome.state === 'done' && outcome.result.health === 'healthy');
 * }
 * ```
 */
export function projectStatus(project: Project, options: RunOptions = {}): Promise<Outcome<InstanceStatus>[]> {
  const { select, signal, timeoutMs } = options;
  const given = [options.via, ...project.instances.map(({ via }) => via)].filter((via) => typeof via === 'object');
  const backends = [...(options.backends ?? []), ...given];
  return withConnections(options, (connectionFor) => {
    const judge = async (listed: ListedInstance): Promise<Outcome<InstanceStatus>> => {
      const { id: instance, name, namespace } = listed;
      const onEvent = (event: ProgressEvent): void => options.onEvent?.(event, instance);
      try {
        const cluster = await connectionFor(listed);
        const result = await statusOf(cluster, async () => backends, { name, namespace, signal, timeoutMs, onEvent });
        return { instance, state: 'done', result };
      } catch (error) {
        const isAbsent = error instanceof TrivetError && error.code === 'not-found';
        return isAbsent
          ? { instance, state: 'skipped', reason: 'is not deployed' }
          : { instance, state: 'failed', error };
      }
    };
    return Promise.all(selectInstances(project, select).map(judge));
  });
}
