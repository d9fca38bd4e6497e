import { isDeepStrictEqual } from 'node:util';
import { type Composition, TrivetError } from '@trivet/core';
import { type SpecSecrets, specSecretsOf } from '@trivet/core/secrets';
import { CompositionGoal } from '../engine/composition-goal.js';
import { Convergence, type Deployed } from '../engine/converge.js';
import type { Named } from '../engine/deletions.js';
import type { Occasion } from '../engine/revision-writer.js';
import type { Rollout } from '../engine/rollout.js';
import { type TracedOnCluster, traceOnCluster } from '../engine/trace-on-cluster.js';
import { problemOf, reworded } from '../errors.js';
import type { Instance } from '../identity.js';
import type { DeployOptions } from '../options.js';
import { refuseMasks } from '../secrets.js';
import type { Context } from '../session.js';
import type { StoredValues } from '../state/format.js';
import { checkComposition, checkDeployOptions } from './checks.js';
import { createHome } from './home.js';
import { instanceOf, Operation } from './locked.js';
import { undo } from './undo.js';
import { reusedSpec, specFor } from './values.js';

/** A composition with its spec, checked as far as it can be without a cluster. */
interface Prepared {
  readonly traced: TracedOnCluster;
  readonly values: StoredValues;
}

async function prepare(
  context: Context,
  composition: Composition,
  instance: Instance,
  options: DeployOptions,
  given: unknown,
): Promise<Prepared> {
  const spec = given ?? {};
  const traced = await traceOnCluster(context, composition, instance, { ...options, spec });
  const values = { spec, secrets: options.secrets ?? specSecretsOf(traced.graph, spec) };
  checkDeployOptions(options, traced);
  refuseMasks(values);
  return { traced, values };
}

export async function deploy(context: Context, composition: Composition, options: DeployOptions): Promise<Deployed> {
  const instance = instanceOf(context, options);
  const firstSpec = options.reuseValues ? await specFor(context, options) : options.spec;
  const first = await prepare(context, composition, instance, options, firstSpec);
  const operation = new Operation(context, instance, options);
  let rollout: Rollout | undefined;
  try {
    return await operation.session(async (session) => {
      const store = await operation.open(session, () => createHome(session, first.traced.expected, options));
      // Another deploy may have stored other values while this one waited for the lock.
      const spec = options.reuseValues
        ? await reusedSpec(session, store.existed ? store.record : undefined, options)
        : firstSpec;
      const isCurrent = isDeepStrictEqual(spec, firstSpec) && first.traced.fits(store.record);
      const prepared = isCurrent ? first : await prepare(context, composition, instance, options, spec);
      const { traced, values } = prepared;
      session.masker.conceal(values.secrets.values);
      if (store.existed) checkComposition(store.record, traced, options);
      store.noteRollback(undefined);

      session.emit({ type: 'started', operation: 'deploy' });
      for (const warning of traced.warnings) session.warn(warning);
      const goal = new CompositionGoal(session, traced, options.statusFrom);
      const occasion = occasionOf(context, composition, prepared, options);
      const convergence = new Convergence(session, store, goal, occasion, options);
      rollout = convergence.rollout;
      return convergence.run();
    });
  } catch (error) {
    const isFailure = error instanceof TrivetError && error.code !== 'lock-lost' && !options.signal?.aborted;
    if (!options.atomic || !isFailure || !rollout?.touched) throw error;
    throw reworded(error, `${error.problem}\n${await tryToUndo(operation, rollout, options)}`);
  } finally {
    await operation.release();
  }
}

function occasionOf(
  context: Context,
  composition: Composition,
  { traced, values }: Prepared,
  options: DeployOptions,
): Occasion {
  const { spec } = values;
  const secretsGiven = (ofSecrets: readonly string[]): SpecSecrets =>
    options.secrets || ofSecrets.length === 0 ? values.secrets : specSecretsOf(traced.graph, spec, ofSecrets);
  // Finding out takes a dry run of every change, which only those pay for who have asked to be guarded.
  const isGuarded = options.confirm !== undefined || options.maxDeletions !== undefined;
  const replaced = async (): Promise<Named[]> => {
    const { diff } = await import('./diff.js');
    const { entries } = await diff(context, composition, { ...options, spec, onEvent: undefined });
    return entries.flatMap(({ id, object, action, refusal }) =>
      action === 'replace' && object && !refusal ? { id, ...object } : [],
    );
  };
  const description = options.wait === false ? 'Deployed without waiting' : 'Deployed';
  return {
    description: context.isMoving ? 'Moved' : description,
    valuesFor: (ofSecrets) => ({ spec, secrets: secretsGiven(ofSecrets) }),
    replaced: options.replace && isGuarded ? replaced : undefined,
  };
}

async function tryToUndo(operation: Operation, failed: Rollout, options: DeployOptions): Promise<string> {
  try {
    return await operation.session((session) => undo(session, failed, options));
  } catch (error) {
    if (options.signal?.aborted) throw error;
    return `Going back failed too: ${problemOf(error)}`;
  }
}
