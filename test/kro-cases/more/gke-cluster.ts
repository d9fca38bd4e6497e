// After kro's examples/gcp/gke-cluster: node pools, with address ranges that are handed out in turn.
import { compose, resource } from '@trivet/core';
import { z } from 'zod';

const pool = z.object({ name: z.string(), machineType: z.string().default('e2-medium'), min: z.int().default(0), max: z.int(), spot: z.boolean().optional() });
const spec = z.object({ location: z.string(), cidr: z.string().default('10.2.0.0/16'), pools: z.array(pool) });
const api = (name: string) => `${name}.cnrm.cloud.google.com/v1beta1`;

export default compose({ apiVersion: 'cases.example.com/v1alpha1', kind: 'GkeCluster', spec }, (s) => {
  const [a, b] = s.cidr.split('.').map(Number);
  const region = s.location.split('-').slice(0, 2).join('-');
  const network = resource('network', { apiVersion: api('compute'), kind: 'ComputeNetwork', spec: { routingMode: 'REGIONAL' } });
  let third = 0;
  let capacity = 0;
  const ranges = [];
  for (const { name, min, max, spot, machineType } of s.pools) {
    if (min > max) throw new Error('min may not be above max');
    ranges.push({ rangeName: name, ipCidrRange: `${a}.${b + 1}.${third}.0/20` });
    third += 16;
    capacity += max;
    resource(`pool-${name}`, {
      apiVersion: api('container'),
      kind: 'ContainerNodePool',
      spec: { location: s.location, autoscaling: { minNodeCount: min, maxNodeCount: max }, nodeConfig: { machineType, spot } },
    });
  }
  resource('subnet', {
    apiVersion: api('compute'),
    kind: 'ComputeSubnetwork',
    spec: { region, ipCidrRange: s.cidr, networkRef: { name: network.metadata.name }, secondaryIpRange: ranges },
  });
  return { capacity, largest: s.pools.length ? Math.max(...s.pools.map(({ max }) => max)) : 0 };
});
