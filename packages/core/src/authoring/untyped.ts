import { holdsToken, type Pending, refuse } from '@trivet/tracking';
import type { AnyObject } from '../any-object.js';
import type { Typed } from '../identity.js';
import { isBuiltIn } from '../kinds/built-in.js';
import { isNamespaced } from '../kinds/facts.js';
import type { KindInfo } from '../model.js';
import type { Handle } from './handles.js';
import {
  type ByLabels,
  type ByName,
  declareExternal,
  declareResource,
  type ReadOptions,
  type ResourceOptions,
  type Scoped,
} from './resource.js';

function typeOf(id: string, object: Partial<Typed> | undefined, { namespaced }: Scoped = {}): KindInfo {
  const { apiVersion, kind } = object ?? {};
  if (
    typeof apiVersion !== 'string' ||
    typeof kind !== 'string' ||
    !apiVersion ||
    !kind ||
    holdsToken(apiVersion) ||
    holdsToken(kind)
  ) {
    const problem = 'apiVersion and kind must be strings that are known while the body runs.';
    refuse('invalid-manifest', problem, 'Write both as text.', typeof id === 'string' ? id : undefined);
  }
  const type = { apiVersion, kind };
  if (namespaced !== undefined) return { ...type, namespaced };
  if (!isNamespaced(type)) return { ...type, namespaced: false };
  return isBuiltIn(apiVersion) ? { ...type, namespaced: true } : { ...type, namespaced: true, isScopeAssumed: true };
}

/**
 * Declares a resource of any kind from a whole manifest. Its fields are not checked against a schema.
 * A direct deploy asks the cluster about a kind that Trivet does not know. Elsewhere it is taken to be namespaced.
 *
 * @example
 * ```ts
 * import { resource } from '@trivet/core';
 *
 * export const bucket = (region: string) =>
 *   resource('bucket', { apiVersion: 'storage.example.com/v1', kind: 'Bucket', spec: { region } });
 * ```
 */
export function resource<Live = AnyObject>(
  id: string,
  manifest: Typed & { readonly [field: string]: unknown },
  options?: ResourceOptions<Live> & Scoped,
): Handle<Live> {
  return declareResource(typeOf(id, manifest, options), id, manifest, options) as Handle<Live>;
}

/**
 * Reads an object, or a list of objects by their labels, without ever owning it.
 *
 * @example
 * ```ts
 * import { external } from '@trivet/core';
 *
 * export const network = (name: string) => external('network', { apiVersion: 'net.example.com/v1', kind: 'Vpc', name });
 * ```
 */
export function external<Live = AnyObject>(
  id: string,
  reference: Typed & ByName,
  options?: ReadOptions<Live> & Scoped,
): Handle<Live>;
export function external<Live = AnyObject>(
  id: string,
  reference: Typed & ByLabels,
  options?: ReadOptions<Live> & Scoped,
): Pending<Live[]>;
export function external(id: string, reference: Typed, options?: ReadOptions<never> & Scoped): unknown {
  return declareExternal(typeOf(id, reference, options), id, reference, options);
}
