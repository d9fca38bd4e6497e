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
  const functions = {
    parseInt,
    parseFloat,
    isNaN,
    isFinite,
    encodeURI,
    encodeURIComponent,
    decodeURI,
    decodeURIComponent,
    atob,
    btoa,
    structuredClone,
  };
  const classes = {
    Object,
    Function,
    Array,
    String,
    Number,
    Boolean,
    BigInt,
    RegExp,
    Date,
    Map,
    Set,
    URL,
    URLSearchParams,
    Buffer,
  };
  add('', functions);
  add('', classes);
  for (const [name, holder] of Object.entries({ ...classes, Math, JSON, Reflect })) {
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
const ASKS = new Set(set('Array#', 'filter find findIndex findLast findLastIndex some every'));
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

function needsHost(name: string, receiver: unknown, args: readonly unknown[]): boolean {
  if (STORES.has(name)) return args.some(isSpread);
  if (name === 'Map#set') return hides(args[0]);
  if (name === 'Set' || name === 'Map') {
    const [items] = args;
    return hides(items) || (Array.isArray(items) && items.some((item) => hides(name === 'Map' ? item?.[0] : item)));
  }
  const comparesItself = name.toLowerCase().endsWith('sort') || name.endsWith('Sorted') ? args[0] === undefined : true;
  return (
    args.some(hides) ||
    (READS_ITEMS.has(name) &&
      comparesItself &&
      Array.isArray(receiver) &&
      receiver.some(name === 'Array#flat' ? isPending : hides))
  );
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

  const [callback, ...rest] = args;
  const takesCallback =
    currentRun() && typeof callback === 'function' && (ASKS.has(name) || /^Array#(?:map|flatMap)$/.test(name));
  if (!takesCallback)
    return MAKES.has(name) ? markNew(Reflect.apply(fn, receiver, args)) : Reflect.apply(fn, receiver, args);

  const visit = (...values: unknown[]): unknown => invoke(callback as Fn, rest[0], values);
  if (name === 'Array#flatMap' && Array.isArray(receiver) && currentRun()?.host) {
    return invoke(
      Array.prototype.concat,
      [],
      receiver.map(visit).filter(() => true),
    );
  }
  const result = Reflect.apply(fn, receiver, [
    ASKS.has(name) ? (...values: unknown[]) => test(visit(...values)) : visit,
  ]);
  return MAKES.has(name) ? markNew(result) : result;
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
