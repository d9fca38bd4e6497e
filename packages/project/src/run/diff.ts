import { TrivetError } from '@trivet/core';
import { valueAt } from '@trivet/core/data';
import type { ConflictOptions, Diff } from '@trivet/direct';
import { diffVia } from '@trivet/fleet';
import { allNeedsOf } from '../needs.js';
import type { Project } from '../project.js';
import { type Outcome, type RunOptions, runChecked } from './run.js';

export interface DiffProjectOptions extends RunOptions, ConflictOptions {}

const lacksKind = (error: unknown): error is TrivetError =>
  error instanceof TrivetError && ['unknown-kind', 'no-controller'].includes(error.code);

/** As `Kind.group`. An instance that comes later may use the fields that these are about to get. */
function kindsUpdatedBy(entries: Diff['entries']): string[] {
  return entries.flatMap(({ action, after }) => {
    if (action !== 'update' || after?.kind !== 'CustomResourceDefinition') return [];
    return `${valueAt(after, ['spec', 'names', 'kind'])}.${valueAt(after, ['spec', 'group'])}`;
  });
}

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
  const changing = new Map<string, Diff>();
  return runChecked(project, options, async ({ instance, backend, members }, cluster, own) => {
    const earlier = [...allNeedsOf(project, instance.id)].filter((id) => changing.has(id));
    const redefinedKinds = earlier.flatMap((id) => kindsUpdatedBy(changing.get(id)?.entries ?? []));
    // A change that adds an operator and its first user must have a diff, though the cluster lacks the kinds so far.
    const asUnknown = (error: unknown): Diff => {
      if (!lacksKind(error) || earlier.length === 0) throw error;
      const note = `known once ${earlier.join(' and ')} is deployed. ${error.problem}`;
      const entries = members.map(({ id }) => ({ id, action: 'unknown' as const, note }));
      return { name: own.name, namespace: own.namespace, changed: true, entries };
    };
    const all = { ...common, ...own, redefinedKinds };
    const diff = await diffVia(cluster, backend, instance.composition, all).catch(asUnknown);
    if (diff.changed) changing.set(instance.id, diff);
    return diff;
  });
}
