import { holdingOf } from '@trivet/core/kubernetes';
import { digestOn } from './digest.js';
import type { Existing } from './hydrate.js';
import type { Standing } from './resolve.js';
import { endOf, usageEnd } from './usages.js';

/** Deleting one of these deletes data, or other people's objects. */
export const isPrecious = ({ object }: Existing): boolean => holdingOf(object) !== undefined;

/**
 * Of the observed objects that no member claims, those that must stay for now.
 *
 * As in a direct deploy, nothing is pruned until all the rest is ready. That also keeps whatever belongs to a member
 * whose name, condition or list is unknown, under whichever id it was made. Objects of other steps are left to them.
 */
export function leftoversToKeep(unclaimed: readonly Existing[], standings: readonly Standing[]): Existing[] {
  if (unclaimed.length === 0) return [];
  const blocked = standings.flatMap(({ member }) => (member.state === 'blocked' ? member : []));
  const ours = unclaimed.filter(
    ({ key, object }) =>
      !object.metadata.deletionTimestamp && (digestOn(object) || blocked.some((member) => member.covers(key))),
  );
  if (blocked.length > 0 || standings.some(({ verdict }) => verdict.state !== 'ready')) return ours;

  // Crossplane cannot delete what is in use, so a user goes first, then its Usage, then what it used.
  const leaving = new Set(ours.filter((found) => !isPrecious(found)).map(({ object }) => endOf(object)));
  const used = new Set(ours.map(({ object }) => usageEnd(object, 'of')));
  return ours.filter(
    (found) => isPrecious(found) || used.has(endOf(found.object)) || leaving.has(usageEnd(found.object, 'by') ?? ''),
  );
}
