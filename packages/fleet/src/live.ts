// Finds a controller's instances in a cluster, and their objects.
import { type ApiResource, type Client, hasStatus, type KubeObject, type TypeRef } from '@trivet/client';
import { type JsonSchema, type Manifest, TrivetError } from '@trivet/core';
import type { Backend, Reconciler, ServedKind } from '@trivet/core/backend';
import { valueAt } from '@trivet/core/data';
import { groupOf } from '@trivet/core/kubernetes';
import { Reader, servedSchemaOf } from '@trivet/direct/reading';

export interface LiveKind extends ServedKind {
  /** With a version that is served now. */
  readonly type: TypeRef;
  readonly isNamespaced: boolean;
  readonly instances: readonly KubeObject[];
}

export function reconcilerOf({ name, controller }: Backend): Reconciler {
  if (controller?.reconciler) return controller.reconciler;
  const problem = `The back end ${name} does not say how its instances are reconciled.`;
  throw new TrivetError('unsupported', problem, { fix: 'Give its controller a reconciler.', source: undefined });
}

/** For `catch`, where there is another way than to read what is forbidden. */
export function unlessForbidden(error: unknown): undefined {
  if (!hasStatus(error, 403)) throw error;
}

/** A kind in whichever version the cluster has it. */
export async function findKind(client: Client, { apiVersion, kind }: TypeRef): Promise<ApiResource | undefined> {
  return (await client.resources(groupOf(apiVersion))).find((each) => each.kind === kind);
}

/** A kind with its instances in one namespace or in all. */
export async function readKind(
  client: Client,
  { apiVersion, kind }: TypeRef,
  namespace: string | undefined,
): Promise<LiveKind | undefined> {
  const group = groupOf(apiVersion);
  const served = await findKind(client, { apiVersion, kind });
  if (!served) return undefined;

  const type = { apiVersion: served.apiVersion, kind };
  const name = `${served.plural}.${group}`;
  const [crd, schema, { items }] = await Promise.all([
    client
      .get({ apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', name })
      .catch(unlessForbidden),
    servedSchemaOf(client, type),
    client.list({ ...type, namespace }),
  ]);
  const stored = valueAt(crd, ['status', 'storedVersions']) as string[] | undefined;
  return {
    type,
    isNamespaced: served.namespaced,
    versions: stored ?? [type.apiVersion.slice(group.length + 1)],
    schema: schema as JsonSchema | undefined,
    instances: items,
  };
}

/** A reader for the objects of these instances. */
export function readerFor(
  client: Client,
  backend: Backend | undefined,
  instances: readonly { readonly namespace?: string | undefined }[],
): Reader {
  const [label = ''] = Object.keys(backend?.selector({ name: 'any' }) ?? {});
  const [first, second] = new Set(instances.map(({ namespace }) => namespace));
  return new Reader(client, { label, namespace: second === undefined ? first : undefined });
}

/** The objects that an instance has now. */
export async function objectsOf(reader: Reader, backend: Backend, instance: KubeObject): Promise<KubeObject[]> {
  const whereabouts = reconcilerOf(backend).objectsOf(instance as Manifest);
  if ('refs' in whereabouts) {
    const found = whereabouts.refs.map(async (ref) => (await reader.client.resource(ref)) && reader.client.get(ref));
    return (await Promise.all(found)).filter((object) => object !== undefined);
  }
  const [value = ''] = Object.values(backend.selector(instance.metadata));
  const found = whereabouts.kinds.map((kind) => reader.select(kind, whereabouts.namespaces, value));
  return (await Promise.all(found)).flat();
}
