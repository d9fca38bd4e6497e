// Ends the instance's hold on an object that stays.
import { type ApiError, hasStatus, type KubeObject, refOf } from '@trivet/client';
import { holdingOf } from '@trivet/core/kubernetes';
import { withValue } from '../fields/paths.js';
import { PART_OF } from '../identity.js';
import type { Session } from '../session.js';
import { destroy } from './destroy.js';
import { claimsGoingWith, releaseClaims } from './owned-claims.js';
import { essence, forgetOurPatch, isStale, overwrite } from './write.js';

const LABEL = ['metadata', 'labels', PART_OF];

/** Takes the instance's label off, unless the object is gone, or another has its name. */
export async function unlabel({ client, limit }: Session, live: KubeObject): Promise<void> {
  const patch = { metadata: { uid: live.metadata.uid, labels: { [PART_OF]: null } } };
  try {
    await limit(() => client.patch(refOf(live), patch));
  } catch (error) {
    if (!hasStatus(error, 404) && !(hasStatus(error, 409, 422) && isStale(error))) throw error;
  }
}

/** Repeats a write that another came before. Gives nothing if the object has gone meanwhile. */
async function persist(
  { client }: Session,
  start: KubeObject,
  write: (live: KubeObject) => Promise<KubeObject>,
): Promise<KubeObject | undefined> {
  let live: KubeObject | undefined = start;
  while (live && live.metadata.uid === start.metadata.uid) {
    try {
      return await write(live);
    } catch (error) {
      if (!hasStatus(error, 404, 409)) throw error;
    }
    live = await client.get(refOf(start));
  }
  return undefined;
}

/** Gives `live` the labels, annotations and owners of `found`, and the rest of `content`. It stays ours for now. */
function rewrite(
  session: Session,
  start: KubeObject,
  found: KubeObject,
  content?: KubeObject,
): Promise<KubeObject | undefined> {
  const { labels, annotations, ownerReferences } = found.metadata;
  return persist(session, start, (live) => {
    const metadata = { ...live.metadata, labels, annotations, ownerReferences };
    const wanted = JSON.parse(JSON.stringify({ ...(content ?? live), metadata }));
    return overwrite(session.client, live, withValue(wanted, LABEL, session.setId), live.metadata.managedFields ?? []);
  });
}

/** The label goes last and with the managers. While it is there, a process that comes later knows that work is left. */
async function handOver(session: Session, start: KubeObject, found: KubeObject): Promise<void> {
  const { client } = session;
  const handed = await persist(session, start, (live) => {
    const managers = [
      ...(found.metadata.managedFields ?? []).filter(({ subresource }) => !subresource),
      ...(live.metadata.managedFields ?? []).filter(({ subresource }) => subresource),
    ];
    const labels = { [PART_OF]: found.metadata.labels?.[PART_OF] ?? null };
    // An empty list would leave the managers as they are.
    const managedFields = managers.length > 0 ? managers : [{}];
    return client.patch(refOf(live), {
      metadata: { resourceVersion: live.metadata.resourceVersion, labels, managedFields },
    });
  });
  if (handed) await forgetOurPatch(client, handed);
}

/** Undoes a replacement by another, if that loses nothing. Says whether it did. */
async function recreate(session: Session, id: string, live: KubeObject, found: KubeObject): Promise<boolean> {
  const { client } = session;
  if (holdingOf(live) || (await claimsGoingWith(client, live)).length > 0) return false;
  const fresh = essence(found);
  // "Already exists" comes after validation.
  const isValid = await client.create(fresh, { dryRun: true }).then(Boolean, (error) => hasStatus(error, 409));
  if (!isValid) return false;
  await releaseClaims(session, live);
  await destroy(session, id, live);
  await handOver(session, await client.create(fresh), found);
  return true;
}

/**
 * Puts an adopted object back as it was found, with its managers. If the server refuses that, as for a claim that has
 * grown, only its metadata goes back, and this gives the refusal.
 */
export async function putBack(
  session: Session,
  id: string,
  live: KubeObject,
  found: KubeObject,
): Promise<ApiError | undefined> {
  let restored: KubeObject | undefined;
  let refusal: ApiError | undefined;
  try {
    restored = await rewrite(session, live, found, found);
  } catch (error) {
    if (!hasStatus(error, 400, 403, 422)) throw error;
    const wasReplaced = found.metadata.uid !== live.metadata.uid;
    if (wasReplaced && (await recreate(session, id, live, found))) return undefined;
    refusal = error;
    restored = await rewrite(session, live, found);
  }
  if (restored) await handOver(session, restored, found);
  return refusal;
}
