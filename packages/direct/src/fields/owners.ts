// Walks a value and the `managedFields` of an object side by side, to tell who has set each part.
import { isDeepStrictEqual } from 'node:util';
import type { ManagedFields } from '@trivet/client';
import type { Path } from '@trivet/core';
import { valueAt } from '@trivet/core/data';
import { type FieldSet, isLeaf } from '@trivet/core/kubernetes';

/** One manager, and what it owns at and below some place in an object. */
export interface Owner {
  readonly entry: ManagedFields;
  readonly set: FieldSet;
}

/** One field of a map, or item of a list. */
export interface OwnedPart {
  readonly key: string | number;
  readonly value: unknown;
  /** The step that leads to it in a field set. Absent for an item that nobody owns. */
  readonly step: string | undefined;
  readonly owners: readonly Owner[];
}

export const ownersOf = (entries: readonly ManagedFields[] = []): Owner[] =>
  entries.map((entry) => ({ entry, set: entry.fieldsV1 ?? {} }));

export function ownersBelow(owners: readonly Owner[], step: string | undefined): Owner[] {
  if (step === undefined) return [];
  return owners.flatMap(({ entry, set }) => (set[step] ? { entry, set: set[step] } : []));
}

/** Whether the value is owned as one piece, as a text or an atomic list is, rather than part by part. */
export const isOwnedWhole = (owners: readonly Owner[]): boolean =>
  owners.length > 0 && owners.every(({ set }) => isLeaf(set));

/** The steps to the items of a list. There are none if the list is atomic, or nobody owns any of it. */
export function itemSteps(owners: readonly Owner[]): string[] {
  const steps = owners.flatMap(({ set }) => Object.keys(set));
  return [...new Set(steps.filter((step) => /^[kv]:/.test(step)))];
}

/**
 * Whether `item` has these keys. A manifest may leave out a key that has a default, and then any value will do. The
 * exception is a port's protocol, as the same number is often listed for both TCP and UDP.
 */
export function hasKeys(item: unknown, keys: object): boolean {
  return Object.entries(keys).every(([name, wanted]) => {
    const given = valueAt(item, [name]) ?? (name === 'protocol' ? 'TCP' : wanted);
    return isDeepStrictEqual(given, wanted);
  });
}

export function partsOf(value: object, owners: readonly Owner[]): OwnedPart[] {
  if (!Array.isArray(value)) {
    return Object.entries(value).map(([key, field]) => {
      const step = `f:${key}`;
      return { key, value: field, step, owners: ownersBelow(owners, step) };
    });
  }
  const selectors = itemSteps(owners).map((step) => ({ step, wanted: JSON.parse(step.slice(2)) }));
  return value.map((item, key) => {
    const match = selectors.find(({ step, wanted }) =>
      step.startsWith('k:') ? hasKeys(item, wanted) : isDeepStrictEqual(item, wanted),
    );
    return { key, value: item, step: match?.step, owners: ownersBelow(owners, match?.step) };
  });
}

/** Those who have set the field at `path` of `value`, or a value that it is a piece of. */
export function ownersAt(value: unknown, owners: readonly Owner[], [key, ...rest]: Path): readonly Owner[] {
  if (key === undefined || isOwnedWhole(owners)) return owners;
  if (typeof value !== 'object' || value === null) return [];
  const part = partsOf(value, owners).find((each) => each.key === key);
  return part ? ownersAt(part.value, part.owners, rest) : [];
}

/** The part of an owner's set that `declared` has too, or nothing if there is none. */
export function sharedWith(declared: unknown, owner: Owner): FieldSet | undefined {
  if (isLeaf(owner.set)) return owner.set;
  if (typeof declared !== 'object' || declared === null) return undefined;
  const shared = partsOf(declared, [owner]).flatMap(({ step = '', value, owners: [below] }) => {
    const set = below && sharedWith(value, below);
    return set ? [[step, set] as const] : [];
  });
  if (shared.length === 0) return undefined;
  return { ...('.' in owner.set && { '.': {} }), ...Object.fromEntries(shared) };
}
