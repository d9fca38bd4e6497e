// The one reader of `metadata.managedFields`, where the API server records who set each field of an object.
import { isDeepStrictEqual } from 'node:util';
import { valueAt } from '@trivet/tracking';

/**
 * Fields as a tree of steps: `f:name` is a field of a map; `k:{…}`, `v:…` and `i:0` are an item of a list by its keys,
 * value or index; and `.` is the node itself. A node with no steps is a value that is owned whole.
 */
export interface FieldSet {
  readonly [step: string]: FieldSet;
}

export const isLeaf = (set: FieldSet): boolean => Object.keys(set).length === 0;

/** Every field that any of these sets has. */
export function unionOf(sets: readonly FieldSet[]): FieldSet {
  const steps = new Set(sets.flatMap((set) => Object.keys(set)));
  const below = (step: string): FieldSet[] => sets.flatMap((set) => set[step] ?? []);
  return Object.fromEntries([...steps].map((step) => [step, unionOf(below(step))]));
}

/** One field of a map, or item of a list. */
export interface Part {
  readonly key: string | number;
  readonly value: unknown;
  /** The step that leads to it. Absent for an item that the set does not name. */
  readonly step: string | undefined;
}

/** The fields or items of `value`, each with its step in `set`. */
export function partsOf(value: object, set: FieldSet): Part[] {
  if (!Array.isArray(value))
    return Object.entries(value).map(([key, field]) => ({ key, value: field, step: `f:${key}` }));

  const steps = Object.keys(set).filter((step) => /^[kvi]:/.test(step));
  const selectors = steps.map((step) => ({ step, wanted: JSON.parse(step.slice(2)) }));
  return value.map((item, index) => {
    const match = selectors.find(({ step, wanted }) => {
      if (step.startsWith('i:')) return wanted === index;
      if (step.startsWith('v:')) return isDeepStrictEqual(wanted, item);
      return Object.entries(wanted).every(([key, part]) => isDeepStrictEqual(valueAt(item, [key]), part));
    });
    return { key: index, value: item, step: match?.step };
  });
}

/** A copy of a map or a list with each part replaced by what `change` gives, or left out for `undefined`. */
export function mapParts(value: object, set: FieldSet, change: (part: Part) => unknown): object {
  const entries = partsOf(value, set).map((part) => [part.key, change(part)] as const);
  const kept = entries.filter(([, changed]) => changed !== undefined);
  return Array.isArray(value) ? kept.map(([, item]) => item) : Object.fromEntries(kept);
}

/**
 * A copy of `value` with just the fields that `owned` names. A leaf is either a value that is owned whole, or a map that
 * was applied empty. The sets of the `others` tell which: they can own parts only of the second.
 *
 * @example
 * ```ts
 * import { ownedPart } from '@trivet/core/kubernetes';
 *
 * console.log(ownedPart({ data: { a: '1', b: '2' } }, { 'f:data': { 'f:a': {} } })); // { data: { a: '1' } }
 * ```
 */
export function ownedPart(value: unknown, owned: FieldSet, others: readonly FieldSet[] = []): unknown {
  if (typeof value !== 'object' || value === null) return value;
  if (isLeaf(owned) && others.every(isLeaf)) return value;
  return mapParts(value, owned, ({ value: part, step = '' }) => {
    const below = owned[step];
    const othersBelow = others.flatMap((other) => other[step] ?? []);
    return below && ownedPart(part, below, othersBelow);
  });
}
