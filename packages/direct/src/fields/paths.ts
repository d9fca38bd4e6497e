import type { Path } from '@trivet/core';
import { valueAt } from '@trivet/core/data';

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

/**
 * The server's `spec.ports[0].name` as `spec.ports.0.name`. It writes keys bare, so a key with a dot looks like two.
 */
export const flatPath = (field: string): string => field.replace(/\[(.*?)\]/g, '.$1');
