import { type KubeObject, refOf, type TypeRef } from '@trivet/client';
import type { Place } from './case.js';

/** What Kubernetes makes by itself, without an owner. */
const BY_PRODUCTS = ['Event', 'Endpoints', 'ComponentStatus'];

/**
 * Every object of a case: all in its namespace and in those that are named after it, and the cluster-scoped ones that
 * are named after it. No back end is asked what it made, so whatever one leaks is found.
 */
export async function listObjects({ client, namespace }: Place, instanceType: TypeRef): Promise<KubeObject[]> {
  const isNamedAfter = (name = ''): boolean => name === namespace || name.startsWith(`${namespace}-`);
  const kinds = (await client.resources()).filter(
    ({ kind, verbs }) => verbs.includes('list') && !BY_PRODUCTS.includes(kind) && kind !== instanceType.kind,
  );
  const lists = await Promise.all(
    kinds.map(({ apiVersion, kind }) =>
      client.list({ apiVersion, kind }).catch((error: { code?: string }) => {
        // The kinds of other cases come and go.
        if (error.code === 'unknown-kind') return { items: [] };
        throw error;
      }),
    ),
  );
  return lists
    .flatMap(({ items }) => items)
    .filter(({ metadata }) => isNamedAfter(metadata.namespace ?? metadata.name))
    .filter((object) => !isMadeByOthers(object, instanceType));
}

/** An object's kind may have gone with it. */
export async function exists({ client }: Place, object: KubeObject): Promise<boolean> {
  const live = await client.get(refOf(object)).catch((error: { code?: string }) => {
    if (error.code !== 'unknown-kind') throw error;
  });
  return live !== undefined;
}

const wasNeverApplied = ({ managedFields = [] }: KubeObject['metadata']): boolean =>
  managedFields.every(({ operation }) => operation !== 'Apply');

function isMadeByOthers({ kind, metadata }: KubeObject, instanceType: TypeRef): boolean {
  return (
    metadata.ownerReferences?.some((owner) => owner.controller && owner.kind !== instanceType.kind) ||
    ['ServiceAccount/default', 'ConfigMap/kube-root-ca.crt'].includes(`${kind}/${metadata.name}`) ||
    // A StatefulSet's claims, which have no owner.
    (kind === 'PersistentVolumeClaim' && wasNeverApplied(metadata)) ||
    // The direct back end's record, revisions and lock.
    metadata.name.startsWith('trivet.')
  );
}
