import { hasStatus } from '@trivet/client';
import { type Composition, TrivetError } from '@trivet/core';
import { create, labelled } from '../cluster/write.js';
import { CompositionPlan } from '../engine/composition-plan.js';
import { Convergence, type Deployed } from '../engine/converge.js';
import { Remover } from '../engine/remove.js';
import { type Traced, traceInstance } from '../engine/traced.js';
import { failure, problemOf } from '../errors.js';
import { isNamespace } from '../identity.js';
import type { DeployOptions } from '../options.js';
import type { Context, Session } from '../session.js';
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
  let convergence: Convergence | undefined;
  try {
    return await operation.session(async (session) => {
      const store = await operation.open(session, () => createNamespace(session, traced, options));
      if (store.exists) checkComposition(store.record, traced, options);
      session.emit({ type: 'started', operation: 'deploy' });
      convergence = new Convergence(session, store, new CompositionPlan(session, traced, options.statusFrom), options);
      return convergence.run(options.wait === false ? 'Deployed without waiting' : 'Deployed');
    });
  } catch (error) {
    const isFailure = error instanceof TrivetError && error.code !== 'lock-lost' && !options.signal?.aborted;
    if (!(options.atomic && convergence?.rollout.touched && isFailure)) throw error;
    const outcome = await operation
      .session((session) => undo(session, options))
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
export function checkComposition({ composition }: InstanceRecord, { graph }: Traced, options: DeployOptions): void {
  if (composition.kind === graph.definition.kind || options.foreign === 'adopt') return;
  const problem = `"${options.name}" is an instance of ${composition.kind}, not of ${graph.definition.kind}.`;
  throw failure('foreign', problem, 'Choose another name. If the kind was renamed, use --adopt.');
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

/** Goes back to the last good revision, or to nothing if there has been none, and says which. */
async function undo(session: Session, options: DeployOptions): Promise<string> {
  session.emit({ type: 'started', operation: 'restore' });
  const store = await RecordStore.open(session.client, session.instance);
  const good = lastDeployed(store.record.history);
  if (good) {
    await restore(session, store, good, options);
    return `Restored revision ${good.revision}.`;
  }
  const { left } = await new Remover(session, store.record, options).remove([...store.record.members.values()]);
  await (store.record.members.size > 0 ? store.save(session.client) : store.delete(session.client));
  return `There was no earlier revision, so what was created has been removed${left.length > 0 ? `, except ${left.map(({ id }) => id).join(', ')}` : ''}.`;
}
