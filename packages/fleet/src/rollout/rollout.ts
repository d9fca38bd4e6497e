import type { Composition } from '@trivet/core';
import type { Backend, Staging } from '@trivet/core/backend';
import type { Direct, HeldInstance, WaitOptions } from '@trivet/direct';
import { failure } from '@trivet/direct/reading';
import { INSTALLATIONS } from '../delivery.js';
import { servedType, usualInstallation } from '../existing.js';
import { requireController } from '../inspect.js';
import { LiveInstances } from './live-instances.js';
import { isStaged, markOn } from './mark.js';
import { type Pace, type Progress, StagedRollout } from './staged-rollout.js';
import { unusedRuntimes } from './unused-runtimes.js';

/** `timeoutMs` is for each batch. */
export interface RolloutOptions extends WaitOptions {
  /** How many instances to move at a time. By default one, and all when undoing. */
  readonly batch?: number | undefined;
  /** Go back to the code from before the stage. */
  readonly undo?: boolean | undefined;
}

export interface RolledOut extends Omit<Progress, 'revision'> {
  /** The revision that the kind's instances now follow. Absent if nothing was staged. */
  readonly revision: string | undefined;
  /** The Functions that nothing used any more. */
  readonly deleted: readonly string[];
}

function stagingOf({ name, controller }: Backend): Staging {
  if (controller?.staging) return controller.staging;
  const problem = `The back end ${name} cannot keep an instance on older code, so there is nothing to roll out.`;
  throw failure('unsupported', problem, 'See what a change does with a plan.');
}

function paceOf({ batch, undo, timeoutMs = 300_000 }: RolloutOptions): Pace {
  if (batch !== undefined && !(Number.isInteger(batch) && batch >= 1)) {
    const fix = 'Give a whole number from 1 up.';
    throw failure('invalid-option', `A batch cannot have ${batch} instances.`, fix);
  }
  return { size: batch ?? (undo ? Number.POSITIVE_INFINITY : 1), timeoutMs };
}

/** Gives nothing if no instance is staged. */
async function moveStaged(
  held: HeldInstance,
  staging: Staging,
  { definition }: Composition,
  pace: Pace,
  undo: boolean | undefined,
): Promise<Progress | undefined> {
  const type = await servedType(held.client, definition);
  if (!type) {
    const problem = `${held.client.server} does not serve ${definition.kind}.`;
    throw failure('not-found', problem, 'Install it first.');
  }
  const live = await LiveInstances.open(held.client, type);
  const first = live.all().find(isStaged);
  const mark = first && markOn(first);
  if (!first || !mark) return undefined;
  const run = new StagedRollout(held, staging, live, staging.placementOf(first).template ?? '', pace);
  return undo ? run.undo(mark) : run.forward();
}

/** Only what Trivet installed is deleted. */
async function deleteUnused(
  cluster: Direct,
  { client, signal }: HeldInstance,
  staging: Staging,
  { definition }: Composition,
  options: WaitOptions,
): Promise<string[]> {
  const unused = await unusedRuntimes(client, staging, definition);
  const installed = await cluster.list({ namespace: INSTALLATIONS, signal });
  const ours = installed.filter(({ name, kind }) => kind === staging.runtimeKind && unused.includes(name));
  const deleted: string[] = [];
  for (const { name, namespace } of ours) {
    const result = await cluster.delete({ ...options, name, namespace, signal });
    if (result.deleted.length > 0) deleted.push(name);
  }
  return deleted;
}

/**
 * Moves the instances that a staged install has pinned to the new code, in batches. It waits for each batch, and stops
 * at the first instance that fails, or is not ready in time. Running it again carries on. In the end the instances are
 * pinned no more, and the Functions that nothing uses are deleted.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { backend as crossplane } from '@trivet/crossplane';
 * import { connect } from '@trivet/direct';
 * import { install, rollout } from '@trivet/fleet';
 *
 * export async function release(app: Composition, image: string) {
 *   const cluster = await connect();
 *   await install(cluster, crossplane, crossplane.definitions([app], { image, stage: true }));
 *   return rollout(cluster, crossplane, app, { batch: 5 });
 * }
 * ```
 */
export async function rollout(
  cluster: Direct,
  backend: Backend,
  composition: Composition,
  options: RolloutOptions = {},
): Promise<RolledOut> {
  const staging = stagingOf(backend);
  const pace = paceOf(options);
  const { signal, timeoutMs, onEvent, undo } = options;
  const client = cluster.client.with({ signal });
  await requireController(client, backend);
  const { name = '' } = (await usualInstallation(client, backend, composition)) ?? {};

  // The lock of the kind's installation keeps out an install, and another rollout.
  const lock = { name, namespace: INSTALLATIONS, signal, onEvent, timeoutMs: Number.POSITIVE_INFINITY };
  return cluster.hold(lock, async (held) => {
    const progress = await moveStaged(held, staging, composition, pace, undo);
    const deleted = await deleteUnused(cluster, held, staging, composition, { timeoutMs, onEvent });
    if (progress || !undo) return { revision: undefined, moved: [], skipped: [], ...progress, deleted };

    const problem = `No rollout of ${composition.definition.kind} is under way, so there is none to undo.`;
    const fix = 'To go back after one has finished, stage the old code, and roll that out.';
    throw failure('not-found', problem, fix);
  });
}
