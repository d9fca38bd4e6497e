import { Convergence, type Deployed } from '../engine/converge.js';
import { revisionGoal } from '../engine/revision-goal.js';
import { failure } from '../errors.js';
import type { RollbackOptions, RolloutOptions } from '../options.js';
import type { Context, Session } from '../session.js';
import type { InstanceRecord, StoredRevision } from '../state/format.js';
import { readSnapshot } from '../state/revisions.js';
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
    const target = choose(store.record, options);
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
  const goal = revisionGoal(session, await readSnapshot(session.client, session.instance, target));
  return new Convergence(session, store, goal, options).run(`Rolled back to ${target.revision}`);
}

function choose({ history, phase }: InstanceRecord, { name, revision }: RollbackOptions): StoredRevision {
  const good = history.filter(({ outcome }) => outcome === 'deployed');
  const latest = good.at(-1);
  // After a failure and its undoing, two revisions in a row are the same, and going to the first would change nothing.
  const before = phase === 'deployed' ? good.findLast(({ digest }) => digest !== latest?.digest) : latest;
  const target = revision === undefined ? before : good.find((entry) => entry.revision === revision);
  if (target) return target;
  const problem =
    revision === undefined
      ? `"${name}" has no earlier revision to go back to.`
      : `"${name}" has no revision ${revision} that succeeded.`;
  const fix =
    good.length > 0
      ? `Its good revisions: ${good.map((entry) => entry.revision).join(', ')}.`
      : 'Deploy it, or delete it.';
  throw failure('bad-revision', problem, fix);
}
