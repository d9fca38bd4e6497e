// JavaScript's own functions, and what each does with its arguments. One that is on no list here is taken to look at
// all of them, to any depth, which is the safe assumption.
import { createHash, Hash } from 'node:crypto';
import { types } from 'node:util';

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
  const collections = { Object, Function, Array, Map, Set, WeakMap, WeakSet };
  const classes = { ...collections, String, Boolean, RegExp, Date, URL, URLSearchParams, Buffer, Hash };
  const errors = { Error, TypeError, RangeError, SyntaxError };
  const { hash } = process.getBuiltinModule('node:crypto');
  add('', { ...numbers, ...texts, ...classes, ...errors, structuredClone, createHash, hash });
  add('console.', console);
  add('types.', types);
  add('types.', { isBuffer: Buffer.isBuffer, isView: ArrayBuffer.isView });
  for (const [name, holder] of Object.entries({ ...classes, Error, Number, BigInt, Math, JSON, Reflect })) {
    add(`${name}.`, holder);
    add(`${name}#`, Reflect.get(holder, 'prototype'));
  }
  return found;
}

export function builtinName(fn: unknown): string | undefined {
  names ??= catalogue();
  return names.get(fn);
}

const all = (prefix: string, keys: string): string[] => keys.split(' ').map((key) => prefix + key);

/** From which argument on they only store or pass on what they are given. */
export const STORES_FROM: ReadonlyMap<string, number> = new Map([
  ...[...all('Array#', 'push unshift'), ...all('', 'Error TypeError RangeError SyntaxError')].map(
    (name) => [name, 0] as const,
  ),
  ...['Array.of', 'String#concat', 'String.raw', 'Function#bind'].map((name) => [name, 0] as const),
  ...[...all('Array#', 'reduce reduceRight with'), 'Map#set', 'WeakMap#set'].map((name) => [name, 1] as const),
  ...all('Array#', 'splice toSpliced').map((name) => [name, 2] as const),
]);

/** They look at their arguments and their receiver, but not at what those hold. */
export const isShallow = (name: string): boolean =>
  /^(?:Array|Object|Reflect|Function|types|(?:Weak)?(?:Map|Set))(?:[.#]|$)|^(?:Boolean|Error\.captureStackTrace)$/.test(
    name,
  ) && !/^Array#(?:join|toString|toLocaleString)$/.test(name);

/** They look at the items of the list that they are called on. */
export const READS_ITEMS = new Set(all('Array#', 'includes indexOf lastIndexOf sort toSorted flat'));

/** They change the items of their receiver. */
export const CHANGES_ITEMS = new Set(all('Array#', 'pop shift unshift splice sort reverse fill copyWithin'));

/** They change the fields of their first argument. */
export const CHANGES_FIELDS = new Set(['Object.assign', 'Reflect.set', 'Reflect.deleteProperty']);

/** They change their first argument in a way that its fields do not show. */
export const CHANGES_UNSEEN = new Set([
  ...all('Object.', 'defineProperty defineProperties setPrototypeOf'),
  ...all('Reflect.', 'defineProperty setPrototypeOf'),
]);

/** Whether a method may change something in its receiver that no field shows. */
export function changesReceiver(name: string, receiver: unknown): boolean {
  if (receiver instanceof RegExp) return receiver.global || receiver.sticky;
  return /^(?:(?:Weak)?(?:Map|Set)#(?:set|add|delete|clear)|URLSearchParams#(?:set|append|delete|sort)|Date#set.*|Hash#.*|Buffer#(?:write|fill|swap).*)$/.test(
    name,
  );
}

/** They take the result of their callback for a condition. */
export const ASKS = new Set(all('Array#', 'filter find findIndex findLast findLastIndex some every'));

/** Which of their arguments is a function that they call. */
export const CALLBACK_AT: ReadonlyMap<string, number> = new Map([
  ...[...ASKS, ...all('Array#', 'map flatMap forEach reduce reduceRight sort toSorted')].map(
    (name) => [name, 0] as const,
  ),
  ...['Map#forEach', 'Set#forEach'].map((name) => [name, 0] as const),
  ...['Array.from', 'Object.groupBy', 'Map.groupBy', 'String#replace', 'String#replaceAll'].map(
    (name) => [name, 1] as const,
  ),
]);

/** They may return something that was there before. All others make what they return. */
export const RETURNS_OLD = new Set([
  ...all('Array#', 'at find findLast pop shift reduce reduceRight sort reverse fill copyWithin'),
  ...all(
    'Object.',
    'assign freeze seal preventExtensions defineProperty defineProperties getPrototypeOf setPrototypeOf',
  ),
  ...all('Reflect.', 'get getPrototypeOf'),
  ...['Object', 'Object#valueOf', 'Map#get', 'Map#set', 'WeakMap#get', 'WeakMap#set', 'Set#add', 'WeakSet#add'],
  ...['Hash#update', 'Buffer#fill'],
]);
