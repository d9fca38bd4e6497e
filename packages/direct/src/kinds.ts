import type { KubeObject, TypeRef } from '@trivet/client';
import { holdingOf, isKind } from '@trivet/core/kubernetes';
import { dig } from './json.js';

export const isNamespace = (type: TypeRef): boolean => holdingOf(type) === 'objects';

export const isJob = (type: TypeRef): boolean => isKind(type, 'Job', 'batch');

/** Whether an object is a hook of a Helm chart. */
export const isHook = ({ metadata }: KubeObject): boolean => metadata.annotations?.['helm.sh/hook'] !== undefined;

export const holdsData = (type: TypeRef): boolean => holdingOf(type) === 'data';

/** Kinds that define another kind, and take all its objects with them when they are deleted. */
export const definesKind = (type: TypeRef): boolean => holdingOf(type) === 'instances';

/** The API group and kind that such an object defines. */
export function definedBy(definition: KubeObject): { group: string; kind: string } {
  const group = dig(definition, 'spec', 'group') ?? dig(definition, 'spec', 'schema', 'group') ?? 'kro.run';
  const kind = dig(definition, 'spec', 'names', 'kind') ?? dig(definition, 'spec', 'schema', 'kind');
  return { group: String(group), kind: String(kind) };
}

/** The same as `groupKind` gives it. */
export function definedKind(definition: KubeObject): string {
  const { group, kind } = definedBy(definition);
  return `${kind}.${group}`;
}
