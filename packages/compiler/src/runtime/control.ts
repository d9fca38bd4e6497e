// Statements that have moved into callbacks. Without a merger, each is simply called.
import { type Counting, isSpread, refuse, singleton, type Turn } from '@trivet/tracking';
import { consumed, hidesKeys, host, isObject, isOpaque, merger, test } from './opaque.js';
import { binary } from './operands.js';

/** A `return`, `break` or `continue` on its way out of a callback. */
class Exit {
  constructor(
    readonly to: string,
    readonly value: unknown,
  ) {}
}

export const exit = (to: string, value: unknown): unknown => new Exit(to, value);

export function block(code: () => unknown): unknown {
  const merging = merger();
  return merging ? merging.block(code) : code();
}

export function join(code: () => unknown): unknown {
  const merging = merger();
  return merging ? merging.join(code) : code();
}

/** Runs a loop, whose own `break` ends here. */
const loop = (run: () => unknown, ownBreak: string): unknown =>
  block(() => {
    const left = run();
    return left instanceof Exit && left.to === ownBreak ? undefined : left;
  });

function eachItem(list: unknown, turn: Turn): unknown {
  const merging = merger();
  if (merging && isOpaque(list)) return merging.repeat(list, turn);
  for (const item of isOpaque(list) ? host().iterate(list) : consumed(list as Iterable<unknown>)) {
    // A set of unknown items gives them all as one spread.
    const left = isSpread(item) ? eachItem(item.spread, turn) : block(() => turn(item));
    if (left) return left;
    if (merging && isOpaque(list)) {
      refuse(
        'untraceable',
        'The spec decides what this loop adds to the list that it runs over.',
        'Add to another list.',
      );
    }
  }
  return undefined;
}

export const forOf = (list: unknown, turn: Turn, ownBreak: string): unknown =>
  loop(() => eachItem(list, turn), ownBreak);

/** The items of `for…in`. */
export function keys(object: unknown): unknown {
  if (hidesKeys(object)) return host().builtin('for…in', Object.keys, undefined, [object]);
  const walk = function* (): Generator<string> {
    for (const key in object as object) yield key;
  };
  return { [Symbol.iterator]: walk };
}

function eachNumber(counting: Counting, turn: Turn): unknown {
  const { operator, step } = counting;
  for (
    let counter = counting.start;
    ;
    counter = binary('+', counter, typeof counter === 'bigint' ? BigInt(step) : step)
  ) {
    const bound = counting.bound();
    const merging = isOpaque(counter) || isOpaque(bound) ? merger() : undefined;
    if (merging) return merging.count({ ...counting, start: counter }, turn);
    if (!test(binary(operator, counter, bound))) return undefined;
    const left = block(() => turn(counter));
    if (left) return left;
  }
}

export const forCount = (counting: Counting, turn: Turn, ownBreak: string): unknown =>
  loop(() => eachNumber(counting, turn), ownBreak);

export function tries(change: number): void {
  const merging = merger();
  if (merging) merging.tries += change;
}

const thrownOnPurpose = singleton('thrown.v1', () => new WeakSet<object>());

export function thrown(error: unknown): unknown {
  if (isObject(error)) thrownOnPurpose.add(error);
  return error;
}

/** Whether lifted code threw `error` with a `throw` statement, and not by accident. */
export const isThrownOnPurpose = (error: unknown): boolean => !isObject(error) || thrownOnPurpose.has(error);
