import { fieldOf, valueAt } from '@trivet/tracking';
import type { Typed } from '../identity.js';
import { isBuiltIn } from './built-in.js';
import { fieldsAt } from './fields-at.js';
import { OF_CUSTOM, OF_POD, type Reference } from './references.js';
import { isClusterScoped, rowOf } from './table.js';

/** What should exist before an object is written, if it is deployed together with it. It need not be ready. */
export interface Prerequisite {
  /** As `groupKind` gives it. */
  readonly kind: string;
  /** Absent for a cluster-scoped kind, or for all namespaces. */
  readonly namespace: string | undefined;
  /** Absent for all objects of the kind. */
  readonly name: string | undefined;
  /** Without it, Kubernetes refuses the object or its pods, or deletes it. Otherwise it only works better with it. */
  readonly isRequired: boolean;
}

function namesIn(root: unknown, { kind, at, annotation }: Reference): unknown[] {
  if (annotation) return [valueAt(root, ['metadata', 'annotations', annotation])];
  return fieldsAt(root, at ?? '').map(({ value }) => {
    if (typeof value !== 'object') return value;
    const givenKind = fieldOf(value, 'kind');
    return givenKind === undefined || kind.startsWith(`${givenKind}.`) ? fieldOf(value, 'name') : undefined;
  });
}

function resolve(root: unknown, reference: Reference, home: string | undefined): Prerequisite[] {
  const { kind, isRequired = false } = reference;
  const namespace = isClusterScoped(kind) ? undefined : home;
  if (!reference.at && !reference.annotation) return [{ kind, namespace, name: undefined, isRequired }];
  const names = namesIn(root, reference).filter((name) => typeof name === 'string');
  return names.filter(Boolean).map((name) => ({ kind, namespace, name, isRequired }));
}

/**
 * What Kubernetes needs before this object, besides its Namespace and its CRD. No kind follows itself, however
 * indirectly.
 *
 * @example
 * ```ts
 * import { prerequisitesOf } from '@trivet/core/kubernetes';
 *
 * const pod = { apiVersion: 'v1', kind: 'Pod', metadata: { namespace: 'prod' }, spec: { serviceAccountName: 'web' } };
 * console.log(prerequisitesOf(pod)[0]); // { kind: 'ServiceAccount', namespace: 'prod', name: 'web', isRequired: true }
 * ```
 */
export function prerequisitesOf(
  manifest: Typed & { readonly metadata: { readonly namespace?: string | undefined } },
): Prerequisite[] {
  const { namespace } = manifest.metadata;
  const { pod, follows = isBuiltIn(manifest.apiVersion) ? [] : OF_CUSTOM } = rowOf(manifest);
  const own = follows.flatMap((reference) => resolve(manifest, reference, namespace));
  if (!pod) return own;
  const podSpec = valueAt(manifest, pod);
  return [...OF_POD.flatMap((reference) => resolve(podSpec, reference, namespace)), ...own];
}
