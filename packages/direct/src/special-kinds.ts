import type { KubeObject, TypeRef } from '@trivet/client';
import { groupKind, isKind } from '@trivet/core/backend';
import { dig } from './json.js';

export const isNamespace = (type: TypeRef): boolean => isKind(type, 'Namespace');

export const isJob = (type: TypeRef): boolean => isKind(type, 'Job', 'batch');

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
