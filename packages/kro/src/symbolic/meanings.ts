import { BINARY, type BinaryOperator, UNARY } from '@trivet/compiler/runtime';
import { decodeBase64 } from '@trivet/core/kubernetes';
import { valueAt } from '@trivet/tracking';

export type Meaning = (...args: never[]) => unknown;

const first = (value: unknown): unknown => value;

/** The methods of text and of lists that mean the same on a symbolic value, where they are written with a dot. */
const METHODS = [
  ...(['toUpperCase', 'toLowerCase', 'trim', 'startsWith', 'endsWith', 'substring', 'charAt', 'split'] as const),
  ...(['replace', 'replaceAll', 'includes', 'indexOf', 'slice', 'at', 'concat'] as const),
  ...(['map', 'filter', 'find', 'some', 'every', 'join', 'flat', 'toReversed'] as const),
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

  matches: (text: string, pattern: string) => new RegExp(pattern).test(text),
  unbase64: decodeBase64,

  /** Lists joined into one; what is no list counts as a list of itself. */
  concat: (...lists: unknown[]) => lists.flat(),
  spread: (items: Iterable<unknown>) => [...items],
  sorted: (items: string[]) => items.toSorted(),

  get: (object: unknown, key: string) => valueAt(object, [key]),
  /** Like `get`, for a key that is known to be there. */
  entry: (object: unknown, key: string) => valueAt(object, [key]),
  merge: (...parts: object[]) => Object.assign({}, ...parts),
  mergeAll: (parts: object[]) => Object.assign({}, ...parts),
  'Object.keys': Object.keys,
  'Object.fromEntries': Object.fromEntries,

  unfinished: first,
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
  /** The instance's labels or annotations, without those that tools add. */
  own: (map: object | undefined) => map ?? {},
} satisfies Record<string, Meaning>;
