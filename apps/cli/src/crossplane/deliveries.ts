import { type Manifest, resource, uniqueName } from '@trivet/core';
import type { Delivery } from '../direct/via.js';
import { wrap } from '../frame/wrap.js';
import type { Definitions } from './definitions.js';

const clusterWide = (id: string, manifest: Manifest, dependsOn?: object) =>
  resource(id, manifest, { namespaced: false, dependsOn });

/**
 * The Function and each kind are instances of their own, so that installing one never prunes another. Their records are
 * in `default`, which every cluster has.
 */
export function installDeliveries({ functionName, runtime, kinds }: Definitions): Delivery[] {
  const shared = (name: string, kind: string, body: () => void): Delivery => ({
    composition: wrap(kind, body),
    name,
    namespace: 'default',
  });
  return [
    ...(runtime ? [shared(functionName, 'CrossplaneFunction', () => void clusterWide('function', runtime))] : []),
    ...kinds.map(({ xrd, role, composition }) =>
      shared(uniqueName('crossplane', xrd.metadata.name), 'CrossplaneKind', () => {
        clusterWide('composition', composition, [clusterWide('xrd', xrd), clusterWide('role', role)]);
      }),
    ),
  ];
}
