import { type Client, hasStatus, type KubeObject, type ManagedFields } from '@trivet/client';
import { isHandTool } from '../fields/managers.js';
import { dig } from '../json.js';
import type { RecordedMember } from '../state/format.js';
import { ownsField } from './workload-traps.js';

export const REPLICAS = ['spec', 'replicas'];

/** Whether a HorizontalPodAutoscaler has this object as its target. Nothing if we may not look. */
async function isScaleTarget(client: Client, { kind, metadata }: KubeObject): Promise<boolean | undefined> {
  const { name, namespace } = metadata;
  try {
    const { items } = await client.list({ apiVersion: 'autoscaling/v2', kind: 'HorizontalPodAutoscaler', namespace });
    const targets = items.map((item) => dig(item, 'spec', 'scaleTargetRef'));
    return targets.some((target) => dig(target, 'kind') === kind && dig(target, 'name') === name);
  } catch (error) {
    if (hasStatus(error, 403)) return undefined;
    throw error;
  }
}

/** Whether `body` gives up `spec.replicas` to an autoscaler. Dropping the field would first reset it to 1. */
export async function yieldsReplicas(
  client: Client,
  body: KubeObject,
  live: KubeObject,
  ours: readonly ManagedFields[],
  members: Iterable<RecordedMember>,
): Promise<boolean> {
  if (dig(body, ...REPLICAS) !== undefined || !ownsField(ours, REPLICAS)) return false;
  const isAutoscaler = ({ kind, namespace }: RecordedMember): boolean =>
    namespace === live.metadata.namespace && /^(HorizontalPodAutoscaler|ScaledObject)$/.test(kind);
  if ([...members].some(isAutoscaler)) return true;
  // When we may not look, keeping the pods is the safe guess.
  return (await isScaleTarget(client, live)) ?? true;
}

/** Whether the manager that has set an object's replicas scales it automatically. What it does tells, not its name. */
export async function isAutoscaler(
  client: Client,
  live: KubeObject,
  { manager, subresource }: Pick<ManagedFields, 'manager'> & { readonly subresource?: string | undefined },
): Promise<boolean> {
  if (isHandTool(manager)) return false;
  if (subresource === 'scale' || /scaler|scaling/i.test(manager)) return true;
  return (await isScaleTarget(client, live)) ?? false;
}
