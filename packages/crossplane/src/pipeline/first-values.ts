import type { Manifest } from '@trivet/core';

const MOST = 1000;
const unconfirmed = new Map<string, Record<string, string>>();

/**
 * Keeps the random values of a new Secret the same until it has been observed. Crossplane reads composites from a cache,
 * so the reconcile after the one that made the Secret may not see it yet, and would overwrite it with other values.
 */
export function keepFirstValues(
  compositeUid: string,
  secret: Manifest,
  keys: readonly string[],
  isObserved: boolean,
): void {
  const slot = `${compositeUid}/${secret.metadata.namespace}/${secret.metadata.name}`;
  const first = unconfirmed.get(slot);
  unconfirmed.delete(slot);
  if (isObserved) return;
  const data = secret.data as Record<string, string>;
  for (const key of keys) if (first && Object.hasOwn(first, key)) data[key] = first[key] as string;
  unconfirmed.set(slot, { ...data });
  if (unconfirmed.size > MOST) unconfirmed.delete(unconfirmed.keys().next().value as string);
}
