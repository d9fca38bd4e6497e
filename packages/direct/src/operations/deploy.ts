import { hasStatus } from '@trivet/client';
import { type Composition, TrivetError } from '@trivet/core';
import { create, labelled } from '../cluster/write.js';
import { CompositionPlan } from '../engine/composition-plan.js';
import { Convergence, type Deployed } from '../engine/converge.js';
import { Remover } from '../engine/remove.js';
import type { Rollout } from '../engine/rollout.js';
import { type Traced, traceInstance } from '../engine/traced.js';
import { failure, problemOf } from '../errors.js';
import type { DeployOptions } from '../options.js';
import type { Context, Session } from '../session.js';
import { isNamespace } from '../special-kinds.js';
import type { InstanceRecord } from '../state/format.js';
import { RecordStore } from '../state/record.js';
import { lastDeployed } from '../state/revisions.js';
import { instanceOf, Operation } from './locked.js';
import { checkRolloutOptions, restore } from './rollback.js';

/** On a Namespace that was made to hold the record, until the composition's own manifest is applied over it. */
export const PLACEHOLDER = 'trivet.dev/placeholder';

export async function deploy(context: Context, composition: Composition, options: DeployOptions): Promise<Deployed> {
  const instance = instanceOf(context, options);
  const traced = traceInstance(composition, instance, options);
  checkOptions(options, traced);
  const operation = new Operation(context, instance, options);
  let rollout: Rollout | undefined;
  try {
    return await operation.session(async (session) => {
      const store = await operation.open(session, () => createNamespace(session, traced, options));
      if (store.exists) checkComposition(store.record, traced, options);
      session.emit({ type: 'started', operation: 'deploy' });
      const plan = new CompositionPlan(session, traced, options.statusFrom);
      const convergence = new Convergence(session, store, plan, options);
      rollout = convergence.rollout;
      return convergence.run(options.wait === false ? 'Deployed without waiting' : 'Deployed');
    });
  } catch (error) {
    const isFailure = error instanceof TrivetError && error.code !== 'lock-lost' && !options.signal?.aborted;
    const failed = rollout;
    if (!(options.atomic && failed?.touched && isFailure)) throw error;
    const outcome = await operation
      .session((session) => undo(session, failed, options))
      .catch((second) =>
        options.signal?.aborted ? Promise.reject(second) : `Going back failed too: ${problemOf(second)}`,
      );
    throw new TrivetError(error.code, `${error.problem}\n${outcome}`, {
      fix: error.fix,
      id: error.id,
      source: error.source,
    });
  } finally {
    await operation.release();
  }
}

function checkOptions(options: DeployOptions, { expected }: Traced): void {
  checkRolloutOptions(options);
  if (options.atomic && options.wait === false) {
    throw failure(
      'invalid-option',
      'An atomic deploy must wait, to know whether it failed.',
      'Drop --atomic or --no-wait.',
    );
  }
  if (options.statusFrom !== undefined && !expected.some(({ id }) => id === options.statusFrom)) {
    throw failure(
      'invalid-option',
      `statusFrom names "${options.statusFrom}", which is no resource.`,
      "Give a resource's id.",
    );
  }
}

/** The wrong file under a name that is in use would prune everything that the name stands for. */
export function checkComposition(record: InstanceRecord, { graph }: Traced, options: DeployOptions): void {
  const [was, is] = [record.composition.kind, graph.definition.kind];
  // Pruning a custom resource has its controller delete the objects, whoever has adopted them.
  const isDelegated = record.statusFrom !== undefined || options.statusFrom !== undefined;
  if (was === is || (options.foreign === 'adopt' && !isDelegated)) return;
  const otherwise = isDelegated
    ? 'Use the same --via as before, or delete it first.'
    : 'If the kind was renamed, use --adopt.';
  throw failure(
    'foreign',
    `"${options.name}" is an instance of ${was}, not of ${is}.`,
    `Choose another name. ${otherwise}`,
  );
}

async function createNamespace(
  { client, instance, setId }: Session,
  { expected }: Traced,
  options: DeployOptions,
): Promise<void> {
  const name = instance.namespace;
  const namespace = { apiVersion: 'v1', kind: 'Namespace', metadata: { name } };
  const isDeclared = expected.some((member) => isNamespace(member) && member.name === name);
  if (!isDeclared && !options.createNamespace) {
    throw failure(
      'missing-namespace',
      `The namespace ${name} does not exist.`,
      'Create it, or use --create-namespace.',
    );
  }
  const placeholder = labelled({ ...namespace, metadata: { name, annotations: { [PLACEHOLDER]: 'true' } } }, setId);
  await (isDeclared ? create(client, placeholder) : client.create(namespace)).catch((error) => {
    if (!hasStatus(error, 409)) throw error;
  });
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
  const { left } = await new Remover(session, store.record, options).remove(added);
  await (store.record.members.size > 0 ? store.save(session.client) : store.delete(session.client));
  const except = left.length > 0 ? `, except ${left.map(({ id }) => id).join(', ')}` : '';
  return `There was no earlier revision, so what was created has been removed${except}.`;
}
