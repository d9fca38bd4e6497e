import type { Json, JsonObject, Manifest } from '@trivet/core';
import { mergePatch, valueAt } from '@trivet/core/data';
import { foldStringData, groupKind, isKind } from '@trivet/core/kubernetes';

/** What an API server would return for `manifest`, as the `serial`th object that it stores. */
export function stored(manifest: Manifest, serial: number, generation: number): Json {
  const uid = `00000000-0000-4000-8000-${String(serial).padStart(12, '0')}`;
  const needsAddress = isKind(manifest, 'Service') && valueAt(manifest, ['spec', 'type']) !== 'ExternalName';
  const usual = needsAddress ? { spec: { clusterIP: `10.96.${serial >> 8}.${serial & 255}` } } : {};
  return mergePatch(mergePatch(usual, foldStringData(manifest)), { metadata: { uid, generation } });
}

/** The status that compositions commonly read from a healthy object. */
export function healthyStatus(object: JsonObject): object | undefined {
  const observedGeneration = valueAt(object, ['metadata', 'generation']);
  const loadBalancer = { ingress: [{ ip: '192.0.2.1' }] };
  const replicas = valueAt(object, ['spec', 'replicas']) ?? 1;
  switch (groupKind(object as Manifest)) {
    case 'Deployment.apps':
    case 'StatefulSet.apps':
      return {
        observedGeneration,
        replicas,
        updatedReplicas: replicas,
        readyReplicas: replicas,
        availableReplicas: replicas,
      };
    case 'Job.batch':
      return { succeeded: 1, conditions: [{ type: 'Complete', status: 'True' }] };
    case 'PersistentVolumeClaim':
      return { phase: 'Bound' };
    case 'Ingress.networking.k8s.io':
      return { loadBalancer };
    case 'Service':
      return valueAt(object, ['spec', 'type']) === 'LoadBalancer' ? { loadBalancer } : undefined;
    default:
      return undefined;
  }
}
