import type { Frame } from '@trivet/core/tracing';
import { code, identifier, joined } from '../cel/code.js';
import { asList, copied, itemName, itemOf } from '../cel/lists.js';
import type { Printer } from '../cel/printer.js';
import { and, atom, type Cel, dyn, method, or, TRUE, ternary } from '../cel/syntax.js';
import { listOf, UNKNOWN } from '../cel/types.js';
import { DELETING, isLive } from './deletion.js';
import { isLoop } from './layout.js';

/** kro's one iterator for a declaration, and the printer that sees the loops' items through it. */
export interface Collection {
  readonly iterator: string;
  readonly list: Cel;
  readonly printer: Printer;
}

const EMPTY = atom('[]', listOf(UNKNOWN));

/** Whether the conditions that `frames` start with hold, the printer inside them, and the frames after them. */
export function guardOf(
  printer: Printer,
  frames: readonly Frame[],
  isForList = true,
): { test: Cel; inner: Printer; rest: readonly Frame[] } {
  let [test, inner, index] = [TRUE, printer, 0];
  for (let frame = frames[0]; frame?.kind === 'when'; frame = frames[++index]) {
    const truth = inner.truth(frame.test);
    // While it deletes, kro looks only for the objects in the list, and a live value may have changed or gone.
    test = and(test, isForList && isLive(frame.test) ? or(DELETING, truth) : truth);
    inner = inner.given(frame.test);
  }
  return { test, inner, rest: frames.slice(index) };
}

/** The rows of nested loops, each a map from the loops' names to their items. */
function rows(
  printer: Printer,
  [frame, ...frames]: readonly Frame[],
  items: readonly (readonly [string, Cel])[],
): { list: Cel; items: readonly (readonly [string, Cel])[] } {
  if (frame?.kind !== 'each') throw new Error('A collection starts with a loop.');
  const source = asList(printer, frame.list);
  const item = itemOf(printer, frame.list, source);
  const { test, inner, rest } = guardOf(printer.bind(frame.variable, item), frames);
  const all = [...items, [frame.variable, item] as const];
  const filter = test === TRUE ? [] : [test];
  if (rest.length === 0) {
    const entries = all.map(([, each]) => joined([`"${each.text}": `, dyn({ ...each, isDyn: false })]));
    const row = code`{${joined(entries, ', ')}}`;
    return { list: method(source, 'map', listOf(UNKNOWN), item, ...filter, row), items: all };
  }
  const below = rows(inner, rest, all);
  return {
    ...below,
    list: method(method(source, 'map', listOf(UNKNOWN), item, ...filter, below.list), 'flatten', listOf(UNKNOWN)),
  };
}

/** `frames`, which start with a loop, as one list. `guard` empties it. */
export function collectionOf(printer: Printer, frames: readonly Frame[], guard: Cel): Collection {
  const [first, ...others] = frames.filter(isLoop);
  if (!first) throw new Error('A collection has a loop.');
  let list: Cel;
  let inner = printer;
  const iterator = printer.fresh(others.length > 0 ? 'row' : itemName(first.list).replace(/^e$/, 'entry'));
  if (others.length === 0) {
    const source = asList(printer, first.list);
    const item = itemOf(
      printer,
      first.list,
      source,
      printer.bind('', atom(iterator, UNKNOWN)).fresh(iterator.charAt(0)),
    );
    const { test } = guardOf(printer.bind(first.variable, item), frames.slice(1));
    list =
      test !== TRUE
        ? method(source, 'filter', source.type, item, test)
        : source.isDyn
          ? copied(printer, source)
          : source;
    inner = printer.bind(first.variable, { ...item, ...identifier(iterator), isRaw: true });
  } else {
    const nested = rows(printer.bind('', atom(iterator, UNKNOWN)), frames, []);
    list = nested.list;
    for (const [variable, item] of nested.items)
      inner = inner.bind(
        variable,
        { ...item, ...code`${identifier(iterator)}.${item.text}`, isDyn: true, isRaw: true },
        iterator,
      );
  }
  for (const frame of frames) if (frame.kind === 'when') inner = inner.given(frame.test);
  return { iterator, list: ternary(guard, list, EMPTY), printer: inner };
}
