import type { Expr } from './expr.js';

/** `...value` inside a list or a call's arguments, when the value is not plain. */
export interface Spread {
  readonly spread: unknown;
}

/**
 * What lifted code does with an operand that is a Pending or holds a token. It is never asked about plain values.
 * Each method returns a Pending or a plain value, or refuses.
 */
export interface Host {
  /** Which way a statement goes. */
  test(value: unknown): boolean;
  /** An operator, by its spelling; `[]` is a computed field access. */
  operate(operator: string, operands: readonly unknown[]): unknown;
  /** `test ? yes() : no()`. */
  choose(test: unknown, yes: () => unknown, no: () => unknown): unknown;
  /** `value?.rest`. */
  chain(value: unknown, rest: (value: unknown) => unknown): unknown;
  /** A method of a value that is not plain. */
  method(receiver: unknown, key: unknown, args: readonly unknown[]): unknown;
  /** One of JavaScript's own functions, found by identity, under a name such as `Math.max` or `Array#join`. */
  builtin(name: string, fn: (...args: never[]) => unknown, receiver: unknown, args: readonly unknown[]): unknown;
  /** The items that a `for…of` loop runs over. */
  iterate(list: unknown): Iterable<unknown>;
  /** A list literal that holds a {@link Spread}. */
  array(items: readonly unknown[]): unknown;
  /** An object literal, as the objects that it spreads in order. */
  object(parts: readonly unknown[]): unknown;
  /** `target[key] = value`. */
  assign(target: object, key: unknown, value: unknown): void;
  /** @deprecated Lifted code tells the run's `merger` of changes, and never calls this. */
  gather(target: object, added: readonly unknown[], isPush: boolean): boolean;
  /** @deprecated As `gather`. */
  willChange(target: object): void;
  /** What `${value}` stands for. */
  text(expr: Expr): Expr;
  /** Whether `value` is unknown only because this run has no spec: with one, the user's code would see a plain value. */
  isSymbolic(value: unknown): boolean;
  /** Told that `expr` is about to be refused as a misused Pending. A host that knows a better reason refuses first. */
  willRefuse?(expr: Expr, action: string): void;
}

const SPREAD = Symbol.for('trivet.spread');

export const spreadOf = (value: unknown): Spread => ({ spread: value, [SPREAD]: true }) as Spread;

export const isSpread = (value: unknown): value is Spread =>
  typeof value === 'object' && value !== null && Object.hasOwn(value, SPREAD);
