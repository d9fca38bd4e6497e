export interface ObjectMeta {
  name: string;
  namespace?: string;
  uid?: string;
  resourceVersion?: string;
  generation?: number;
  creationTimestamp?: string;
  deletionTimestamp?: string;
  labels?: Record<string, string>;
  annotations?: Record<string, string>;
  finalizers?: string[];
  ownerReferences?: { apiVersion: string; kind: string; name: string; uid: string; controller?: boolean }[];
  managedFields?: ManagedFields[];
}

/** The fields of an object that one manager owns. */
export interface ManagedFields {
  manager: string;
  operation: 'Apply' | 'Update';
  apiVersion?: string;
  subresource?: string;
  time?: string;
  fieldsType?: string;
  fieldsV1?: FieldSet;
}

export interface FieldSet {
  [step: string]: FieldSet;
}

/** Any object as it is on the wire. Nothing is renamed or converted. */
export interface KubeObject {
  apiVersion: string;
  kind: string;
  metadata: ObjectMeta;
  [field: string]: unknown;
}

export interface TypeRef {
  readonly apiVersion: string;
  readonly kind: string;
}

/** Names one object. The namespace is ignored for a cluster-scoped kind, and defaults to the client's. */
export interface ObjectRef extends TypeRef {
  readonly name: string;
  readonly namespace?: string | undefined;
}

/** Selects objects of one kind. Without a namespace it selects in all of them. */
export interface Selector extends TypeRef {
  readonly namespace?: string | undefined;
  readonly labelSelector?: string | undefined;
  readonly fieldSelector?: string | undefined;
}

export interface ObjectList {
  readonly items: KubeObject[];
  readonly resourceVersion: string;
}

/** Receives one line for each request, retry and watch. Bodies and credentials are never logged. */
export interface Logger {
  debug(message: string): void;
}

/**
 * What names this object in `get`, `patch` and `delete`.
 *
 * @example
 * ```ts
 * import { refOf } from '@trivet/client';
 *
 * console.log(refOf({ apiVersion: 'v1', kind: 'Pod', metadata: { name: 'web', namespace: 'prod' } }).name); // 'web'
 * ```
 */
export function refOf({ apiVersion, kind, metadata }: KubeObject): ObjectRef {
  return { apiVersion, kind, name: metadata.name, namespace: metadata.namespace };
}
