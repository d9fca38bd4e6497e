import { isDeepStrictEqual } from 'node:util';
import type { KubeObject } from '@trivet/client';
import type { Path } from '@trivet/core';
import { formatPath } from '@trivet/core/data';
import { isSecretKind } from '@trivet/core/kubernetes';
import { essence } from '../cluster/write.js';
import { changedPaths, withValue } from '../fields/paths.js';
import { PART_OF } from '../identity.js';
import type { DiffEntry } from './entry.js';
import { type Mask, masked, treeOf } from './masking.js';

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

/** Whether a diff of these two would show anything. */
export const differ = (live: KubeObject, planned: KubeObject): boolean => !isDeepStrictEqual(tidy(live), tidy(planned));

export function present(
  live: KubeObject | undefined,
  planned: KubeObject | undefined,
  sensitive: readonly Path[],
  mask: Mask,
): Pick<DiffEntry, 'before' | 'after' | 'fields'> {
  const [from, to] = [live && tidy(live), planned && tidy(planned)];
  const secretKeys = [from, to].flatMap((side) => (side && isSecretKind(side) ? Object.keys(side.data ?? {}) : []));
  const hidden = treeOf([...sensitive, ...secretKeys.map((key): Path => ['data', key])]);
  return {
    before: masked(from, to, hidden, 'before', mask) as KubeObject | undefined,
    after: masked(to, from, hidden, 'after', mask) as KubeObject | undefined,
    fields: from && to ? changedPaths(from, to).map((path) => mask(formatPath(path))) : [],
  };
}
