// Fields of rendered objects, by their paths.
import type { Path } from '@trivet/core';
import { isPlainObject, setField } from '@trivet/core/data';
import type { ParsedManifest } from '../yaml/read.js';

/** One field of one object in a list. */
export interface Field {
  readonly index: number;
  readonly path: Path;
}

/** The keys of two lists of one length, or of two maps with the same keys. */
function commonKeys(a: unknown, b: unknown): (string | number)[] | undefined {
  if (Array.isArray(a) && Array.isArray(b)) return a.length === b.length ? [...a.keys()] : undefined;
  if (!isPlainObject(a) || !isPlainObject(b)) return undefined;
  const keys = Object.keys(a);
  const areSame = keys.length === Object.keys(b).length && keys.every((key) => Object.hasOwn(b, key));
  return areSame ? keys : undefined;
}

/** The deepest paths at which two values differ. */
export function differences(a: unknown, b: unknown, path: Path = []): Path[] {
  if (a === b) return [];
  const keys = commonKeys(a, b);
  if (!keys) return [path];
  return keys.flatMap((key) =>
    differences(Reflect.get(a as object, key), Reflect.get(b as object, key), [...path, key]),
  );
}

/** The fields in which two renderings differ. Nothing if they do not even have the same kinds from the same templates. */
export function differingFields(a: readonly ParsedManifest[], b: readonly ParsedManifest[]): Field[] | undefined {
  const outline = (objects: readonly ParsedManifest[]): string =>
    objects.map(({ file, manifest }) => `${file} ${manifest.apiVersion} ${manifest.kind}`).join('\n');
  if (outline(a) !== outline(b)) return undefined;
  return a.flatMap(({ manifest }, index) => differences(manifest, b[index]?.manifest).map((path) => ({ index, path })));
}

/**
 * A copy with another value at `path`. All that is not on the way there is shared. A value of `undefined` keeps its place,
 * since a replay of the body has that for each Pending, and must give the same fields.
 */
export function withValue<Data>(data: Data, [key, ...rest]: Path, value: unknown): Data {
  if (key === undefined) return value as Data;
  const inner = withValue(Reflect.get(data as object, key), rest, value);
  if (Array.isArray(data)) return data.with(Number(key), inner) as Data;
  const copy = { ...data } as Record<string, unknown>;
  setField(copy, String(key), inner);
  return copy as Data;
}

export function withFields(objects: readonly ParsedManifest[], changes: Iterable<[Field, unknown]>): ParsedManifest[] {
  const changed = [...objects];
  for (const [{ index, path }, value] of changes) {
    changed[index] = withValue(changed[index] as ParsedManifest, ['manifest', ...path], value);
  }
  return changed;
}
