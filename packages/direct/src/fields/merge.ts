import { isDeepStrictEqual } from 'node:util';
import type { KubeObject, ManagedFields } from '@trivet/client';
import type { Path } from '@trivet/core';
import { isPlainObject, setField, valueAt } from '@trivet/core/data';
import { hasKeys, isOwnedWhole, itemSteps, type OwnedPart, type Owner, ownersOf, partsOf } from './owners.js';

/** A part of the live object that the manifest does not have. */
export interface Remnant {
  /** Where it stands in the merged object, or would stand. */
  readonly path: Path;
  readonly value: unknown;
  /** The others who have set it, or some of it. There are none for a default. */
  readonly managers: readonly ManagedFields[];
}

export interface Merged {
  readonly object: KubeObject;
  /** What the object has beyond the manifest. */
  readonly kept: readonly Remnant[];
  /** The fields that were ours alone, and that the manifest has dropped or emptied. */
  readonly removed: readonly Remnant[];
}

export const isEmpty = (value: unknown): boolean =>
  value === '' || (typeof value === 'object' && Object.keys(value ?? {}).length === 0);

/** Whether two items of a list are the same one. `step` is that of any item, and tells by which keys. */
function isSameItem(declared: unknown, live: unknown, step: string): boolean {
  if (step.startsWith('v:')) return isDeepStrictEqual(declared, live);
  const names = Object.keys(JSON.parse(step.slice(2)));
  return hasKeys(declared, Object.fromEntries(names.map((name) => [name, valueAt(live, [name])])));
}

class Merger {
  readonly kept: Remnant[] = [];
  readonly removed: Remnant[] = [];

  constructor(private readonly ours: readonly ManagedFields[]) {}

  merge(declared: unknown, live: unknown, owners: readonly Owner[], path: Path): unknown {
    if (isOwnedWhole(owners)) {
      // Or it is an empty map that is owned, and the server has put something into it.
      if (isEmpty(declared) && !isEmpty(live)) this.removed.push({ path, value: live, managers: [] });
      return declared;
    }
    if (isPlainObject(declared) && isPlainObject(live)) return this.#map(declared, live, owners, path);
    const [step] = itemSteps(owners);
    if (step && Array.isArray(declared) && Array.isArray(live)) return this.#list(declared, live, owners, path, step);
    return declared;
  }

  #map(declared: object, live: object, owners: readonly Owner[], path: Path): object {
    const merged: Record<string, unknown> = { ...declared };
    for (const part of partsOf(live, owners)) {
      const key = String(part.key);
      const value = Object.hasOwn(declared, key)
        ? this.merge(merged[key], part.value, part.owners, [...path, key])
        : this.#remnant(part, [...path, key]);
      if (value !== undefined) setField(merged, key, value);
    }
    return merged;
  }

  /** The manifest's items come first, so that they have the same index here as there. */
  #list(declared: unknown[], live: unknown[], owners: readonly Owner[], path: Path, step: string): unknown[] {
    const parts = partsOf(live, owners);
    const merged = declared.map((item, index) => {
      const part = parts.find(({ value }) => isSameItem(item, value, step));
      return part ? this.merge(item, part.value, part.owners, [...path, index]) : item;
    });
    for (const part of parts) {
      if (declared.some((item) => isSameItem(item, part.value, step))) continue;
      const value = this.#remnant(part, [...path, merged.length]);
      if (value !== undefined) merged.push(value);
    }
    return merged;
  }

  /** Notes a part that the manifest lacks, and gives what stays of it. */
  #remnant(part: OwnedPart, path: Path): unknown {
    const value = this.#theirs(part);
    const managers = part.owners.map(({ entry }) => entry).filter((entry) => !this.ours.includes(entry));
    if (value !== undefined) this.kept.push({ path, value, managers });
    else if (typeof part.key === 'string') this.removed.push({ path, value: part.value, managers });
    return value;
  }

  /** What is left of a part once all that only we had set is taken out. */
  #theirs({ key, value, owners }: OwnedPart): unknown {
    const others = owners.filter(({ entry }) => !this.ours.includes(entry));
    if (others.length === owners.length) return value;
    // An item goes with whoever added it, although others may have edited its fields.
    const holders =
      typeof key === 'number' ? others.filter((other) => '.' in other.set || isOwnedWhole([other])) : others;
    if (holders.length === 0) return undefined;
    if (typeof value !== 'object' || value === null || isOwnedWhole(owners)) return value;
    const parts = partsOf(value, owners).map((part) => [part.key, this.#theirs(part)] as const);
    const left = parts.filter(([, inner]) => inner !== undefined);
    return Array.isArray(value) ? left.map(([, item]) => item) : Object.fromEntries(left);
  }
}

/**
 * Merges as a server-side apply would if all the entries in `ours` were ours: the manifest, and whatever else the live
 * object has that was not ours alone. The server shows its own merge only when that is valid.
 */
export function merge(manifest: KubeObject, live: KubeObject, ours: readonly ManagedFields[]): Merged {
  const merger = new Merger(ours);
  const owners = ownersOf(live.metadata.managedFields);
  const object = merger.merge(manifest, live, owners, []) as KubeObject;
  return { object, kept: merger.kept, removed: merger.removed };
}
