import type { Path } from '@trivet/core';
import { isPlainObject } from '@trivet/core/data';
import { isSecret, type Secret } from 'alchemy';

/** A spec in which any value may be one of Alchemy's secrets. */
export type WithSecrets<Value> =
  Secret<Value> | (Value extends object ? { readonly [Key in keyof Value]: WithSecrets<Value[Key]> } : Value);

export interface Unwrapped {
  readonly spec: unknown;
  /** Each text or number that was in a secret, and its place in the spec. */
  readonly hidden: readonly { readonly path: Path; readonly text: string }[];
}

export function unwrap(given: unknown): Unwrapped {
  const hidden: { path: Path; text: string }[] = [];
  function visit(value: unknown, path: Path, isHidden: boolean): unknown {
    // Alchemy takes any object with `type: 'secret'` for one.
    if (isSecret(value) && 'unencrypted' in value) return visit(value.unencrypted, path, true);
    if (Array.isArray(value)) return value.map((item, index) => visit(item, [...path, index], isHidden));
    if (isPlainObject(value)) {
      const fields = Object.entries(value).map(([key, field]) => [key, visit(field, [...path, key], isHidden)]);
      return Object.fromEntries(fields);
    }
    const canBeMasked = typeof value === 'string' || typeof value === 'number';
    if (isHidden && canBeMasked) hidden.push({ path, text: String(value) });
    return value;
  }
  return { spec: visit(given, [], false), hidden };
}
