import { isDeepStrictEqual } from 'node:util';
import type { KubeObject } from '@trivet/client';
import type { Path } from '@trivet/core';
import { formatPath, isPlainObject, valueAt } from '@trivet/core/data';
import { isSecretKind } from '@trivet/core/kubernetes';
import { essence } from '../cluster/write.js';
import { withValue } from '../fields/paths.js';
import { PART_OF } from '../identity.js';
import type { DiffEntry } from './entry.js';

/** Stands in a diff for a value that only a deploy can find out. */
export const UNKNOWN = '(known after deploy)';

/** Without what is the same on every object, and without kubectl's copy of an earlier manifest, secrets and all. */
function tidy(object: KubeObject): KubeObject {
  let rest = essence(object);
  for (const [map, key] of [
    ['labels', PART_OF],
    ['annotations', 'kubectl.kubernetes.io/last-applied-configuration'],
  ] as const) {
    const { [key]: _, ...others } = rest.metadata[map] ?? {};
    rest = withValue(rest, ['metadata', map], Object.keys(others).length > 0 ? others : undefined);
  }
  return rest;
}

function changedPaths(before: unknown, after: unknown, path: Path): Path[] {
  if (isDeepStrictEqual(before, after)) return [];
  const isList = Array.isArray(before) && Array.isArray(after);
  if (!isList && !(isPlainObject(before) && isPlainObject(after))) return [path];
  const keys = Object.keys({ ...before, ...after }).map((key) => (isList ? Number(key) : key));
  return keys.flatMap((key) => changedPaths(valueAt(before, [key]), valueAt(after, [key]), [...path, key]));
}

function maskTexts(value: unknown, mask: (text: string) => string): unknown {
  if (typeof value === 'string') return value === UNKNOWN || value.startsWith('***') ? value : mask(value);
  if (Array.isArray(value)) return value.map((item) => maskTexts(item, mask));
  if (!isPlainObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, maskTexts(field, mask)]));
}

export function present(
  live: KubeObject | undefined,
  planned: KubeObject | undefined,
  sensitive: readonly Path[],
  mask: (text: string) => string,
): Pick<DiffEntry, 'before' | 'after' | 'fields'> {
  const plain = [live && tidy(live), planned && tidy(planned)];
  const secretKeys = plain.flatMap((side) => (side && isSecretKind(side) ? Object.keys(side.data ?? {}) : []));
  const hidden = [...sensitive, ...secretKeys.map((key): Path => ['data', key])];
  const [before, after] = plain.map((side, index) => {
    let shown = side;
    for (const path of hidden) {
      const [own, other] = [valueAt(side, path), valueAt(plain[1 - index], path)];
      if (own === undefined || own === UNKNOWN || valueAt(shown, path) === undefined) continue;
      const differs = other !== undefined && !isDeepStrictEqual(own, other);
      shown = withValue(shown, path, differs ? `*** (${index === 0 ? 'before' : 'after'})` : '***');
    }
    return maskTexts(shown, mask) as KubeObject | undefined;
  });
  const fields = before && after ? changedPaths(plain[0], plain[1], []).map((path) => mask(formatPath(path))) : [];
  return { before, after, fields };
}
