import { type KubeObject, refOf } from '@trivet/client';
import { keyOf } from '../identity.js';
import type { Session } from '../session.js';
import type { InstanceRecord } from './format.js';
import { nextRevision } from './history.js';
import { findSnapshot } from './revisions.js';

/**
 * The objects that deploys have adopted since the last success, as they were before, by identity. Each deploy passes
 * them on, so they are in the draft that a killed one left, or else in the latest revision.
 */
export async function readFound(
  { client, instance }: Session,
  record: InstanceRecord,
): Promise<Map<string, KubeObject>> {
  const { history, members } = record;
  if (![...members.values()].some(({ adopted }) => adopted)) return new Map();
  const latest = history.at(-1);
  const places = [...(latest?.outcome === 'failed' ? [latest] : []), { revision: nextRevision(history) }];
  const snapshots = await Promise.all(places.map((place) => findSnapshot(client, instance, place)));
  const found = snapshots.flatMap((snapshot) => snapshot?.found ?? []);
  return new Map(found.map((object) => [keyOf(refOf(object)), object]));
}
