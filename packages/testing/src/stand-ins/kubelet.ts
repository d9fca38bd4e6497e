import { randomUUID } from 'node:crypto';
import { type Client, refOf } from '@trivet/client';
import { type Pod, type PodBehaviour, requestedBehaviour } from './behaviour.js';
import { type Cluster, control } from './control.js';
import { killed, podStatus, type Report, reportFor } from './pod-status.js';
import { CLAIM, type Claim, SELECTED_NODE } from './volumes.js';

const NODE = 'simulated';
const CLAIM_POLL_MS = 100;

/** Stands in for the scheduler and one node's kubelet. The real workload controllers do the rest. */
export async function runKubelet(cluster: Cluster, choose?: (pod: Pod) => PodBehaviour | undefined): Promise<void> {
  const { client } = cluster;
  await client.create({
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name: NODE, labels: { 'kubernetes.io/hostname': NODE, 'kubernetes.io/os': 'linux' } },
    status: { conditions: [{ type: 'Ready', status: 'True', reason: 'Simulated' }] },
  });

  let addresses = 0;
  const report = async (pod: Pod, state: Report): Promise<void> => {
    const host = ++addresses % 65_000;
    const status = podStatus(pod, state, pod.status?.podIP ?? `198.18.${host >> 8}.${host & 255}`);
    await client.patch(refOf(pod), { metadata: { uid: pod.metadata.uid }, status }, { subresource: 'status' });
  };

  control<Pod, { since: number; reported: string }>(cluster, { apiVersion: 'v1', kind: 'Pod' }, async (pod, memory) => {
    const { name, namespace, uid, deletionTimestamp } = pod.metadata;
    const finished = pod.status?.phase === 'Succeeded' || pod.status?.phase === 'Failed';
    if (deletionTimestamp) {
      if (!finished) await report(pod, killed);
      else if (pod.metadata.deletionGracePeriodSeconds) {
        await client.delete(refOf(pod), { gracePeriodSeconds: 0, preconditions: { uid } });
      }
      return undefined;
    }
    if (finished) return undefined;

    if (!pod.spec.nodeName && memory.since === undefined) {
      if (!(await claimsAreBound(client, pod))) return CLAIM_POLL_MS;
      await client.request({
        method: 'POST',
        path: `/api/v1/namespaces/${namespace}/pods/${name}/binding`,
        body: { metadata: { name, uid }, target: { kind: 'Node', name: NODE } },
      });
    }
    memory.since ??= Date.now();

    const behaviour = choose?.(pod) ?? requestedBehaviour(pod) ?? 'ready';
    const left = typeof behaviour === 'string' ? 0 : memory.since + behaviour.readyAfterMs - Date.now();
    const current = typeof behaviour === 'string' ? behaviour : left > 0 ? 'unready' : 'ready';
    if (memory.reported !== current) {
      const state = reportFor(pod, current);
      await warn(client, pod, state);
      await report(pod, state);
      memory.reported = current;
    }
    return left > 0 ? left : undefined;
  });
}

/** As the scheduler does, it also picks a node for the claims that wait for their first consumer. */
async function claimsAreBound(client: Client, pod: Pod): Promise<boolean> {
  let bound = true;
  for (const { persistentVolumeClaim: source } of pod.spec.volumes ?? []) {
    if (!source) continue;
    const ref = { ...CLAIM, namespace: pod.metadata.namespace, name: source.claimName };
    const claim = (await client.get(ref)) as Claim | undefined;
    if (claim?.status?.phase === 'Bound') continue;
    bound = false;
    if (claim && !claim.metadata.annotations?.[SELECTED_NODE]) {
      await client.patch(ref, { metadata: { annotations: { [SELECTED_NODE]: NODE } } });
    }
  }
  return bound;
}

async function warn(client: Client, pod: Pod, { warning }: Report): Promise<void> {
  const [container] = pod.spec.containers;
  if (!warning || !container) return;
  const { name, namespace, uid } = pod.metadata;
  const time = new Date().toISOString();
  await client.create({
    apiVersion: 'v1',
    kind: 'Event',
    metadata: { name: randomUUID(), namespace },
    involvedObject: { apiVersion: 'v1', kind: 'Pod', name, namespace, uid },
    type: 'Warning',
    ...warning(container),
    source: { component: 'kubelet', host: NODE },
    count: 1,
    firstTimestamp: time,
    lastTimestamp: time,
  });
}
