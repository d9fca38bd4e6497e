// Changes that the server accepts without doing what they say. No refusal tells of these, so they are known by name.
import type { KubeObject, ManagedFields } from '@trivet/client';
import type { Path } from '@trivet/core';
import { valueAt } from '@trivet/core/data';
import { isKind, podSpecPath } from '@trivet/core/kubernetes';
import { ownersBelow, ownersOf } from '../fields/owners.js';
import { dig } from '../json.js';

/** Whether one of these entries owns the field at `path`, which goes through no list. */
export function ownsField(entries: readonly ManagedFields[], path: Path): boolean {
  return path.map((key) => `f:${key}`).reduce(ownersBelow, ownersOf(entries)).length > 0;
}

/** The server keeps a Service's address when an update has none, and it takes `None` for an address. */
export function dropsHeadless(body: KubeObject, live: KubeObject): boolean {
  if (!isKind(body, 'Service') || dig(live, 'spec', 'clusterIP') !== 'None') return false;
  const asksForAddress = dig(body, 'spec', 'clusterIP') || dig(body, 'spec', 'clusterIPs');
  return !asksForAddress && dig(body, 'spec', 'type') !== 'ExternalName';
}

/**
 * A pod's account has two fields, and the server copies each into the other. So when ours is dropped or changed, the
 * copy brings the old account back. These are the copies that must go.
 */
export function staleAccountFields(body: KubeObject, live: KubeObject, ours: readonly ManagedFields[]): Path[] {
  const pod = podSpecPath(body);
  // A Pod's account cannot change, and one without is given `default`.
  if (!pod || isKind(body, 'Pod')) return [];
  const [current, former] = [
    [...pod, 'serviceAccountName'],
    [...pod, 'serviceAccount'],
  ];
  if (valueAt(body, current) || valueAt(body, former) === valueAt(live, current)) return [];
  const others = (live.metadata.managedFields ?? []).filter((entry) => !ours.includes(entry));
  const isOurs = ownsField(ours, current) || ownsField(ours, former);
  if (!isOurs || ownsField(others, current)) return [];
  return [current, former].filter((path) => !valueAt(body, path));
}
