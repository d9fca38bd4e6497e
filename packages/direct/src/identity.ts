import { hash } from 'node:crypto';
import type { KubeObject, ObjectRef, TypeRef } from '@trivet/client';
import { groupKind, valueAt } from '@trivet/core/backend';

/** One deployed copy of a composition. */
export interface Instance {
  readonly name: string;
  readonly namespace: string;
}

export const FIELD_MANAGER = 'trivet';
export const PART_OF = 'applyset.kubernetes.io/part-of';
export const INSTANCE_LABEL = 'trivet.dev/instance';

/** The name of an instance's record and of its lock. */
export const recordName = ({ name }: Instance): string => `trivet.${name}`;

/** The id of the ApplySet whose parent is the instance's record. */
export function applySetId(instance: Instance): string {
  const parent = `${recordName(instance)}.${instance.namespace}.Secret.`;
  return `applyset-${hash('sha256', parent, 'base64url')}-v1`;
}

/** An object's identity. It has neither the version nor the resource id, so changing those deletes nothing. */
export const keyOf = (ref: ObjectRef): string => `${groupKind(ref)}/${ref.namespace ?? ''}/${ref.name}`;

export const describe = ({ kind, namespace, name }: ObjectRef): string =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}`;

export const isNamespace = (type: TypeRef): boolean => groupKind(type) === 'Namespace';

export const isJob = (type: TypeRef): boolean => groupKind(type) === 'Job.batch';

export const holdsData = (type: TypeRef): boolean => /^PersistentVolume(Claim)?$/.test(groupKind(type));

/** Kinds that define another kind, and take all its objects with them when they are deleted. */
export function definesKind(type: TypeRef): boolean {
  return [
    'CustomResourceDefinition.apiextensions.k8s.io',
    'CompositeResourceDefinition.apiextensions.crossplane.io',
    'ResourceGraphDefinition.kro.run',
  ].includes(groupKind(type));
}

/** The API group and kind that such an object defines. */
export function definedBy(definition: KubeObject): { group: string; kind: string } {
  const group = dig(definition, 'spec', 'group') ?? dig(definition, 'spec', 'schema', 'group') ?? 'kro.run';
  const kind = dig(definition, 'spec', 'names', 'kind') ?? dig(definition, 'spec', 'schema', 'kind');
  return { group: String(group), kind: String(kind) };
}

export function digest(value: unknown): string {
  return hash('sha256', JSON.stringify(value), 'base64url').slice(0, 16);
}

export const dig = (value: unknown, ...path: string[]): unknown => valueAt(value, path);

export function plainRef({ apiVersion, kind, name, namespace }: ObjectRef): ObjectRef {
  return namespace ? { apiVersion, kind, name, namespace } : { apiVersion, kind, name };
}
