import { refOf } from '@trivet/client';
import { Convergence, type Deployed } from '../engine/converge.js';
import { revisionGoal } from '../engine/revision-goal.js';
import { failure } from '../errors.js';
import { keyOf } from '../identity.js';
import type { RollbackOptions, RolloutOptions } from '../options.js';
import type { Context, Session } from '../session.js';
import type { Desired, InstanceRecord, Snapshot, StoredRevision } from '../state/format.js';
import { isAlike, isRestorable, lastRestorable } from '../state/history.js';
import { findSnapshot, readSnapshot } from '../state/revisions.js';
import type { RecordStore } from '../state/store.js';
import { checkRolloutOptions } from './checks.js';
import { instanceOf, notFound, Operation } from './locked.js';

export async function rollback(context: Context, options: RollbackOptions): Promise<Deployed> {
  const instance = instanceOf(context, options);
  checkRolloutOptions(options);
  const operation = new Operation(context, instance, options);
  const work = async (session: Session): Promise<Deployed> => {
    const store = await operation.open(session, () => Promise.reject(notFound(instance)));
    if (!store.existed) throw notFound(instance);
    const { holder, abandonedBy } = operation.lock;
    const target = choose(store.record, abandonedBy, options);
    store.noteRollback({ to: target.revision, holder });
    session.emit({ type: 'started', operation: 'rollback' });
    return restore(session, store, target, options);
  };
  return operation.session(work).finally(() => operation.release());
}

export async function restore(
  session: Session,
  store: RecordStore,
  target: StoredRevision,
  options: RolloutOptions,
): Promise<Deployed> {
  const stored = await readSnapshot(session.client, session.instance, target);
  const objects = await withTodaysProtection(session, store.record, stored, options);
  const goal = revisionGoal(session, { ...stored, objects });
  const occasion = {
    description: `Rolled back to ${target.revision}`,
    valuesFor: () => stored.values,
    digest: target.digest,
  };
  return new Convergence(session, store, goal, occasion, options).run();
}

/** Going back must not bring back a `replaceable` that has been withdrawn since, nor take away a `keep`. */
async function withTodaysProtection(
  { client, instance }: Session,
  { members, history }: InstanceRecord,
  { objects }: Snapshot,
  { replace }: RolloutOptions,
): Promise<Desired[]> {
  const identityOf = ({ manifest }: Desired): string => keyOf(refOf(manifest));
  const latest = lastRestorable(history);
  const isAtStake = replace && objects.some(({ replaceable }) => replaceable);
  const current = isAtStake && latest ? await findSnapshot(client, instance, latest) : undefined;
  const stillReplaceable = new Set(current?.objects.filter(({ replaceable }) => replaceable).map(identityOf));
  return objects.map((desired) => ({
    ...desired,
    keep: desired.keep ?? members.get(identityOf(desired))?.keep,
    replaceable: isAtStake && !stillReplaceable.has(identityOf(desired)) ? undefined : desired.replaceable,
  }));
}

/** Where a rollback without a number goes. `abandonedBy` held the lock before, and never released it. */
function defaultTarget({ history, phase, rollback }: InstanceRecord, abandonedBy?: string): StoredRevision | undefined {
  const good = history.filter(isRestorable);
  const latest = good.at(-1);
  // The last good revision is the very one that an unfinished rollback was getting away from.
  const isUnfinished = rollback && (phase !== 'deployed' || rollback.holder === abandonedBy);
  if (isUnfinished) return good.find(({ revision }) => revision === rollback.to) ?? latest;
  if (phase !== 'deployed' || !latest) return latest;
  // After a failure and its undoing, two revisions in a row are the same, and going to the first would change nothing.
  return good.findLast((entry) => !isAlike(entry, latest));
}

function choose(
  record: InstanceRecord,
  abandonedBy: string | undefined,
  { name, revision }: RollbackOptions,
): StoredRevision {
  const good = record.history.filter(isRestorable);
  const target =
    revision === undefined ? defaultTarget(record, abandonedBy) : good.find((entry) => entry.revision === revision);
  if (target) return target;

  const problems = [
    revision === undefined
      ? `"${name}" has no earlier revision to go back to.`
      : `"${name}" has no revision ${revision} that it can go back to.`,
  ];
  if (record.history.some(({ copied }) => copied)) {
    problems.push("Those that were copied along with its record name the original's objects.");
  }
  const numbers = good.map((entry) => entry.revision).join(', ');
  throw failure(
    'bad-revision',
    problems.join(' '),
    numbers ? `Its good revisions: ${numbers}.` : 'Deploy it from its source.',
  );
}
