// The one store of what is known of each resource besides its manifest. Linking fills it, and nothing else writes to it.
import { locate, type Site, type Source, singleton } from '@trivet/tracking';
import type { Declaration, ObjectDeclaration } from './model.js';
import { asksForProtection } from './protect.js';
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
  /** Whether its object gets the mark that keeps later changes from deleting or replacing it. */
  readonly protect: boolean;
  /** The options as they were given. */
  readonly options: Readonly<Record<string, unknown>>;
  readonly source: Source | undefined;
}

// Both are keyed by declaration, so their entries go when the graph does. A body gets a new handle at each read and from
// each `when` or `scope`, so an entry for each handle would cost more, and say the same.
const metadata = singleton('metadata.v1', () => new WeakMap<Declaration, Metadata>());
const attachments = singleton('attachments.v1', () => new WeakMap<Declaration, ReadonlyMap<string, unknown>>());

const NO_OPTIONS = Object.freeze({});

const SITE = Symbol('site');

/**
 * Finding a line runs the body once more, so it is put off until it is asked for. All entries share this one getter: one
 * each would give every entry a hidden class of its own, which slows a first Crossplane reconcile by about a tenth.
 */
const SOURCE: PropertyDescriptor = {
  enumerable: true,
  get(this: { [SITE]: Site }): Source | undefined {
    return locate(this[SITE]);
  },
};

export function describeResource(declaration: ObjectDeclaration, dependencies: readonly string[]): Metadata {
  const entry = {
    id: declaration.id,
    apiVersion: declaration.type.apiVersion,
    kind: declaration.type.kind,
    external: declaration.role === 'external',
    dependencies,
    readiness: declaration.readiness,
    keep: declaration.role === 'resource' && declaration.keep,
    protect: asksForProtection(declaration),
    options: declaration.role === 'resource' ? declaration.options : NO_OPTIONS,
  };
  Object.defineProperty(entry, SITE, { value: declaration.site });
  return Object.defineProperty(entry, 'source', SOURCE) as Metadata;
}

export function storeMetadata(declaration: Declaration, dependencies: readonly string[]): void {
  if (declaration.role === 'extension') return;
  metadata.set(declaration, describeResource(declaration, dependencies));
  if (declaration.attached) attachments.set(declaration, declaration.attached);
}

type Declarations = ReadonlyMap<string, Declaration>;

/** A handle leads to the declarations as they were written, and metadata belongs to them as they were linked. */
export const linkedFrom = singleton('linked.v1', () => new WeakMap<Declarations, Declarations>());

export const storedMetadata = (declaration: Declaration): Metadata | undefined => metadata.get(declaration);

/** Until it is linked, a declaration carries these itself: edits and merged branches replace it by copies. */
export function attachmentsOf(declaration: Declaration): ReadonlyMap<string, unknown> | undefined {
  return attachments.get(declaration) ?? declaration.attached;
}
