import { TrivetError } from '@trivet/core';
import { groupKind, HOW_TO_UNPROTECT, holdingOf, isProtected } from '@trivet/core/kubernetes';
import type { PipelineOptions } from '../options.js';
import { digestOn } from './digest.js';
import type { Existing } from './hydrate.js';
import { formerIdOf } from './key.js';
import type { Standing } from './resolve.js';
import { endOf, usageEnd } from './usages.js';

/** One of these is protected, or deleting it deletes data or other people's objects. */
export const isPrecious = ({ object }: Existing): boolean => isProtected(object) || holdingOf(object) !== undefined;

/**
 * Of the observed objects that no member claims, those that must stay for now.
 *
 * As in a direct deploy, nothing is pruned until all the rest is ready. That also keeps whatever belongs to a member
 * whose name, condition or list is unknown, under whichever id it was made. Objects of other steps are left to them.
 */
export function leftoversToKeep(
  unclaimed: readonly Existing[],
  standings: readonly Standing[],
  { deleteFirst }: PipelineOptions,
): Existing[] {
  if (unclaimed.length === 0) return [];
  const blocked = standings.flatMap(({ member }) => (member.state === 'blocked' ? member : []));
  const ours = unclaimed.filter(({ key, object }) => {
    if (object.metadata.deletionTimestamp) return false;
    return digestOn(object) !== undefined || isProtected(object) || blocked.some((member) => member.covers(key));
  });
  const isSettled = blocked.length === 0 && standings.every(({ verdict }) => verdict.state === 'ready');
  if (!isSettled && !deleteFirst) return ours;

  const undecided = ours.filter(mayBeWantedBy(standings));
  const staying = new Set([...ours.filter(isPrecious), ...undecided]);
  const leaving = new Set(ours.filter((found) => !staying.has(found)).map(({ object }) => endOf(object)));
  // Crossplane cannot delete what is in use, so a user goes first, then its Usage, then what it used.
  const used = new Set(ours.map(({ object }) => usageEnd(object, 'of')));
  const unsure = new Set(undecided.map(({ object }) => endOf(object)));
  return ours.filter((found) => {
    const [user = '', target = ''] = [usageEnd(found.object, 'by'), usageEnd(found.object, 'of')];
    return staying.has(found) || used.has(endOf(found.object)) || leaving.has(user) || unsure.has(target);
  });
}

/** Gives the test of whether a resource whose name is not known yet may turn out to be an object. */
export function mayBeWantedBy(standings: readonly Standing[]): (found: Existing) => boolean {
  const kinds = new Set<string>();
  for (const { member } of standings) {
    if (!member.identity && member.declaration.role === 'resource') kinds.add(groupKind(member.declaration.type));
  }
  return ({ object }) => kinds.has(groupKind(object));
}

/** Refuses a new object whose resource has stood for a protected one until now. Its readers would all move over to it. */
export function refuseSuccessors(kept: readonly Existing[], standings: readonly Standing[]): void {
  for (const { key, object } of kept) {
    if (!isProtected(object)) continue;
    const formerId = formerIdOf(key);
    const successor = standings.find(({ member, existing }) => member.id === formerId && !existing)?.member;
    if (!successor?.identity || successor.declaration.role !== 'resource') continue;

    const { kind, name } = successor.identity;
    const problem = `${object.kind} ${object.metadata.name} is protected, and would be replaced by ${kind} ${name}.`;
    const fix = `Keep its name. To replace it, ${HOW_TO_UNPROTECT}.`;
    throw new TrivetError('protected', problem, { fix, id: successor.id, site: successor.declaration.site });
  }
}
