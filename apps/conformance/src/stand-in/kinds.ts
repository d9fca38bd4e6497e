import { type Client, type KubeObject, refOf, type TypeRef } from '@trivet/client';
import { holds } from '../drivers/controller.js';
import { eventually } from '../eventually.js';

export const XRD = { apiVersion: 'apiextensions.crossplane.io/v2', kind: 'CompositeResourceDefinition' };
export const COMPOSITION = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition' };
export const REVISION = { ...COMPOSITION, kind: 'CompositionRevision' };
export const FUNCTION = { apiVersion: 'pkg.crossplane.io/v1', kind: 'Function' };

/** It accepts any fields. */
function definitionOf({ apiVersion, kind }: TypeRef): KubeObject {
  const [group, name] = apiVersion.split('/');
  const plural = `${kind.toLowerCase()}s`;
  const schema = { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } };
  const version = { name, served: true, storage: true, subresources: { status: {} }, schema };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${group}` },
    spec: { group, scope: 'Cluster', names: { kind, plural }, versions: [version] },
  };
}

export async function serveKinds(client: Client): Promise<void> {
  const types = [XRD, COMPOSITION, REVISION, FUNCTION];
  for (const type of types) await client.create(definitionOf(type));
  for (const type of types) await eventually(60_000, () => client.list(type));
}

/** Makes these conditions true for the object's generation. */
export async function report(client: Client, object: KubeObject, ...types: string[]): Promise<void> {
  if (holds(object, ...types)) return;
  const conditions = types.map((type) => ({ type, status: 'True', observedGeneration: object.metadata.generation }));
  await client.patch(refOf(object), { status: { conditions } }, { subresource: 'status' });
}
