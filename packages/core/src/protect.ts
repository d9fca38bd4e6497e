// `protect` is kept on the object, and not in the code or a record, so that it outlives the code that asked for it.
import { type JsonObject, valueAt } from '@trivet/tracking';
import type { Declaration } from './model.js';

/** The annotation that marks an object as protected, with the value `true`. */
export const PROTECT = 'trivet.dev/protect';

export const asksForProtection = (declaration: Declaration): boolean =>
  declaration.role === 'resource' && Boolean(declaration.options.protect);

/** Whether an object has the mark, whoever put it there. */
export const isProtected = (object: unknown): boolean =>
  valueAt(object, ['metadata', 'annotations', PROTECT]) === 'true';

/** A copy of a manifest with the mark. */
export function withProtection<Marked extends { readonly metadata: object }>(manifest: Marked): Marked {
  const annotations = { ...(valueAt(manifest, ['metadata', 'annotations']) as JsonObject), [PROTECT]: 'true' };
  return { ...manifest, metadata: { ...manifest.metadata, annotations } };
}

/** For messages about a protected object. */
export const HOW_TO_UNPROTECT = `deploy it once without protect, or remove its annotation ${PROTECT}`;
