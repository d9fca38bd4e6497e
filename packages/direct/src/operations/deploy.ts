import { type Composition, TrivetError } from '@trivet/core';
import { CompositionGoal } from '../engine/composition-goal.js';
import { Convergence, type Deployed } from '../engine/converge.js';
import { Remover } from '../engine/remove.js';
import type { Rollout } from '../engine/rollout.js';
import { traceInstance } from '../engine/traced.js';
import { problemOf, reworded } from '../errors.js';
import type { DeployOptions } from '../options.js';
import type { Context, Session } from '../session.js';
import { lastDeployed } from '../state/history.js';
import { RecordStore } from '../state/store.js';
import { checkComposition, checkDeployOptions } from './checks.js';
import { createHome } from './home.js';
import { instanceOf, Operation } from './locked.js';
import { restore } from './rollback.js';

export async function deploy(context: Context, composition: Composition, options: DeployOptions): Promise<Deployed> {
  const instance = instanceOf(context, options);
  const traced = traceInstance(composition, instance, options);
  checkDeployOptions(options, traced);
  const operation = new Operation(context, instance, options);
  let rollout: Rollout | undefined;
  try {
    return await operation.session(async (session) => {
      const store = await operation.open(session, () => createHome(session, traced.expected, options));
      if (store.existed) checkComposition(store.record, traced, options);
      session.emit({ type: 'started', operation: 'deploy' });
      for (const warning of traced.warnings) session.warn(warning);
      const goal = new CompositionGoal(session, traced, options.statusFrom);
      const convergence = new Convergence(session, store, goal, options);
      rollout = convergence.rollout;
      return convergence.run(options.wait === false ? 'Deployed without waiting' : 'Deployed');
    });
  } catch (error) {
    const isFailure = error instanceof TrivetError && error.code !== 'lock-lost' && !options.signal?.aborted;
    if (!options.atomic || !isFailure || !rollout?.touched) throw error;
    throw reworded(error, `${error.problem}\n${await tryToUndo(operation, rollout, options)}`);
  } finally {
    await operation.release();
  }
}

async function tryToUndo(operation: Operation, failed: Rollout, options: DeployOptions): Promise<string> {
  try {
    return await operation.session((session) => undo(session, failed, options));
  } catch (error) {
    if (options.signal?.aborted) throw error;
    return `Going back failed too: ${problemOf(error)}`;
  }
}

/** Goes back to the last good revision, or else takes away what the failed deploy added, and says which. */
async function undo(session: Session, failed: Rollout, options: DeployOptions): Promise<string> {
  session.emit({ type: 'started', operation: 'restore' });
  const store = await RecordStore.open(session.client, session.instance);
  const good = lastDeployed(store.record.history);
  if (good) {
    await restore(session, store, good, options);
    return `Restored revision ${good.revision}.`;
  }
  // What was there before may have been in use for long, although no deploy of it ever succeeded.
  const added = [...store.record.members.values()].filter((member) => member.adopted || failed.isNew(member));
  const { left } = await new Remover(session, store, options).remove(added);
  await (store.record.members.size > 0 ? store.save(session.client) : store.delete(session.client));
  const except = left.length > 0 ? `, except ${left.map(({ id }) => id).join(', ')}` : '';
  return `There was no earlier revision, so what was created has been removed${except}.`;
}
