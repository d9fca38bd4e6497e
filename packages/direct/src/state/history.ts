import type { InstanceRecord, StoredRevision } from './format.js';

type History = readonly StoredRevision[];

/** Whether a revision's manifests can be applied again. */
export const isRestorable = ({ outcome, parts, copied }: StoredRevision): boolean =>
  outcome === 'deployed' && parts !== undefined && !copied;

export const lastRestorable = (history: History): StoredRevision | undefined => history.findLast(isRestorable);

export const lastDeployed = (history: History): StoredRevision | undefined =>
  history.findLast(({ outcome }) => outcome === 'deployed');

export const nextRevision = (history: History): number => (history.at(-1)?.revision ?? 0) + 1;

/** Whether two revisions have the same manifests and, as far as those are stored, the same values. */
export function isAlike(a: Partial<StoredRevision>, b: Partial<StoredRevision>): boolean {
  const hasOtherValues = a.valuesDigest && b.valuesDigest && a.valuesDigest !== b.valuesDigest;
  return a.digest === b.digest && !hasOtherValues;
}

/**
 * Adds an entry, and keeps the newest `most`. However many operations have failed since, the last good revision stays,
 * and so does the one that a failed rollback was going to.
 */
export function appended({ history, rollback }: InstanceRecord, entry: StoredRevision, most = 10): History {
  const all = [...history, entry];
  const needed = [lastDeployed(all)?.revision, entry.outcome === 'failed' && rollback?.to];
  return all.filter(({ revision }, index) => needed.includes(revision) || index >= all.length - most);
}
