// What a server-side apply would do, worked out without the server, which gives a dry run only to those who may write.
import { isDeepStrictEqual } from 'node:util';
import type { KubeObject, ManagedFields } from '@trivet/client';
import type { JsonSchema } from '@trivet/core';
import { formatPath, valueAt } from '@trivet/core/data';
import { isImmutableField } from '@trivet/core/kubernetes';
import { isPinnedBySchema } from '../cluster/immutability.js';
import { asStored } from './as-stored.js';
import { merge, type Remnant } from './merge.js';
import { ownersAt, ownersOf } from './owners.js';
import { changedPaths } from './paths.js';

export interface Foreseen {
  /** The live object itself, if nothing would change. */
  readonly object: KubeObject;
  /** The fields that would change although others have set them. */
  readonly taken: readonly Remnant[];
  /** The fields that would change although they cannot. */
  readonly immutable: readonly string[];
}

/** `ours` are the applier's entries in `managedFields`, and `schema` is that of a custom kind. */
export function foreseeApply(
  manifest: KubeObject,
  live: KubeObject,
  ours: readonly ManagedFields[],
  schema: JsonSchema | undefined,
): Foreseen {
  const { status, ...applied } = manifest;
  const merged = merge(applied as KubeObject, live, ours).object;
  const object = isDeepStrictEqual(merged, live) ? live : asStored(merged, live, ours, schema);
  const changed = changedPaths(live, object);
  if (changed.length === 0) return { object: live, taken: [], immutable: [] };

  const owners = ownersOf(live.metadata.managedFields);
  const taken = changed.flatMap((path): Remnant[] => {
    const value = valueAt(live, path);
    // An index means another item once a list has been put in another order.
    const isOverwritten = valueAt(object, path) !== undefined && !path.some((key) => typeof key === 'number');
    if (value === undefined || !isOverwritten) return [];
    const managers = ownersAt(live, owners, path).map(({ entry }) => entry);
    return [{ path, value, managers: managers.filter((entry) => !ours.includes(entry)) }];
  });
  const fixed = changed.filter(
    (path) => isImmutableField(live, object, path) || isPinnedBySchema(schema, live, object, path),
  );
  return { object, taken, immutable: fixed.map((path) => formatPath(path)) };
}
