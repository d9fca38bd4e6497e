import { hasStatus, type KubeObject, refOf } from '@trivet/client';
import { groupOf } from '@trivet/core/kubernetes';
import { about } from '../errors.js';
import { describe, plainRef } from '../identity.js';
import { dig, listAt } from '../json.js';
import { isNamespace } from '../kinds.js';
import type { Session } from '../session.js';

/** Deletes this very object, and waits until it is gone. A workload goes only after its pods. */
export async function destroy(session: Session, id: string, live: KubeObject): Promise<void> {
  const lingering = live.metadata.deletionTimestamp ? live : await startDeleting(session, id, live);
  if (lingering) await awaitGone(session, id, lingering);
}

const propagationFor = ({ apiVersion }: KubeObject): 'Foreground' | 'Background' =>
  ['apps', 'batch'].includes(groupOf(apiVersion)) ? 'Foreground' : 'Background';

/** Starts to delete an object, provided that it is still as it was read. Says whether it was. */
export async function deleteIfUnchanged(session: Session, id: string, live: KubeObject): Promise<boolean> {
  const { uid, resourceVersion, deletionTimestamp } = live.metadata;
  if (deletionTimestamp) return true;
  const options = { preconditions: { uid, resourceVersion }, propagationPolicy: propagationFor(live) };
  try {
    await session.limit(() => session.client.delete(refOf(live), options));
    return true;
  } catch (error) {
    if (!hasStatus(error, 409)) throw about(id, `delete ${describe(refOf(live))}`, error);
    return false;
  }
}

/** Gives the object if it is not gone at once. */
async function startDeleting(session: Session, id: string, live: KubeObject): Promise<KubeObject | undefined> {
  const propagationPolicy = propagationFor(live);
  const preconditions = { uid: live.metadata.uid };
  try {
    return await session.limit(() => session.client.delete(refOf(live), { preconditions, propagationPolicy }));
  } catch (error) {
    if (!hasStatus(error, 409)) throw about(id, `delete ${describe(refOf(live))}`, error);
    // Another object has the name by now, or this one is already on its way out.
    const current = await session.client.get(refOf(live));
    if (current?.metadata.uid !== live.metadata.uid) return undefined;
    if (current?.metadata.deletionTimestamp) return current;
    throw about(id, `delete ${describe(refOf(live))}`, error);
  }
}

export async function awaitGone(session: Session, id: string, start: KubeObject): Promise<void> {
  const users = start.kind === 'PersistentVolumeClaim' ? await podsUsing(session, start) : [];
  await session.watches.follow(start, (live, gone) => {
    const object = plainRef(refOf(live));
    if (!gone) session.emit({ type: 'waiting', id, object, cause: 'deletion', reason: obstacles(live, users) });
    return gone;
  });
}

function obstacles(live: KubeObject, users: readonly string[]): string {
  const { finalizers: all = [] } = live.metadata;
  const finalizers = all.filter((name) => name !== 'foregroundDeletion');
  const reasons = ['is being deleted'];
  if (all.length > finalizers.length) reasons.push('its pods are stopping');
  if (finalizers.length > 0) reasons.push(`held by the finalizer ${finalizers.join(', ')}`);
  if (users.length > 0) reasons.push(`used by the pod ${users.join(', ')}`);
  for (const condition of isNamespace(live) ? listAt(live, 'status', 'conditions') : []) {
    if (dig(condition, 'status') === 'True') reasons.push(String(dig(condition, 'message')));
  }
  return reasons.join('; ');
}

async function podsUsing({ client }: Session, { metadata }: KubeObject): Promise<string[]> {
  // Only for the message, so a user who may not list pods can still delete a claim.
  const pods = await client
    .list({ apiVersion: 'v1', kind: 'Pod', namespace: metadata.namespace })
    .catch(() => undefined);
  const mounts = (volume: unknown): boolean => dig(volume, 'persistentVolumeClaim', 'claimName') === metadata.name;
  return (pods?.items ?? [])
    .filter((pod) => listAt(pod, 'spec', 'volumes').some(mounts))
    .map((pod) => pod.metadata.name);
}
