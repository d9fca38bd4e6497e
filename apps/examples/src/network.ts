import { compose, derive, each, isReady, resource } from '@trivet/core';
import { z } from 'zod';

interface Provisioned {
  status: { atProvider: { id: string; zones: string[]; endpoint: string } };
}

const cloud = (id: string, kind: string, forProvider: object) =>
  resource<Provisioned>(id, { apiVersion: 'cloud.example.com/v1', kind, spec: { forProvider } });

/** A network, a subnet in each zone that the cloud gives it, and a cluster across the subnets. */
export default compose(
  {
    apiVersion: 'example.com/v1alpha1',
    kind: 'Platform',
    spec: z.object({ region: z.string(), nodes: z.int().min(1).default(3) }),
  },
  ({ region, nodes }) => {
    const network = cloud('network', 'Network', { region });
    const { id: networkId, zones } = network.status.atProvider;
    const subnets = each('subnet', zones, (zone) => cloud('zone', 'Subnet', { networkId, zone }).status.atProvider.id);
    const cluster = cloud('cluster', 'Cluster', { region, nodes, subnetIds: subnets });

    return {
      ready: isReady(cluster),
      zones: derive(zones, (all) => all.length),
      endpoint: cluster.status.atProvider.endpoint,
    };
  },
);
