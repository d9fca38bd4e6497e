// Both tools apply objects in rounds, and wait until all of one round is healthy before they start the next. That is
// coarser than a graph. A round would wait for ever if one of its objects could not get healthy without one of a later
// round, even where the graph has no edge between them. Two such cases are known from the table of kinds:
//
// - A pod cannot start without the ConfigMap that it mounts, so it goes no earlier than that.
// - A volume claim may bind only once a pod uses it, so it goes no earlier than that pod.
import { groupKind, isKind, prerequisitesOf } from '@trivet/core/kubernetes';
import { order } from '@trivet/graph';
import type { Item, Link } from './model.js';

/** How many rounds an item must come after another: one, or none. */
type Gaps = Map<Item, Map<Item, number>>;

export interface RankOptions {
  /** Whether a link needs a round between its ends. If not, the tool orders them within one. */
  readonly isStrict: (link: Link) => boolean;
  /** The round that an object has asked for itself. */
  readonly fixedRankOf?: (item: Item) => number | undefined;
}

function follows(gaps: Gaps, item: Item, other: Item): boolean {
  const reached = new Set([item]);
  for (const each of reached) for (const earlier of gaps.get(each)?.keys() ?? []) reached.add(earlier);
  return reached.has(other);
}

function gapsAmong(items: readonly Item[], { isStrict }: RankOptions): Gaps {
  const gaps: Gaps = new Map(items.map((item) => [item, new Map()]));
  for (const [item, own] of gaps) {
    for (const link of item.after.filter((each) => gaps.has(each.item))) {
      own.set(link.item, Math.max(own.get(link.item) ?? 0, isStrict(link) ? 1 : 0));
    }
  }

  const keyOf = (kind: string, namespace = '', name = ''): string => `${kind}/${namespace}/${name}`;
  const byKey = new Map<string, Item>();
  for (const item of items) {
    const { namespace, name } = item.manifest.metadata;
    byKey.set(keyOf(groupKind(item.manifest), namespace, name), item);
  }
  for (const [item, own] of gaps) {
    for (const { kind, namespace, name } of prerequisitesOf(item.manifest)) {
      const named = byKey.get(keyOf(kind, namespace, name));
      if (named && !own.has(named) && !follows(gaps, named, item)) own.set(named, 0);
    }
  }
  return gaps;
}

/** The round of each item. A fixed rank is kept even where it breaks a link, which the caller must check. */
export function ranksOf(items: readonly Item[], options: RankOptions): Map<Item, number> {
  const { fixedRankOf = () => undefined } = options;
  const gaps = gapsAmong(items, options);
  const sorted = order(new Map([...gaps].map(([item, own]) => [item, [...own.keys()]])));
  const ranks = new Map<Item, number>();
  const rankOf = (item: Item): number => ranks.get(item) ?? 0;

  for (const item of sorted) {
    const earliest = [...(gaps.get(item) ?? [])].map(([earlier, gap]) => rankOf(earlier) + gap);
    ranks.set(item, fixedRankOf(item) ?? Math.max(0, ...earliest));
  }

  // Backwards, each item learns the latest round that those after it allow.
  const latest = new Map<Item, number>();
  for (const item of sorted.toReversed()) {
    const limit = latest.get(item);
    if (limit !== undefined && fixedRankOf(item) === undefined) {
      const isClaim = isKind(item.manifest, 'PersistentVolumeClaim');
      ranks.set(item, isClaim ? limit : Math.min(rankOf(item), limit));
    }
    for (const [earlier, gap] of gaps.get(item) ?? []) {
      latest.set(earlier, Math.min(latest.get(earlier) ?? Number.POSITIVE_INFINITY, rankOf(item) - gap));
    }
  }
  return ranks;
}
