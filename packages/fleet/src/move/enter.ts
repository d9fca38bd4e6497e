// Has the new back end take up the objects that were handed to it.
import { type Client, type KubeObject, refOf } from '@trivet/client';
import type { Manifest } from '@trivet/core';
import type { Handover } from '@trivet/core/backend';
import { mergePatch } from '@trivet/core/data';
import { judge, readinessFor } from '@trivet/core/readiness';
import type { HeldInstance } from '@trivet/direct';
import { allSettledOrThrow, sleep } from '@trivet/direct/reading';
import { editMetadata } from './edit.js';
import { isMarked } from './objects.js';
import { entryOf, MOVER, type Party } from './party.js';
import { type Moving, titleOf } from './route.js';

const POLL_MS = 250;

/** The custom resource as the server would store it. Throws if the installed definition does not accept it. */
export const tryResource = (client: Client, resource: KubeObject): Promise<KubeObject> =>
  client.apply(resource, { fieldManager: MOVER, dryRun: true });

/**
 * Readies the custom resource for the deploy that follows. One that lists its objects must do so from the start, or its
 * first reconcile would make a generated Secret anew. That list is the controller's, so the deploy must not be its owner.
 */
export async function prepareResource(
  client: Client,
  handover: Handover,
  resource: KubeObject,
  objects: readonly Moving[],
  labels: Readonly<Record<string, string>>,
): Promise<void> {
  const { annotation } = handover.pause;
  // It is there, and paused, if a move away from this controller is being taken back.
  const existing = await editMetadata(client, refOf(resource), ({ metadata }) =>
    metadata.annotations?.[annotation] === undefined ? undefined : { annotations: { [annotation]: null } },
  );
  if (existing || !handover.listing) return;

  const listing = handover.listing((await tryResource(client, resource)) as Manifest, objects);
  const listed = mergePatch(resource, { ...listing, metadata: { labels } }) as KubeObject;
  await client.apply(listed, { fieldManager: MOVER });
}

/** Once the deploy has applied the custom resource, a second owner would only keep the fields that it later drops. */
export async function disownResource(client: Client, resource: KubeObject): Promise<void> {
  await editMetadata(client, refOf(resource), (live) => {
    const others = live.metadata.managedFields?.filter(({ manager }) => manager !== MOVER);
    return entryOf(live, MOVER) && { managedFields: others };
  });
}

async function reasonToWait(client: Client, { backend, resource }: Party): Promise<string> {
  const notYet = `${titleOf(backend)} has not applied it yet`;
  const live = resource && (await client.get(refOf(resource)));
  if (!live?.status) return notYet;
  const { state, reason } = judge(readinessFor(live), live as Manifest);
  return state === 'ready' ? `${notYet}. The installed code may not declare it` : `${notYet}: ${reason}`;
}

/** Waits until the new back end has applied every object. */
export async function awaitTakenUp(held: HeldInstance, to: Party, objects: readonly Moving[]): Promise<void> {
  const { client, limit, signal } = held;
  const unlessTakenUp = async (moving: Moving): Promise<Moving[]> => {
    const { id, ...object } = moving;
    const live = await limit(() => client.get(object));
    if (live && isMarked(live)) return [moving];
    if (to.handover) held.emit({ type: 'applied', id, object, change: 'adopted' });
    return [];
  };
  for (let pending = objects; ; await sleep(POLL_MS, signal)) {
    pending = (await allSettledOrThrow(pending.map(unlessTakenUp))).flat();
    if (pending.length === 0) return;
    const reason = await reasonToWait(client, to);
    for (const { id, ...object } of pending) held.emit({ type: 'waiting', id, object, cause: 'readiness', reason });
  }
}
