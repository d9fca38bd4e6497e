import { type ApiResource, ClientError, type KubeObject, type ObjectMeta, refOf } from '@trivet/client';
import { isKind } from '@trivet/core/kubernetes';
import { ourFields } from '../decide/ownership.js';
import { firstOf } from '../errors.js';
import { describe, INSTANCE_LABEL, PART_OF } from '../identity.js';
import { definedBy, holdsData, isHook, isNamespace } from '../kinds.js';
import type { Session } from '../session.js';

/** What the control plane puts in every namespace, or removes by itself a moment after its cause has gone. */
function isIncidental({ kind, metadata }: KubeObject): boolean {
  return (
    (kind === 'ServiceAccount' && metadata.name === 'default') ||
    (kind === 'ConfigMap' && /^(kube-root-ca|openshift-service-ca|istio-ca-root-cert)(\.crt)?$/.test(metadata.name)) ||
    (kind === 'Endpoints' && isControllers(metadata))
  );
}

/** Only from Kubernetes 1.33 on does the controller label its Endpoints. */
function isControllers({ labels, managedFields }: ObjectMeta): boolean {
  if (labels?.['endpoints.kubernetes.io/managed-by'] !== undefined) return true;
  return managedFields?.every(({ manager }) => manager === 'kube-controller-manager') ?? false;
}

/** What a chart's hook has left behind, such as a finished Job. */
function isSpentHook(object: KubeObject): boolean {
  return isHook(object) && ourFields(object) !== undefined && !object.metadata.labels?.[PART_OF] && !holdsData(object);
}

/** The instance's own record, revisions and lock. */
export function isBookkeeping({ instance }: Session, { kind, metadata }: KubeObject): boolean {
  const isHere = metadata.namespace === instance.namespace && metadata.labels?.[INSTANCE_LABEL] === instance.name;
  return isHere && metadata.name.startsWith('trivet.') && (kind === 'Secret' || kind === 'Lease');
}

/**
 * Why a Namespace, or the definition of a kind, must not be deleted: what would go with it. Objects for which `going`
 * holds do not count. If the cluster will not say what is there, that is a reason too.
 */
export async function whyInUse(
  session: Session,
  container: KubeObject,
  going: (object: KubeObject) => boolean,
): Promise<string | undefined> {
  try {
    const all = await (isNamespace(container) ? inNamespace(session, container) : ofDefinedKind(session, container));
    const contents = all.filter((object) => !going(object));
    if (contents.length === 0) return undefined;
    const names = contents.map((object) => describe(refOf(object)));
    return `it still holds ${firstOf(names, 3)}`;
  } catch (error) {
    if (error instanceof ClientError && error.code === 'api') return `its contents cannot be listed (${error.message})`;
    throw error;
  }
}

async function listAll({ client, limit }: Session, kinds: ApiResource[], namespace?: string): Promise<KubeObject[]> {
  const lists = kinds.map(({ apiVersion, kind }) =>
    limit(() =>
      client.with({ onWarning: undefined }).list({ apiVersion, kind, namespace }, { metadataOnly: true }),
    ).then(
      ({ items }) => items,
      // A kind whose definition was deleted a moment ago.
      (error) => (error instanceof ClientError && error.code === 'unknown-kind' ? [] : Promise.reject(error)),
    ),
  );
  return (await Promise.all(lists)).flat();
}

async function ofDefinedKind(session: Session, definition: KubeObject): Promise<KubeObject[]> {
  const { group, kind } = definedBy(definition);
  const kinds = (await session.client.resources(group)).filter((resource) => resource.kind === kind);
  return listAll(session, kinds);
}

async function inNamespace(session: Session, namespace: KubeObject): Promise<KubeObject[]> {
  const all = await session.client.resources();
  const kinds = all.filter(
    ({ namespaced, verbs, kind }) =>
      namespaced && kind !== 'Event' && verbs.includes('list') && verbs.includes('delete'),
  );
  const clusterScoped = new Set(all.filter(({ namespaced }) => !namespaced).map(({ kind }) => kind));
  const objects = await listAll(session, kinds, namespace.metadata.name);
  const services = new Set(objects.flatMap((object) => (isKind(object, 'Service') ? object.metadata.name : [])));
  // An object with an owner in the namespace stands or falls with that owner, which is judged in its own right. So do
  // Endpoints with the Service of their name. A claim does not, since it may be spared when its owner is pruned.
  const isDependent = (object: KubeObject): boolean => {
    const { name, ownerReferences = [] } = object.metadata;
    if (isKind(object, 'Endpoints') && services.has(name)) return true;
    return ownerReferences.some(({ kind }) => !clusterScoped.has(kind)) && !holdsData(object);
  };
  const staying = objects.filter(({ metadata }) => !metadata.deletionTimestamp);
  return staying.filter((object) => !(isIncidental(object) || isSpentHook(object) || isDependent(object)));
}
