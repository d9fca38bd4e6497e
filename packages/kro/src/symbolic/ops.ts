import { BINARY, UNARY } from '@trivet/compiler/runtime';
import { decodeBase64, encodeBase64 } from '@trivet/core/backend';
import { call, type Expr, FALSE, find, here, member, TRUE, valueAt } from '@trivet/tracking';

/** The instance, whose `spec` and `metadata` are not known while the definition is emitted. */
export const INSTANCE: Expr = { kind: 'variable', name: 'instance' };
export const SPEC = member(INSTANCE, 'spec');

/** Variables with this prefix stand for plain values. Those of core's `each` stand for Pending ones. */
export const PLAIN = 'plain ';

type Fn = (...args: never[]) => unknown;
const first = (value: unknown): unknown => value;

/** The JavaScript meaning of each operation that is neither an operator, a method nor a built-in function. */
const MEANINGS = {
  nullish: (value: unknown) => value === undefined || value === null,
  negate: UNARY['-'] as Fn,
  get: (object: unknown, key: string) => valueAt(object, [key]),
  /** Like `get`, for a key that is known to be there. */
  entry: (object: unknown, key: string) => valueAt(object, [key]),
  String,
  Boolean,
  /** Lists joined into one; what is no list counts as a list of itself. */
  concat: (...lists: unknown[]) => lists.flat(),
  spread: (items: Iterable<unknown>) => [...items],
  merge: (...parts: object[]) => Object.assign({}, ...parts),
  mergeAll: (parts: object[]) => Object.assign({}, ...parts),
  unfinished: first,
  /** An input of a derive function: it waits like any read, and is plain from there on. */
  known: first,
  /** The result of a derive function, followed by the inputs that it waits for. */
  derived: first,
  /** The value, provided that it passes the check. */
  checked(value: unknown, passes: unknown): unknown {
    if (!passes) throw new Error('an argument does not fit its schema');
    return value;
  },
  /** The instance's labels or annotations, without those that tools add. */
  own: (map: object | undefined) => map ?? {},
  sorted: (list: string[]) => list.toSorted(),
  sum: (list: number[]) => list.reduce((total, item) => total + item, 0),
  matches: (text: string, pattern: string) => new RegExp(pattern).test(text),
  base64: encodeBase64,
  unbase64: decodeBase64,
} satisfies Record<string, Fn>;

const meanings = new Map<string, Fn>(Object.entries({ ...UNARY, ...BINARY, ...MEANINGS }));

/** One function for each name, so that equal calls compare equal. */
function meaningOf(name: string): Fn {
  const known = meanings.get(name);
  if (known) return known;
  const method = (receiver: Record<string, Fn>, ...args: never[]): unknown => (receiver[name.slice(1)] as Fn)(...args);
  meanings.set(name, method);
  return method;
}

/** An operation by name: an operator, a method such as `.trim`, or one of the meanings above. */
export const op = (name: string, ...args: Expr[]): Expr => call(name, meaningOf(name), args);

/** The same, remembering the user's line in case it cannot be printed. */
export const opHere = (name: string, ...args: Expr[]): Expr => call(name, meaningOf(name), args, here());

export const argsOf = (expr: Expr, name: string): readonly Expr[] | undefined =>
  expr.kind === 'call' && expr.name === name ? expr.args : undefined;

export const isTrue = (expr: Expr): boolean => expr.kind === 'literal' && expr.value === true;
export const isFalse = (expr: Expr): boolean => expr.kind === 'literal' && expr.value === false;
export const bool = (value: unknown): Expr => (value ? TRUE : FALSE);

export const not = (test: Expr): Expr => (test.kind === 'literal' ? bool(!test.value) : op('!', test));
export const and = (a: Expr, b: Expr): Expr =>
  isTrue(a) ? b : isTrue(b) || isFalse(a) ? a : { kind: 'conditional', test: a, yes: b, no: FALSE };
export const or = (a: Expr, b: Expr): Expr =>
  isFalse(a) ? b : isFalse(b) || isTrue(a) ? a : { kind: 'conditional', test: a, yes: TRUE, no: b };
export const withFallback = (value: Expr, fallback: Expr): Expr => ({
  kind: 'conditional',
  test: op('nullish', value),
  yes: fallback,
  no: value,
});

export const mentions = (expr: Expr, variable: string): boolean =>
  find(expr, (node) => node.kind === 'variable' && node.name === variable) !== undefined;

const TRANSPARENT = new Set(['uniqueName', 'nameStep', 'default', 'items', 'String']);
const PENDING = new Set(['derived', 'secretValue', 'cel']);

/** Whether the user's code sees a plain value here on the other back ends, and so may use any operator on it. */
export function isPlain(expr: Expr): boolean {
  switch (expr.kind) {
    case 'variable':
      return expr === INSTANCE || expr.name.startsWith(PLAIN);
    case 'member':
      return isPlain(expr.object);
    case 'group':
      return isPlain(expr.value);
    case 'conditional':
      return isPlain(expr.test);
    case 'collect':
      return isPlain(expr.list);
    case 'template':
      return expr.parts.every(isPlain);
    case 'call':
      return TRANSPARENT.has(expr.name) ? expr.args.every(isPlain) : !PENDING.has(expr.name);
    default:
      return expr.kind !== 'read' && expr.kind !== 'ready' && expr.kind !== 'orElse';
  }
}

/** Whether no branch of `expr` is Pending either. */
export const isWhollyPlain = (expr: Expr): boolean =>
  isPlain(expr) && (expr.kind !== 'conditional' || (isWhollyPlain(expr.yes) && isWhollyPlain(expr.no)));
