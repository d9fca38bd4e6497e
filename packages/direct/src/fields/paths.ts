import { isDeepStrictEqual } from 'node:util';
import type { Path } from '@trivet/core';
import { isPlainObject, valueAt } from '@trivet/core/data';

/** A copy with `value` at `path`, or without that field if it is undefined. */
export function withValue<Root>(root: Root, [key, ...rest]: Path, value: unknown): Root {
  if (key === undefined) return value as Root;
  const inner = withValue(valueAt(root, [key]), rest, value);
  if (Array.isArray(root))
    return Object.assign([...root], { [key]: inner }).filter((item) => item !== undefined) as Root;
  return Object.fromEntries(
    Object.entries({ ...root, [key]: inner }).filter(([, field]) => field !== undefined),
  ) as Root;
}

/** The fields in which two values differ. */
export function changedPaths(before: unknown, after: unknown, path: Path = []): Path[] {
  if (isDeepStrictEqual(before, after)) return [];
  const isList = Array.isArray(before) && Array.isArray(after);
  if (!isList && !(isPlainObject(before) && isPlainObject(after))) return [path];
  const keys = Object.keys({ ...before, ...after }).map((key) => (isList ? Number(key) : key));
  return keys.flatMap((key) => changedPaths(valueAt(before, [key]), valueAt(after, [key]), [...path, key]));
}

/**
 * The server's `spec.ports[0].name` as `spec.ports.0.name`. It writes keys bare, so a key with a dot looks like two.
 */
export const flatPath = (field: string): string => field.replace(/\[(.*?)\]/g, '.$1');
