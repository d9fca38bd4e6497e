import { currentRun, isPending, type PendingValue, refuse, runOf } from '@trivet/tracking';
import { linkDeclarations } from '../link/link.js';
import { describeResource, linkedFrom, type Metadata, storedMetadata } from '../metadata.js';
import type { Declaration, ObjectDeclaration } from '../model.js';
import { activeTracer, type Tracer, tracerOf } from '../trace/tracer.js';
import { declarationOf } from './handles.js';

/** A resource as its author has it, or as a back end finds it in a graph. */
export type Subject = PendingValue<unknown> | Declaration;

function isDeclaration(subject: Subject): subject is Declaration {
  return !isPending(subject) && typeof subject === 'object' && subject !== null && 'template' in subject;
}

export function objectDeclarationOf(subject: Subject, call: string): ObjectDeclaration {
  const declaration = isDeclaration(subject) ? subject : declarationOf(subject, call);
  if (declaration.role !== 'extension') return declaration;
  return refuse('not-a-handle', 'This is not a resource.', 'Pass a handle.', declaration.id);
}

/** For a resource that is not linked yet. Its dependencies are what linking makes of the body as far as it has run. */
function metadataSoFar(declaration: ObjectDeclaration, tracer: Tracer): Metadata {
  const dependencies = (): readonly string[] => linkDeclarations(tracer).dependencies.get(declaration.id) ?? [];
  // That takes a pass over all declarations, and most callers want only the id or the kind.
  return Object.defineProperty(describeResource(declaration, []), 'dependencies', { get: dependencies });
}

/**
 * What is known of a resource besides its manifest, as plain values. None of it is ever stored on the manifest.
 * Inside the body it tells of what has been declared and edited so far.
 *
 * @example
 * ```ts
 * import { type Handle, metadataOf } from '@trivet/core';
 *
 * export const isWorkload = (handle: Handle) => metadataOf(handle).apiVersion === 'apps/v1';
 * ```
 */
export function metadataOf(subject: Subject): Metadata {
  const declaration = objectDeclarationOf(subject, 'metadataOf');
  if (!isPending(subject)) return storedMetadata(declaration) ?? metadataSoFar(declaration, activeTracer('metadataOf'));

  const tracer = tracerOf(runOf(subject)) ?? activeTracer('metadataOf');
  // A body runs again after linking, and must get the same answers as the first time.
  const isInBody = runOf(subject) === currentRun();
  const linked = isInBody ? undefined : linkedFrom.get(tracer.declarations)?.get(declaration.id);
  return (linked && storedMetadata(linked)) ?? metadataSoFar(declaration, tracer);
}
