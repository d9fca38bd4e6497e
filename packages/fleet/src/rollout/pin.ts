// What `install` does about a staged rollout: it begins one, or refuses to pass one by.
import type { Client } from '@trivet/client';
import type { Manifest } from '@trivet/core';
import type { Installation, Staging } from '@trivet/core/backend';
import type { Typed } from '@trivet/core/kubernetes';
import { allSettledOrThrow, createLimit, failure } from '@trivet/direct/reading';
import { findAll, finderOf } from '../existing.js';
import { isStaged, markOn, patchWithMark } from './mark.js';
import { latestRevision } from './revisions.js';

const CONCURRENCY = 16;

/** Pins an instance to the revision that it is on, and marks it with that, unless `from` names another to go back to. */
export function pin(
  client: Client,
  staging: Staging,
  instance: Manifest,
  base: string,
  from?: string,
): Promise<Manifest | undefined> {
  const { revision = base, isPinned: wasPinned } = staging.placementOf(instance);
  const mark = markOn(instance) ?? { base, from: from ?? revision, wasPinned };
  return patchWithMark(client, instance, staging.placing(instance, { revision, isPinned: true }), mark);
}

/** Pins every instance of a template, so that none follows its next revision. Gives how many there are. */
export async function pinAll(
  client: Client,
  staging: Staging,
  { kind, template }: { readonly kind: Typed; readonly template: string },
  signal: AbortSignal,
): Promise<number> {
  const scoped = client.with({ signal });
  const all = await findAll(scoped, kind);
  const instances = all.filter((instance) => staging.placementOf(instance).template === template);
  if (instances.length === 0) return 0;

  // A stage on top of an unfinished one goes back to where that began.
  const earlier = instances.map(markOn).find(Boolean);
  const base =
    earlier?.base ?? (await latestRevision(client, staging, template, { signal, isToRun: false })).metadata.name;
  const loose = instances.filter((instance) => !isStaged(instance) || !staging.placementOf(instance).isPinned);
  const limit = createLimit(CONCURRENCY);
  await allSettledOrThrow(loose.map((instance) => limit(() => pin(scoped, staging, instance, base))));
  return instances.length;
}

/** The code would not reach the pinned instances, and a new image under their old Function would reach them unasked. */
export async function refuseDuringRollout(
  client: Client,
  { composition, isStaged: isStage }: Installation,
): Promise<void> {
  if (!composition || isStage) return;
  const { kind } = composition.definition;
  const staged = (await finderOf(client)(composition.definition)).filter(isStaged);
  if (staged.length === 0) return;
  const problem = `A staged rollout of ${kind} has not finished, and holds ${staged.length} of its instances.`;
  const fix =
    'Finish it with "trivet crossplane rollout FILE", or undo it. Or put this code in its place, with `stage`.';
  throw failure('rolling-out', problem, fix, { options: ['stage'] });
}
