// The fields of a chart's objects that hold made-up values.
import type { Path } from '@trivet/core';
import { valueAt } from '@trivet/core/data';
import { groupKind, isSecretKind } from '@trivet/core/kubernetes';
import type { ParsedManifest } from '../../yaml/read.js';
import { type Field, withFields } from '../fields.js';
import { digestOf } from '../program/cache.js';
import { fill, type Part, partsOf, read } from './parts.js';

type Rendered = ParsedManifest['manifest'];

export interface Slot extends Field {
  /** The same in every later rendering that has this field. It starts with its object's key. */
  readonly key: string;
  readonly parts: readonly Part[];
  /** The field is no text, so the parts are those of its JSON. */
  readonly isJson: boolean;
  /** An annotation that is there to restart pods. It must change when they should, and nothing reads its value. */
  readonly isChecksum: boolean;
}

/** The values of each slot's pieces. */
export type Values = ReadonlyMap<Slot, readonly string[]>;

export const isSecretData = (manifest: Rendered, [field, ...rest]: Path): boolean =>
  isSecretKind(manifest) && field === 'data' && rest.length === 1;

export const isName = (path: Path): boolean => path.join('.') === 'metadata.name';

export function objectKey(manifest: Rendered): string {
  const [namespace, name] = ['namespace', 'name'].map((key) => valueAt(manifest, ['metadata', key]) ?? '');
  return `${groupKind(manifest)}/${namespace}/${name} `;
}

/** A path that survives a new item in a list, since an item that has a name is called by that. */
function fieldKey(manifest: Rendered, path: Path): string {
  const steps = path.map((step, depth) => {
    const name = typeof step === 'number' ? valueAt(manifest, [...path.slice(0, depth + 1), 'name']) : undefined;
    return name ?? step;
  });
  // A Job cannot be changed, which is why a chart gives it a random name. So each version of it gets another.
  const isRun = isName(path) && (manifest.kind === 'Job' || manifest.kind === 'Pod');
  return JSON.stringify(isRun ? [...steps, digestOf(manifest)] : steps);
}

/** One that has been cut short is known by its name. */
export function isChecksumAt(path: Path, value: unknown): boolean {
  if (path.at(-2) !== 'annotations' || typeof value !== 'string' || !/^[0-9a-f]+$/.test(value)) return false;
  return value.length >= 7 || /checksum|hash/i.test(String(path.at(-1)));
}

export const slotKey = (manifest: Rendered, path: Path): string => objectKey(manifest) + fieldKey(manifest, path);

export function slotsOf(
  fields: readonly Field[],
  frozen: readonly ParsedManifest[],
  real: readonly ParsedManifest[],
): Slot[] {
  const counts = new Map<string, number>();
  return fields.map(({ index, path }) => {
    const { manifest } = frozen[index] as ParsedManifest;
    const standing = valueAt(manifest, path);
    const actual = valueAt(real[index]?.manifest, path);
    const isText = typeof standing === 'string' && typeof actual === 'string';
    const parts = isText
      ? partsOf(standing, actual, isSecretData(manifest, path))
      : [{ standIn: JSON.stringify(standing) }];

    // Objects whose names differ only in what is made up have the same key.
    const key = slotKey(manifest, path);
    const count = counts.get(key) ?? 0;
    counts.set(key, count + 1);
    return { index, path, key: key + (count || ''), parts, isJson: !isText, isChecksum: isChecksumAt(path, standing) };
  });
}

/** The values of a slot's pieces in one object. Nothing if the field is missing, or is otherwise different. */
export function valuesIn({ path, parts, isJson }: Slot, object: unknown): string[] | undefined {
  const value = valueAt(object, path);
  if (value === undefined) return undefined;
  return read(parts, isJson ? JSON.stringify(value) : String(value));
}

export function withValues(frozen: readonly ParsedManifest[], values: Values): ParsedManifest[] {
  const changes = [...values].map(([slot, texts]): [Field, unknown] => {
    const remaining = [...texts];
    const text = fill(slot.parts, () => remaining.shift() ?? '');
    return [slot, slot.isJson ? JSON.parse(text) : text];
  });
  return withFields(frozen, changes);
}
