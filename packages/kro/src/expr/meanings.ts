import { type BinaryToTextEncoding, createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { BINARY, type BinaryOperator, UNARY } from '@trivet/compiler/runtime';
import { decodeBase64 } from '@trivet/core/kubernetes';
import { valueAt } from '@trivet/tracking';

export type Meaning = (...args: never[]) => unknown;

/** An error that kro reports on the instance too. */
export class LoudFailure extends Error {}

const first = (value: unknown): unknown => value;

/** The methods of text and of lists that mean the same on a symbolic value, where they are written with a dot. */
const METHODS = [
  ...(['toUpperCase', 'toLowerCase', 'trim', 'startsWith', 'endsWith', 'substring', 'charAt', 'split'] as const),
  ...(['replace', 'replaceAll', 'includes', 'indexOf', 'lastIndexOf', 'slice', 'at', 'concat'] as const),
  ...(['filter', 'find', 'some', 'every', 'join', 'flat', 'toReversed'] as const),
];

export type MethodName = (typeof METHODS)[number];

export const isMethodName = (name: string): name is MethodName => METHODS.includes(name as MethodName);

function meaningOfMethod(name: MethodName): Meaning {
  return (receiver: Record<MethodName, Meaning>, ...args: never[]) => receiver[name](...args);
}

const methods = Object.fromEntries(METHODS.map((name) => [`.${name}`, meaningOfMethod(name)]));

/** What each of kro's operations does in JavaScript. The evaluator runs these, and `cel/calls.ts` translates them. */
export const MEANINGS = {
  ...(BINARY as Record<BinaryOperator, Meaning>),
  ...(methods as Record<`.${MethodName}`, Meaning>),
  '!': UNARY['!'] as Meaning,
  negate: UNARY['-'] as Meaning,
  typeof: UNARY.typeof as Meaning,
  nullish: (value: unknown) => value === undefined || value === null,
  isNull: (value: unknown) => value === null,
  isUndefined: (value: unknown) => value === undefined,
  String,
  Boolean,
  Number,
  'Array.isArray': Array.isArray,

  'Math.floor': Math.floor,
  'Math.ceil': Math.ceil,
  'Math.round': Math.round,
  'Math.trunc': Math.trunc,
  'Math.abs': Math.abs,
  'Math.min': (items: number[]) => Math.min(...items),
  'Math.max': (items: number[]) => Math.max(...items),
  sum: (items: number[]) => items.reduce((total, item) => total + item, 0),

  parseInt: (text: string, radix?: number) => Number.parseInt(text, radix),
  parseFloat: Number.parseFloat,

  matches: (text: string, pattern: string, flags?: string) => new RegExp(pattern, flags).test(text),
  replaceMatches: (text: string, pattern: string, flags: string, by: string) =>
    text.replace(new RegExp(pattern, flags), () => by),
  encodeURIComponent,
  hash: (algorithm: string, text: string, encoding: BinaryToTextEncoding) =>
    createHash(algorithm).update(text).digest(encoding),
  /** One value in a JSON text. It is right only inside `jsonText`. */
  jsonValue: (value: unknown) => JSON.stringify(value),
  jsonText: first,
  urlPart: (text: string, part: keyof URL) => new URL(text)[part],
  unbase64: decodeBase64,

  /** Lists joined into one; what is no list counts as a list of itself. */
  concat: (...lists: unknown[]) => lists.flat(),
  spread: (items: Iterable<unknown>) => [...items],
  /** The whole numbers from 0 to just below `count`. */
  range: (count: number) => Array.from({ length: count }, (_, index) => index),
  distinct: (items: unknown[]) => [...new Set(items)],
  sorted: (items: string[]) => items.toSorted(),

  get: (object: unknown, key: string) => valueAt(object, [key]),
  /** Like `get`, for a key that is known to be there. */
  entry: (object: unknown, key: string) => valueAt(object, [key]),
  merge: (...parts: object[]) => Object.assign({}, ...parts),
  mergeAll: (parts: object[]) => Object.assign({}, ...parts),
  omit: (object: object, keys: string[]) =>
    Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key))),
  'Object.keys': Object.keys,
  keyCount: (map: object) => Object.keys(map).length,

  /** What a variable holds after a loop that kro cannot follow. It is refused if anything uses it. */
  unfinished: first,
  /** A large expression, as one node. */
  named: first,
  /** A field that the spec's own schema requires, though kro's schema cannot. */
  required: first,
  /** A field of the spec under each of its names, and then perhaps its default. It is the first that is there. */
  renamed: (...values: unknown[]) => values.find((value) => value !== undefined),
  sameContent: (a: unknown, b: unknown) => isDeepStrictEqual(a, b),
  /** The value, provided that it passes a check. Otherwise kro fails, with the message. */
  only(value: unknown, passes: unknown, message: string): unknown {
    if (!passes) throw new LoudFailure(message);
    return value;
  },
  /** An item that the code takes to be there. Otherwise kro fails, as JavaScript does. */
  present(value: unknown, message: string): unknown {
    if (value === undefined || value === null) throw new LoudFailure(message);
    return value;
  },
  /** An input of a derive function: it waits like any read, and is symbolic from there on. */
  known: first,
  /** The result of a derive function, followed by the inputs that it waits for. */
  derived: first,
  /** The value, provided that it passes the check. */
  checked(value: unknown, passes: unknown): unknown {
    if (!passes) throw new Error('an argument does not fit its schema');
    return value;
  },
  /** A field of an object whose readiness is judged, with the value, and so the type, to assume without it. */
  assumed: (value: unknown, fallback: unknown) => value ?? fallback,
  /** The rest of what readiness rules need. Any operator may have written the status, so these take any value. */
  among: (value: unknown, values: unknown[]) => values.includes(value),
  constants: first,
  count: Number,
  statusHas: (object: unknown, key: string) => valueAt(object, ['status', key]) !== undefined,
  statusText(object: unknown, key: string): string {
    const value = valueAt(object, ['status', key]);
    return typeof value === 'string' ? value : JSON.stringify(value);
  },
  says: (text: string, pattern: string) => new RegExp(pattern, 'i').test(text),
  /** The instance's labels or annotations, without those that tools add. */
  own: (map: object | undefined) => map ?? {},
} satisfies Record<string, Meaning>;
