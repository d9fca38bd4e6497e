// The writes of a move. Each step goes by what it finds in the cluster, so all of them can be run again from the top.
import { refOf } from '@trivet/client';
import { type Deployed, backend as direct, type HeldInstance, type RolloutOptions } from '@trivet/direct';
import type { Delivery } from '../delivery.js';
import { awaitTakenUp, disownResource, prepareResource } from './enter.js';
import { Departure } from './leave.js';
import { MovingObjects } from './objects.js';
import type { Party } from './party.js';
import { type Note, titleOf } from './route.js';

export interface Move {
  readonly from: Party;
  readonly to: Party;
  readonly note: Note;
  /** The deploy of the instance on its new back end. */
  readonly delivery: Delivery;
}

export async function carryOut(
  held: HeldInstance,
  { from, to, note, delivery }: Move,
  { message, historyLimit }: Pick<RolloutOptions, 'message' | 'historyLimit'>,
): Promise<Deployed> {
  const { composition, ...instance } = delivery;
  const labels = direct.selector(instance);
  const objects = new MovingObjects(held, note.objects, from, to, labels);
  const departure =
    from.handover && from.resource && new Departure(held, from.handover, refOf(from.resource), titleOf(from.backend));

  await held.begin({ from: from.backend.name, to: to.backend.name, note });
  await departure?.pause();
  if (await objects.mark()) await departure?.awaitStop();
  await objects.handOver();
  await departure?.remove();

  if (to.handover && to.resource) await prepareResource(held.client, to.handover, to.resource, note.objects, labels);
  // Health is waited for afterwards. An instance that is unwell must not be caught half way.
  const usualMessage = `from ${from.backend.name} to ${to.backend.name}`;
  const deployed = await held.deploy(composition, {
    ...instance,
    wait: false,
    historyLimit,
    message: message ?? usualMessage,
  });
  if (to.resource) await disownResource(held.client, to.resource);
  await awaitTakenUp(held, to, note.objects);

  // kro adds its finalizer by an apply. One that crossed the deletion has made the custom resource anew.
  await departure?.remove();
  await held.end();
  if (!to.resource) return deployed;

  // The deploy knows only the custom resource.
  const adopted = note.objects.map(({ id, ...object }) => ({ id, object, change: 'adopted' as const }));
  return { ...deployed, resources: [...adopted, ...deployed.resources] };
}
