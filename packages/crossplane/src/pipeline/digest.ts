import { hash } from 'node:crypto';
import type { Manifest } from '@trivet/core';

/**
 * Marks the objects that this function composes, and tells whether an observed one is what is wanted now. Without it,
 * a resource that is about to be updated would still pass for ready, and its dependents would be updated beside it.
 */
const DIGEST = 'trivet.dev/digest';

export const digestOf = (value: unknown): string => hash('sha256', JSON.stringify(value), 'hex').slice(0, 16);

export const digestOn = (object: Manifest): string | undefined => object.metadata.annotations?.[DIGEST];

/** Adds its digest to a manifest that nobody else holds. */
export function stamp(manifest: Manifest): Manifest {
  const digest = digestOf(manifest);
  manifest.metadata.annotations ??= {};
  manifest.metadata.annotations[DIGEST] = digest;
  return manifest;
}

/** An object without a digest, such as one that another function made, gets the benefit of the doubt. */
export const isCurrent = (object: Manifest, wanted: Manifest): boolean =>
  (digestOn(object) ?? digestOn(wanted)) === digestOn(wanted);
