import type { Expr } from './expr.js';

/** A variable or a private field, which lifted code can reach only through two functions. */
export interface Binding {
  readonly name: string;
  /** When it was made, by the run's clock. */
  readonly birth: number;
  read(): unknown;
  write(value: unknown): void;
}

/** A call that lifted code is about to make. */
export interface Invocation {
  /** What the source calls the function. */
  readonly name: string;
  readonly receiver: unknown;
  readonly args: readonly unknown[];
  /** Makes the call, with these arguments or others. */
  call(args: readonly unknown[]): unknown;
}

/** The head of `for (let i = start; i < bound(); i += step)`. */
export interface Counting {
  readonly start: unknown;
  readonly operator: '<' | '<=';
  readonly step: number;
  bound(): unknown;
}

/** One turn of a loop. It returns something only if it leaves the loop. */
export type Turn = (item: unknown) => unknown;

/**
 * The part of a host that lets statements branch on values that are not known. It runs a piece of code once for each
 * way through it, takes back what each run changed, and then sets everything to a value that stands for all of them.
 * So lifted code must tell it of every change beforehand.
 */
export interface Merger {
  /** How many `try` blocks the running code is in. */
  tries: number;
  /** Runs `code` on every path through it, and gives one value for what it returned. */
  join(code: () => unknown): unknown;
  /** The same for a statement. Its result says how it was left, and is plain: the path forks for each way. */
  block(code: () => unknown): unknown;
  /** `for…of` over a list that is not plain. Gives what the turn returned that left the loop. */
  repeat(list: unknown, turn: Turn): unknown;
  /** The same for a counting loop. */
  count(counting: Counting, turn: Turn): unknown;
  willAssign(binding: Binding): void;
  /** Told that the one field `key` of `target` is about to change, or anything in it. */
  willChange(target: object, key?: PropertyKey): void;
  /** Told of a change that cannot be seen or taken back, such as the step of an iterator. */
  willChangeUnseen(target: object): void;
  /** Whether `object` looks plain, though the spec decides which keys it has. */
  hides(object: unknown): boolean;
  /** `delete target[key]`, for an object that is not plain. */
  remove(target: unknown, key: unknown): void;
  /** A new object with the fields of one that is not plain, but for `taken`. */
  rest(object: unknown, taken: readonly PropertyKey[]): unknown;
  /** A call with unknown values, of Trivet's own API, of a lifted package, or of code that is not lifted. */
  call(callee: 'own' | 'package' | 'foreign', invocation: Invocation): unknown;
  /** What a Pending, or an object that it `hides`, stands for just now. `expr` is what `toExpr` alone makes of it. */
  snapshot(value: unknown, expr: Expr): Expr;
}
