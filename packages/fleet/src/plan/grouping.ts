import type { DiffEntry, InstanceOptions } from '@trivet/direct';
import { groupBy } from '@trivet/direct/reading';
import { type InstancePlan, OUTCOMES, type Outcome, type PlanEntry, type PlanGroup } from './types.js';

export const deletes = ({ action }: DiffEntry): boolean => action === 'prune' || action === 'replace';

const changes = ({ action }: DiffEntry): boolean => !['skip', 'leave', 'run'].includes(action);

function outcomeOf({ problems, entries, isUnknown }: InstancePlan): Outcome {
  if (problems.length > 0 || entries.some(({ refusal }) => refusal)) return 'breaks';
  if (entries.some(deletes)) return 'deletes';
  if (isUnknown) return 'unknown';
  return entries.some(changes) ? 'changes' : 'unchanged';
}

function urgencyOf(entry: PlanEntry): number {
  if (entry.refusal) return 0;
  if (deletes(entry)) return 1;
  return entry.action === 'unknown' || entry.action === 'leave' ? 2 : 3;
}

/** Equal for two instances whose objects change in the same fields, whatever their names and values. */
function signatureOf({ problems, entries, notes }: InstancePlan): string {
  const changed = entries.map(({ id, action, object, fields, refusal, drift }) =>
    JSON.stringify([id, action, object?.kind, fields, refusal !== undefined, drift]),
  );
  return JSON.stringify([problems.map(({ problem }) => problem), changed.sort(), notes]);
}

/** Such as `prod/shop`. */
export const nameOf = ({ name, namespace }: InstanceOptions): string => (namespace ? `${namespace}/${name}` : name);

export function groupsOf(backend: string, plans: readonly InstancePlan[]): PlanGroup[] {
  const ordered = plans
    .map((plan) => ({ ...plan, entries: plan.entries.toSorted((a, b) => urgencyOf(a) - urgencyOf(b)) }))
    .sort((a, b) => (nameOf(a) < nameOf(b) ? -1 : 1));
  const groups = [...groupBy(ordered, signatureOf).values()];
  return groups.map((instances) => ({ backend, outcome: outcomeOf(instances[0] as InstancePlan), instances }));
}

export const worstFirst = (a: PlanGroup, b: PlanGroup): number =>
  OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome) || b.instances.length - a.instances.length;
