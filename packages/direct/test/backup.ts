import { refOf } from '@trivet/client';

/** Creates these objects in another namespace, as Velero does: with their labels and managers, but new identities. */
export async function restoreInto(client, objects, namespace) {
  for (const { status: _, ...object } of structuredClone(objects)) {
    const { name, labels, annotations, managedFields } = object.metadata;
    delete object.spec?.volumeName;
    if (namespace !== object.metadata.namespace)
      for (const key of ['clusterIP', 'clusterIPs']) delete object.spec?.[key];
    const metadata = { name, namespace, labels, annotations: object.kind === 'Secret' ? annotations : {} };
    const created = await client.create({ ...object, metadata });
    await client.patch(refOf(created), { metadata: { managedFields } });
  }
}

/** The ConfigMaps, Secrets and claims of a namespace. */
export async function backUp(client, namespace) {
  const kinds = ['ConfigMap', 'Secret', 'PersistentVolumeClaim'];
  const lists = await Promise.all(kinds.map((kind) => client.list({ apiVersion: 'v1', kind, namespace })));
  return lists.flatMap(({ items }) => items).filter(({ metadata }) => metadata.name !== 'kube-root-ca.crt');
}

/** What shows whether any of these objects has been written, or deleted and made anew. */
export const versionsOf = (objects) =>
  objects.map(({ metadata: { name, uid, labels, deletionTimestamp }, data }) => ({
    name,
    uid,
    labels,
    deletionTimestamp,
    data,
  }));
