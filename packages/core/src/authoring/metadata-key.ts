import { checkFence, type PendingValue } from '@trivet/tracking';
import { attachmentsOf } from '../metadata.js';
import { activeTracer } from '../trace/tracer.js';
import { objectDeclarationOf, type Subject } from './metadata-of.js';

/** One piece of metadata that a library keeps for resources. */
export interface MetadataKey<Value> {
  /** Sets it, inside a body, and returns the handle. */
  set<Given extends PendingValue<unknown>>(handle: Given, value: Value): Given;
  /** Reads it from a handle, or from a declaration of the graph. */
  get(subject: Subject): Value | undefined;
}

/**
 * A typed key for metadata of your own. Keys of the same name are the same key, also across installed copies of a
 * library, so start the name with your package's.
 *
 * @example
 * ```ts
 * import { type Handle, metadataKey } from '@trivet/core';
 *
 * const TEAM = metadataKey<string>('@example/platform/team');
 *
 * export const ownedBy = (team: string, handle: Handle) => TEAM.set(handle, team);
 * export const ownerOf = (handle: Handle) => TEAM.get(handle) ?? 'nobody';
 * ```
 */
export function metadataKey<Value>(name: string): MetadataKey<Value> {
  return {
    set(handle, value) {
      const tracer = activeTracer(name);
      const declaration = objectDeclarationOf(handle, name);
      // As for an edit: under a Pending condition that the resource is not under, the change would always happen.
      if (tracer.frames.some((frame, index) => frame !== declaration.frames[index])) checkFence(0);
      const attached = new Map(declaration.attached).set(name, value);
      tracer.declarations.set(declaration.id, { ...declaration, attached });
      return handle;
    },
    get: (subject) => attachmentsOf(objectDeclarationOf(subject, name))?.get(name) as Value | undefined,
  };
}
