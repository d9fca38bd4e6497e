import { createHash } from 'node:crypto';
import { type KubeObject, refOf } from '@trivet/client';
import { type Cluster, control } from './control.js';

interface Exposed extends KubeObject {
  readonly spec?: { readonly type?: string };
  readonly status?: { readonly loadBalancer?: { readonly ingress?: readonly object[] } };
}

/**
 * Gives an address to every Ingress and every Service of type LoadBalancer, unless it is annotated
 * `testing.trivet.dev/load-balancer: pending`. The address depends on the name alone, and is reserved for documentation.
 */
export function runLoadBalancers(cluster: Cluster): void {
  const assign = async (object: Exposed): Promise<undefined> => {
    const { kind, metadata, spec, status } = object;
    if ((kind === 'Service' && spec?.type !== 'LoadBalancer') || status?.loadBalancer?.ingress) return;
    if (metadata.annotations?.['testing.trivet.dev/load-balancer'] === 'pending') return;
    const ip = `192.0.2.${1 + (createHash('sha256').update(metadata.name).digest().readUInt16BE() % 254)}`;
    const patch = { status: { loadBalancer: { ingress: [{ ip }] } } };
    await cluster.client.patch(refOf(object), patch, { subresource: 'status' });
  };
  control(cluster, { apiVersion: 'v1', kind: 'Service' }, assign);
  control(cluster, { apiVersion: 'networking.k8s.io/v1', kind: 'Ingress' }, assign);
}
