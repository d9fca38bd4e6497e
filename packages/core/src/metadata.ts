// The one store of what is known of each resource besides its manifest. Linking fills it, and nothing else writes to it.
import { locate, type Source, singleton } from '@trivet/tracking';
import type { Declaration, ObjectDeclaration } from './model.js';
import type { Readiness } from './readiness/rule.js';

export interface Metadata {
  readonly id: string;
  readonly apiVersion: string;
  readonly kind: string;
  readonly external: boolean;
  /** The ids of what it waits for, as the graph has them. Reading a value that the composition sets waits for nothing. */
  readonly dependencies: readonly string[];
  readonly readiness: Readiness;
  /** Whether its object stays in the cluster when the resource goes. */
  readonly keep: boolean;
  /** The options as they were given. */
  readonly options: Readonly<Record<string, unknown>>;
  readonly source: Source | undefined;
}

// Both are keyed by declaration, so their entries go when the graph does. A body gets a new handle at each read and from
// each `when` or `scope`, so an entry for each handle would cost more, and say the same.
const metadata = singleton('metadata.v1', () => new WeakMap<Declaration, Metadata>());
const attachments = singleton('attachments.v1', () => new WeakMap<Declaration, ReadonlyMap<string, unknown>>());

const NO_OPTIONS = Object.freeze({});

export function describeResource(declaration: ObjectDeclaration, dependencies: readonly string[]): Metadata {
  return {
    id: declaration.id,
    apiVersion: declaration.type.apiVersion,
    kind: declaration.type.kind,
    external: declaration.role === 'external',
    dependencies,
    readiness: declaration.readiness,
    keep: declaration.role === 'resource' && declaration.keep,
    options: declaration.role === 'resource' ? declaration.options : NO_OPTIONS,
    // Finding a line runs the body once more.
    get source() {
      return locate(declaration.site);
    },
  };
}

/** A handle leads to the declaration as it was `written`, and a graph holds it as it was `linked`. */
export function storeMetadata(written: Declaration, linked: Declaration, dependencies: readonly string[]): void {
  if (linked.role === 'extension') return;
  const entry = describeResource(linked, dependencies);
  for (const key of [written, linked]) {
    metadata.set(key, entry);
    if (written.attached) attachments.set(key, written.attached);
  }
}

export const storedMetadata = (declaration: Declaration): Metadata | undefined => metadata.get(declaration);

/** Until it is linked, a declaration carries these itself: edits and merged branches replace it by copies. */
export function attachmentsOf(declaration: Declaration): ReadonlyMap<string, unknown> | undefined {
  return attachments.get(declaration) ?? declaration.attached;
}
