// Deleting an object also deletes the volume claims that name it as their owner.
import { type Client, hasStatus, type KubeObject, refOf } from '@trivet/client';
import { isBuiltIn, isKind } from '@trivet/core/kubernetes';
import { dig, listAt } from '../json.js';
import type { Session } from '../session.js';

const CLAIMS = { apiVersion: 'v1', kind: 'PersistentVolumeClaim' };
const STATEFUL_SETS = { apiVersion: 'apps/v1', kind: 'StatefulSet' };
const POLICY = 'persistentVolumeClaimRetentionPolicy';

const isOwnedBy = ({ metadata }: KubeObject, owners: readonly KubeObject[]): boolean =>
  metadata.ownerReferences?.some(({ uid }) => owners.some((owner) => owner.metadata.uid === uid)) ?? false;

async function ownedBy(client: Client, type: typeof CLAIMS, owners: readonly KubeObject[]): Promise<KubeObject[]> {
  const { items } = await client.list({ ...type, namespace: owners[0]?.metadata.namespace }, { metadataOnly: true });
  return items.filter((item) => isOwnedBy(item, owners));
}

function noneIfDenied(error: unknown): KubeObject[] {
  if (!hasStatus(error, 403)) throw error;
  return [];
}

const deletesClaims = (set: KubeObject): boolean => dig(set, 'spec', POLICY, 'whenDeleted') === 'Delete';

/** The claims that an operator has made for a custom resource and would go with it, as far as we may look. */
export async function claimsGoingWith(client: Client, live: KubeObject): Promise<KubeObject[]> {
  if (isBuiltIn(live.apiVersion)) return [];
  const sets = await ownedBy(client, STATEFUL_SETS, [live]).catch(noneIfDenied);
  return ownedBy(client, CLAIMS, [live, ...sets]).catch(noneIfDenied);
}

/** The controller would make the StatefulSet its claims' owner again, until it has seen that they are to stay. */
async function retainClaims({ client, watches }: Session, live: KubeObject): Promise<void> {
  const patch = { metadata: { uid: live.metadata.uid }, spec: { [POLICY]: { whenDeleted: 'Retain' } } };
  const retaining = deletesClaims(live) ? await client.patch(refOf(live), patch) : live;
  const isSeen = (current: KubeObject): boolean =>
    Number(dig(current, 'status', 'observedGeneration')) >= Number(retaining.metadata.generation);
  if (!isSeen(retaining)) await watches.follow(retaining, (current, gone) => gone || isSeen(current));
}

async function disown(client: Client, start: KubeObject, owner: KubeObject): Promise<void> {
  for (let claim: KubeObject | undefined = start; claim; claim = await client.get(refOf(start))) {
    const { resourceVersion, ownerReferences: all = [] } = claim.metadata;
    const ownerReferences = all.filter(({ uid }) => uid !== owner.metadata.uid);
    if (ownerReferences.length === all.length) return;
    try {
      await client.patch(refOf(claim), { metadata: { resourceVersion, ownerReferences } });
      return;
    } catch (error) {
      if (!hasStatus(error, 404, 409)) throw error;
    }
  }
}

/** Makes a StatefulSet's claims outlive it, whatever its retention policy. Does nothing for any other object. */
export async function releaseClaims(session: Session, live: KubeObject): Promise<void> {
  if (!isKind(live, 'StatefulSet', 'apps') || listAt(live, 'spec', 'volumeClaimTemplates').length === 0) return;
  const { client } = session;
  if (!deletesClaims(live)) {
    // The policy may have changed only just now.
    const stillOwned = await ownedBy(client, CLAIMS, [live]).catch(noneIfDenied);
    if (stillOwned.length === 0) return;
  }
  await retainClaims(session, live);
  // The controller frees only the claims of the pods that it gets to.
  for (const claim of await ownedBy(client, CLAIMS, [live])) await disown(client, claim, live);
}
