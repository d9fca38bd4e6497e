// An object is known by its name. To the cluster, a new name is one deletion and one creation; to whoever relies on the
// object it is a replacement, and mostly an accident, since a default name comes from the resource's id.
import { groupKind } from '@trivet/core/kubernetes';
import type { DiffEntry } from '@trivet/direct';
import { groupBy } from '@trivet/direct/reading';
import type { PlanEntry } from './types.js';

/** kro stores an id in camel case. */
const looseId = ({ id }: DiffEntry): string => id.toLowerCase().replace(/[^a-z0-9]/g, '');

const isGoing = ({ action }: DiffEntry): boolean => action === 'prune' || action === 'leave';

/** Pairs those with the same id. The rest are paired in order, if as many come as go. */
function pair(entries: readonly DiffEntry[]): [old: DiffEntry, next: DiffEntry][] {
  const created = groupBy(
    entries.filter(({ action }) => action === 'create'),
    looseId,
  );
  const pairs: [DiffEntry, DiffEntry][] = [];
  const unpaired: DiffEntry[] = [];
  for (const old of entries.filter(isGoing)) {
    const next = created.get(looseId(old))?.shift();
    if (next) pairs.push([old, next]);
    else unpaired.push(old);
  }
  const rest = [...created.values()].flat();
  if (rest.length !== unpaired.length) return pairs;
  return [...pairs, ...unpaired.map((old, index): [DiffEntry, DiffEntry] => [old, rest[index] as DiffEntry])];
}

const HOW_TO_KEEP = 'To keep it, give the resource its former id, or set metadata.name to the former name.';

/** Makes one entry of each deletion and the creation that takes its place. */
export function withReplacements(entries: readonly DiffEntry[]): PlanEntry[] {
  const byKind = groupBy(entries, ({ object }) => (object ? groupKind(object) : ''));
  const successors = new Map([...byKind.values()].flatMap(pair));
  const merged = new Set([...successors].flatMap(([old, next]) => (old.action === 'prune' ? next : [])));

  return entries.flatMap((entry): PlanEntry | [] => {
    if (merged.has(entry)) return [];
    const next = successors.get(entry);
    if (!next) return entry;
    const { id, object: successor, after } = next;
    if (entry.action === 'leave')
      return { ...entry, successor, note: `${entry.note}. A new one takes its place. ${HOW_TO_KEEP}` };
    return { ...entry, id, action: 'replace', successor, after, note: `It is deleted, and made anew. ${HOW_TO_KEEP}` };
  });
}
