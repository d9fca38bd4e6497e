import { isPlainObject, type Json, type JsonObject, type Path, valueAt } from '@trivet/tracking';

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

/** A copy with `value` at `path`, or without that field or item if it is undefined. All else is shared with `root`. */
export function withValue<Root>(root: Root, [key, ...rest]: Path, value: unknown): Root {
  if (key === undefined) return value as Root;
  const inner = withValue(valueAt(root, [key]), rest, value);
  if (Array.isArray(root)) {
    const items: unknown[] = Object.assign([...root], { [key]: inner });
    return items.filter((item) => item !== undefined) as Root;
  }
  const fields = Object.entries({ ...root, [key]: inner });
  return Object.fromEntries(fields.filter(([, field]) => field !== undefined)) as Root;
}
