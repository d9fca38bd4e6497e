import { currentRun, isPending, isSpread, markNew, misuse, toExpr } from '@trivet/tracking';
import { handleId, host, isOpaque, test, willChange } from './opaque.js';

export type Fn = (...args: never[]) => unknown;

let names: Map<unknown, string> | undefined;

/** JavaScript's own functions by identity, so that an alias or a minifier hides none. */
function catalogue(): Map<unknown, string> {
  const found = new Map<unknown, string>();
  const add = (prefix: string, holder: object | undefined): void => {
    for (const [key, { value }] of Object.entries(Object.getOwnPropertyDescriptors(holder ?? {}))) {
      if (typeof value === 'function' && key !== 'constructor' && !found.has(value)) found.set(value, prefix + key);
    }
  };
  const numbers = { parseInt, parseFloat, isNaN, isFinite, Number, BigInt };
  const texts = { encodeURI, encodeURIComponent, decodeURI, decodeURIComponent, atob, btoa };
  const classes = { Object, Function, Array, String, Boolean, RegExp, Date, Map, Set, URL, URLSearchParams, Buffer };
  add('', { ...numbers, ...texts, ...classes, structuredClone });
  for (const [name, holder] of Object.entries({ ...classes, Number, BigInt, Math, JSON, Reflect })) {
    add(`${name}.`, holder);
    add(`${name}#`, Reflect.get(holder, 'prototype'));
  }
  return found;
}

export function builtinName(fn: unknown): string | undefined {
  names ??= catalogue();
  return names.get(fn);
}

const set = (prefix: string, keys: string): string[] => keys.split(' ').map((key) => prefix + key);

/** They store their arguments without looking at them. */
const STORES = new Set([
  ...set('Array#', 'push unshift splice toSpliced fill with reduce reduceRight'),
  'Array.of',
  'String#concat',
  'Function#bind',
]);
const CHANGES_RECEIVER = new Set([
  ...set('Array#', 'push pop shift unshift splice sort reverse fill copyWithin'),
  ...set('Map#', 'set delete clear'),
  ...set('Set#', 'add delete clear'),
]);
const CHANGES_ARGUMENT = new Set([
  ...set('Object.', 'assign defineProperty defineProperties'),
  ...set('Reflect.', 'set deleteProperty'),
]);
/** They look at the items of the list that they are called on. */
const READS_ITEMS = new Set(set('Array#', 'join includes indexOf lastIndexOf sort toSorted flat'));
/** They take the result of their callback for a condition. */
const ASKS = new Set(set('Array#', 'filter find findIndex findLast findLastIndex some every'));
/** They return a new list or object, which code behind a fence may change. */
const MAKES = new Set([
  ...set('Array#', 'map filter slice concat flat flatMap toSorted toReversed toSpliced with'),
  ...set('Object.', 'keys values entries fromEntries'),
  'String#split',
  'Array.from',
  'JSON.parse',
  'structuredClone',
]);

/** A handle is an object like any other to a function that only stores or compares it. */
const hides = (value: unknown): boolean => isSpread(value) || (isOpaque(value) && handleId(value) === undefined);

/** Whether a built-in function would look at a stand-in, and so give a wrong answer. */
function needsHost(name: string, receiver: unknown, args: readonly unknown[]): boolean {
  if (STORES.has(name)) return args.some(isSpread);
  if (name === 'Map#set') return hides(args[0]);
  if (name === 'Set' || name === 'Map') {
    const [items] = args;
    return hides(items) || (Array.isArray(items) && items.some((item) => hides(name === 'Map' ? item?.[0] : item)));
  }
  if (args.some(hides)) return true;
  if (!READS_ITEMS.has(name) || !Array.isArray(receiver)) return false;
  // A comparing function is lifted code, and looks after itself.
  if ((name === 'Array#sort' || name === 'Array#toSorted') && args[0] !== undefined) return false;
  return receiver.some(name === 'Array#flat' ? isPending : hides);
}

/** Calls `fn`, which lifted code was about to call. */
export function invoke(fn: Fn, receiver: unknown, args: readonly unknown[]): unknown {
  const name = builtinName(fn);
  if (name === undefined) {
    const spread = args.find(isSpread);
    return spread ? misuse(toExpr(spread.spread), 'spread into a call', 'compute') : Reflect.apply(fn, receiver, args);
  }
  if (name === 'Function#call') return invoke(receiver as Fn, args[0], args.slice(1));
  if (name === 'Function#apply' && Array.isArray(args[1]) && !isPending(args[1]))
    return invoke(receiver as Fn, args[0], args[1]);
  if (name === 'Array#push' && host().gather(receiver as object, args, true)) return undefined;
  if (CHANGES_RECEIVER.has(name)) willChange(receiver);
  if (CHANGES_ARGUMENT.has(name)) willChange(args[0]);
  if (isOpaque(receiver)) return host().method(receiver, name.replace(/.*#/, ''), args);
  if (needsHost(name, receiver, args)) return host().builtin(name, fn, receiver, args);

  const takesCallback = ASKS.has(name) || name === 'Array#map' || name === 'Array#flatMap';
  const isWatched = takesCallback && typeof args[0] === 'function' && currentRun();
  const result = isWatched ? withCallback(name, fn, receiver, args) : Reflect.apply(fn, receiver, args);
  return MAKES.has(name) ? markNew(result) : result;
}

/** A list's method calls its callback natively. That may be a built-in too, or answer with a value that is not known. */
function withCallback(name: string, fn: Fn, receiver: unknown, [callback, self]: readonly unknown[]): unknown {
  const visit = (...values: unknown[]): unknown => invoke(callback as Fn, self, values);
  if (ASKS.has(name)) return Reflect.apply(fn, receiver, [(...values: unknown[]) => test(visit(...values))]);
  if (name === 'Array#map' || !Array.isArray(receiver) || !currentRun()?.host)
    return Reflect.apply(fn, receiver, [visit]);
  // flatMap would take a symbolic list for one item, while the host knows how to concatenate it. filter drops holes.
  const results = receiver.map(visit).filter(() => true);
  return invoke(Array.prototype.concat, [], results);
}

export function construct(Class: unknown, args: readonly unknown[], text: string): unknown {
  if (typeof Class !== 'function') throw new TypeError(`${text} is not a constructor`);
  const name = builtinName(Class);
  if (name !== undefined && needsHost(name, undefined, args))
    return host().builtin(`new ${name}`, Class as Fn, undefined, args);
  // What a constructor assigns to is new, but cannot be marked so before it exists.
  const run = currentRun();
  const fence = run?.fence;
  if (run) run.fence = undefined;
  let made: unknown;
  try {
    made = Reflect.construct(Class, args);
  } finally {
    if (run) run.fence = fence;
  }
  return markNew(made);
}
