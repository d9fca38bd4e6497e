import { type KubeObject, refOf } from '@trivet/client';
import { type Cluster, control } from './control.js';

export const SELECTED_NODE = 'volume.kubernetes.io/selected-node';
const PROVISIONER = 'testing.trivet.dev/simulated';
const PROVISIONED_BY = 'pv.kubernetes.io/provisioned-by';
const CLASS = { apiVersion: 'storage.k8s.io/v1', kind: 'StorageClass' };
const VOLUME = { apiVersion: 'v1', kind: 'PersistentVolume' };
export const CLAIM = { apiVersion: 'v1', kind: 'PersistentVolumeClaim' };

export interface Claim extends KubeObject {
  readonly spec: {
    readonly accessModes: readonly string[];
    readonly resources: { readonly requests: object };
    readonly storageClassName: string;
    readonly volumeMode: string;
    readonly volumeName?: string;
  };
  readonly status?: { readonly phase?: string };
}

interface Volume extends KubeObject {
  readonly spec: { readonly persistentVolumeReclaimPolicy: string };
  readonly status?: { readonly phase?: string };
}

/** Stands in for the provisioner of every storage class. The real binder decides when a claim is due. */
export async function runVolumes(cluster: Cluster): Promise<void> {
  const { client } = cluster;
  await client.create({
    ...CLASS,
    metadata: { name: 'standard', annotations: { 'storageclass.kubernetes.io/is-default-class': 'true' } },
    provisioner: PROVISIONER,
  });
  await client.create({
    ...CLASS,
    metadata: { name: 'wait-for-consumer' },
    provisioner: PROVISIONER,
    volumeBindingMode: 'WaitForFirstConsumer',
  });

  control<Claim, { provisioned: true }>(cluster, CLAIM, async ({ metadata, spec }, memory): Promise<undefined> => {
    const provisioner = metadata.annotations?.['volume.kubernetes.io/storage-provisioner'];
    if (!provisioner || spec.volumeName || memory.provisioned) return;
    const { name, namespace, uid } = metadata;
    const storageClass = await client.get({ ...CLASS, name: spec.storageClassName });
    await client.create({
      ...VOLUME,
      metadata: { name: `pvc-${uid}`, annotations: { [PROVISIONED_BY]: provisioner } },
      spec: {
        accessModes: spec.accessModes,
        capacity: spec.resources.requests,
        storageClassName: spec.storageClassName,
        volumeMode: spec.volumeMode,
        persistentVolumeReclaimPolicy: storageClass?.reclaimPolicy,
        claimRef: { ...CLAIM, name, namespace, uid },
        // No plugin of the controller manager acts on a FlexVolume whose driver it lacks, so no disk is touched.
        flexVolume: { driver: PROVISIONER },
      },
    });
    memory.provisioned = true;
  });

  control<Volume>(cluster, VOLUME, async (volume): Promise<undefined> => {
    const { metadata, spec, status } = volume;
    const reclaimable = status?.phase === 'Released' && spec.persistentVolumeReclaimPolicy === 'Delete';
    if (reclaimable && metadata.annotations?.[PROVISIONED_BY] && !metadata.deletionTimestamp) {
      await client.delete(refOf(volume));
    }
  });
}
