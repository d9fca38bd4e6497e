// The server does not store a manifest as it is sent, so the two differ although an apply would change nothing:
//
//   sent     { cpu: 0.5, env: [{ name: 'A', value: '' }], subjects: [{ kind: 'User', name: 'ops' }] }
//   stored   { cpu: '500m', env: [{ name: 'A' }], subjects: [{ kind: 'User', name: 'ops', apiGroup: 'rbac…' }] }
//
// `merge` keeps the defaults that nobody owns. This deals with the rest: quantities, empty values, and the defaults
// of fields that were ours, or are inside a value that is owned whole.
import { isDeepStrictEqual } from 'node:util';
import type { KubeObject, ManagedFields } from '@trivet/client';
import type { JsonSchema, Path } from '@trivet/core';
import { isPlainObject, setField } from '@trivet/core/data';
import { amountOf, isBuiltIn, quantitiesIn } from '@trivet/core/kubernetes';
import { schemaAt, withDefaults } from '@trivet/core/schema';
import { isAllocated, isDefault, isTextMap, withNameLabel } from './built-in-defaults.js';
import { isEmpty } from './merge.js';
import { isOwnedWhole, type Owner, ownersAt, ownersOf } from './owners.js';

class Storer {
  readonly #isBuiltIn: boolean;

  constructor(
    private readonly merged: KubeObject,
    private readonly live: KubeObject,
    private readonly ours: readonly Owner[],
    private readonly schema: JsonSchema | undefined,
  ) {
    this.#isBuiltIn = isBuiltIn(live.apiVersion);
  }

  store(value: unknown, live: unknown, path: Path): unknown {
    if (value === live) return live;
    if (isPlainObject(value) && isPlainObject(live)) return this.#map(value, live, path);
    if (Array.isArray(value) && Array.isArray(live)) return this.#list(value, live, path);
    const isUnset = (value === '' && isAllocated(this.live, path)) || (live === null && isEmpty(value));
    return (this.#isBuiltIn && isUnset) || this.#isSameQuantity(value, live, path) ? live : value;
  }

  #map(value: Record<string, unknown>, live: Record<string, unknown>, path: Path): object {
    const stored: Record<string, unknown> = {};
    for (const [key, field] of Object.entries(value)) {
      const below = [...path, key];
      if (field === null && this.#isNeverNull(below)) continue;
      if (Object.hasOwn(live, key)) setField(stored, key, this.store(field, live[key], below));
      else if (!this.#isLeftOut(field, below)) setField(stored, key, field);
    }
    for (const [key, field] of Object.entries(live)) {
      if (!Object.hasOwn(stored, key) && this.#isDefault(field, [...path, key])) setField(stored, key, field);
    }
    return stored;
  }

  /** `merge` puts the items of others last, and the server leaves them where they are. */
  #list(items: unknown[], live: unknown[], path: Path): unknown[] {
    const isOurs = (_: unknown, index: number): boolean => ownersAt(this.live, this.ours, [...path, index]).length > 0;
    const others = live.filter((item, index) => !isOurs(item, index));
    const reordered = [...live.filter(isOurs), ...others];
    const stored = items.map((item, index) => this.store(item, reordered[index], [...path, index]));
    return isDeepStrictEqual(stored, reordered) ? live : stored;
  }

  /**
   * A built-in kind leaves out most zero values, but not those of its optional fields, such as `replicas: 0`. That we
   * own a field which the object lacks proves that it is one of the first sort.
   */
  #isLeftOut(value: unknown, path: Path): boolean {
    const isZero = isEmpty(value) || value === false || value === 0;
    if (!isZero || !(this.#isBuiltIn || path[0] === 'metadata')) return false;
    if (Array.isArray(value) || isTextMap(path)) return true;
    const parents = ownersAt(this.merged, this.ours, path.slice(0, -1));
    if (isOwnedWhole(parents)) return value === '';
    return ownersAt(this.merged, this.ours, path).length > 0;
  }

  #isNeverNull(path: Path): boolean {
    const field = schemaAt(this.schema, path);
    return this.#isBuiltIn || (field !== undefined && !field.nullable);
  }

  #isDefault(value: unknown, path: Path): boolean {
    if (!this.#isBuiltIn) {
      const field = schemaAt(this.schema, path);
      return field?.default !== undefined && isDeepStrictEqual(value, withDefaults(field, undefined, [], []));
    }
    return isDefault(value, path) || isAllocated(this.live, path);
  }

  #isSameQuantity(value: unknown, live: unknown, path: Path): boolean {
    if (typeof live !== 'string' || amountOf(value) !== amountOf(live)) return false;
    return quantitiesIn(this.merged).some((found) => isDeepStrictEqual(found.path, path));
  }
}

/** `merged`, with the live object's form of each part that the server would store in that form. */
export function asStored(
  merged: KubeObject,
  live: KubeObject,
  ours: readonly ManagedFields[],
  schema: JsonSchema | undefined,
): KubeObject {
  return new Storer(merged, live, ownersOf(ours), schema).store(withNameLabel(merged), live, []) as KubeObject;
}
