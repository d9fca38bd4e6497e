import type { StoredRevision } from './format.js';

type History = readonly StoredRevision[];

export const lastDeployed = (history: History): StoredRevision | undefined =>
  history.findLast(({ outcome }) => outcome === 'deployed');

export const nextRevision = (history: History): number => (history.at(-1)?.revision ?? 0) + 1;

/** Adds an entry, and keeps the newest `most`. However many deploys have failed since, the last good one stays. */
export function appended(history: History, entry: Omit<StoredRevision, 'revision' | 'time'>, most = 10): History {
  const all = [...history, { revision: nextRevision(history), time: new Date().toISOString(), ...entry }];
  const good = lastDeployed(all);
  return all.filter((each, index) => each === good || index >= all.length - most);
}
