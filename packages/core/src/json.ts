import { isPlainObject, type Json, type JsonObject } from '@trivet/tracking';

/** A copy whose maps have their keys in order, at every depth. */
export function withSortedKeys(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withSortedKeys);
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((key) => [key, withSortedKeys(value[key])]),
  );
}

/** A JSON merge patch: maps merge, `null` removes a field, and anything else replaces. */
export function mergePatch(base: unknown, patch: unknown): Json {
  if (!isPlainObject(patch)) return structuredClone(patch) as Json;
  const fields = new Map(Object.entries(isPlainObject(base) ? base : {}));
  for (const [key, value] of Object.entries(patch)) {
    if (value === null) fields.delete(key);
    else if (value !== undefined) fields.set(key, mergePatch(fields.get(key), value));
  }
  return Object.fromEntries(fields) as JsonObject;
}
