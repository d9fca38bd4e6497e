// Two changes to a workload that a plain server-side apply gets wrong.
import { type Client, hasStatus, type KubeObject, refOf } from '@trivet/client';
import { isKind } from '@trivet/core/kubernetes';
import { ourFields } from '../decide/ownership.js';
import { FIELD_MANAGER } from '../identity.js';
import { dig } from '../json.js';
import type { RecordedMember } from '../state/format.js';
import { HANDOVER_MANAGER } from './write.js';

/** Whether `body` gives up `spec.replicas` to an autoscaler. Dropping the field would first reset it to 1. */
export async function yieldsReplicas(
  client: Client,
  body: KubeObject,
  live: KubeObject,
  members: Iterable<RecordedMember>,
): Promise<boolean> {
  if (dig(body, 'spec', 'replicas') !== undefined || !dig(ourFields(live), 'fieldsV1', 'f:spec', 'f:replicas'))
    return false;
  const { name, namespace } = live.metadata;
  const isAutoscaler = (member: RecordedMember): boolean =>
    member.namespace === namespace && /^(HorizontalPodAutoscaler|ScaledObject)$/.test(member.kind);
  if ([...members].some(isAutoscaler)) return true;
  try {
    const { items } = await client.list({ apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler', namespace });
    const targets = items.map((item) => dig(item, 'spec', 'scaleTargetRef'));
    return targets.some((target) => dig(target, 'kind') === live.kind && dig(target, 'name') === name);
  } catch (error) {
    // Not allowed to look: keeping the pods is the safe guess.
    if (hasStatus(error, 403)) return true;
    throw error;
  }
}

export async function handOverReplicas(client: Client, live: KubeObject): Promise<void> {
  const { name, namespace, uid } = live.metadata;
  const spec = { replicas: dig(live, 'spec', 'replicas') };
  const holder = { apiVersion: live.apiVersion, kind: live.kind, metadata: { name, namespace, uid }, spec };
  await client.apply(holder, { fieldManager: HANDOVER_MANAGER }).catch((error) => {
    // The autoscaler has taken the field meanwhile.
    if (!hasStatus(error, 409)) throw error;
  });
}

/** The server defaults `rollingUpdate`, and no apply can remove what no one owns. */
export function switchesToRecreate(body: KubeObject, live: KubeObject): boolean {
  return (
    isKind(body, 'Deployment', 'apps') &&
    dig(body, 'spec', 'strategy', 'type') === 'Recreate' &&
    dig(live, 'spec', 'strategy', 'rollingUpdate') !== undefined
  );
}

export async function switchToRecreate(client: Client, live: KubeObject): Promise<void> {
  const patch = { metadata: { uid: live.metadata.uid }, spec: { strategy: { type: 'Recreate', rollingUpdate: null } } };
  await client.patch(refOf(live), patch, { fieldManager: FIELD_MANAGER });
}
