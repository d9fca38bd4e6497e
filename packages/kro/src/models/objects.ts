// The functions of `Object` and `Reflect`, on objects whose keys depend on the spec.
import { $trivet, trusted } from '@trivet/compiler/runtime';
import { type Expr, list, markNew, pending } from '@trivet/tracking';
import { op, opHere } from '../expr/operations.js';
import { iterate } from '../symbolic/iterate.js';
import type { Machine } from '../symbolic/machine.js';
import { newList } from '../values/contents.js';
import { current } from '../values/materialise.js';
import { hasKnownItems, segmentsOf } from '../values/segments.js';
import { take } from '../values/snapshot.js';
import { viewOf } from '../values/views.js';
import { isIndex } from './fields.js';

export type Listed = 'keys' | 'values' | 'entries';

const select = <Value>(what: Listed, key: Value, value: Value, pair: (both: Value[]) => Value): Value =>
  what === 'keys' ? key : what === 'values' ? value : pair([key, value]);

/** JavaScript lists the keys that look like positions first, by number. */
function byListing(a: { key: string }, b: { key: string }): number {
  const rank = ({ key }: { key: string }): number => (isIndex(key) ? Number(key) : Number.MAX_SAFE_INTEGER);
  return rank(a) - rank(b);
}

/** `Object.keys`, `values` or `entries`. The keys of a map from the spec are sorted on every back end. */
export function listing(machine: Machine, what: Listed, object: unknown): unknown {
  const { facts } = machine;
  if (segmentsOf(object, facts)) {
    const entry = (item: unknown, position: unknown): unknown => select<unknown>(what, `${position}`, item, markNew);
    return $trivet.method(object, 'map', 'map')(trusted(entry));
  }
  const view = viewOf(object, facts);
  if (view) {
    const itemOf = (key: string, when: Expr): unknown =>
      select<unknown>(what, key, current(view.values.get(key), facts.given(when)), markNew);
    return newList(view.order.toSorted(byListing).map(({ key, when }) => ({ when, item: itemOf(key, when) })));
  }
  const source = machine.operand(object);
  const keys = opHere('Object.keys', source);
  if (what === 'keys') return machine.result(keys);
  const { variable, value } = machine.loops.over(keys, (key) =>
    pending(select(what, take(key), op('entry', source, take(key)), list)),
  );
  return machine.result({ kind: 'collect', variable, list: keys, value });
}

export function fromEntries(machine: Machine, entries: unknown): unknown {
  const segments = segmentsOf(entries, machine.facts);
  const object = markNew({});
  const add = (pair: unknown): void => {
    $trivet.slot(object, $trivet.get(pair, 0)).value = $trivet.get(pair, 1);
  };
  // Each run of the list is a loop of its own, so that a later one may repeat a key of an earlier one.
  if (segments && !hasKnownItems(segments)) for (const segment of segments) iterate(machine, newList([segment]), add);
  else iterate(machine, entries, add);
  return object;
}
