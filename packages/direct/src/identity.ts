import { hash } from 'node:crypto';
import type { ObjectRef } from '@trivet/client';
import { groupKind } from '@trivet/core/kubernetes';

/** One deployed copy of a composition. */
export interface Instance {
  readonly name: string;
  readonly namespace: string;
}

export const FIELD_MANAGER = 'trivet';
export const PART_OF = 'applyset.kubernetes.io/part-of';
export const APPLY_SET_ID = 'applyset.kubernetes.io/id';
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

/** Such as `Service prod/shop`. */
export const describe = ({ kind, namespace, name }: ObjectRef): string =>
  `${kind} ${namespace ? `${namespace}/` : ''}${name}`;

export function plainRef({ apiVersion, kind, name, namespace }: ObjectRef): ObjectRef {
  return namespace ? { apiVersion, kind, name, namespace } : { apiVersion, kind, name };
}

/** The field selector for one object. */
export const byName = (name: string): string => `metadata.name=${name.replace(/[\\,=]/g, '\\$&')}`;
