import { type Expr, member } from './expr.js';
import { misuse } from './misuse.js';
import { type Run, shared } from './run.js';
import { tokenFor } from './tokens.js';
import { describe } from './walk.js';

declare const VALUE: unique symbol;

/** The part of {@link Pending} that names its type. Accept this where the fields do not matter. */
export interface PendingValue<T> {
  readonly [VALUE]: { readonly type: T; readonly hint: 'A Pending is not a plain value: use derive, orElse or when' };
}

/** A field without a type stays without one, so that it can be read to any depth. */
type Field<T> = 0 extends 1 & T ? T : Pending<Exclude<T, undefined>>;

type Fields<T> = [T] extends [readonly (infer Item)[]]
  ? { readonly [index: number]: Pending<Item>; readonly length: Pending<number> }
  : [T] extends [object]
    ? { readonly [Key in keyof T]-?: Field<T[Key]> }
    : unknown;

/**
 * A value that is not known while the body runs. Its fields are Pending too.
 * Put it in a manifest or a template string, or hand it to `derive`, `orElse`, `when` or `each`.
 */
export type Pending<T> = PendingValue<T> & Fields<NonNullable<T>>;

/** `T`, where any part may be Pending or left out as `undefined`. */
export type Input<T> =
  | PendingValue<T | undefined>
  | (T extends readonly (infer Item)[]
      ? readonly (Input<Item> | undefined)[]
      : T extends object
        ? { readonly [Key in keyof T]: Input<T[Key]> | (string extends Key ? undefined : never) }
        : T);

/** The plain value that `T` becomes once every Pending in it is known. */
export type Resolved<T> =
  T extends PendingValue<infer Value> ? Value : T extends object ? { -readonly [Key in keyof T]: Resolved<T[Key]> } : T;

const EXPR = Symbol.for('trivet.expr');
const RUN = Symbol.for('trivet.run');

/** A Pending answers these two keys, and any other function has neither. */
type Marked = { readonly [EXPR]?: Expr; readonly [RUN]?: Run };

/**
 * The expression that `value` stands for, if it is a Pending.
 *
 * @example
 * ```ts
 * import { exprOf } from '@trivet/tracking';
 *
 * export const sourceOf = (value: unknown) => {
 *   const expr = exprOf(value);
 *   return expr?.kind === 'read' ? expr.source : undefined;
 * };
 * ```
 */
export const exprOf = (value: unknown): Expr | undefined =>
  typeof value === 'function' ? (value as Marked)[EXPR] : shared.exprs.get(value as object);

/** The run that made a Pending, so that a handle can be asked about after the body has returned. */
export const runOf = (value: unknown): Run | undefined =>
  typeof value === 'function' ? (value as Marked)[RUN] : undefined;

export const isPending = (value: unknown): value is PendingValue<unknown> => exprOf(value) !== undefined;

/** Makes `target` stand for `expr` from now on. */
export function rebind(target: object, expr: Expr): void {
  shared.exprs.set(target, expr);
}

/** Makes a list or an object that was rebound plain again. */
export function unbind(target: object): void {
  shared.exprs.delete(target);
}

/** Whether `expr` is a resource that is certainly declared, which may be tested for existence like any object. */
export const isHandle = (expr: Expr): boolean =>
  expr.kind === 'group' ? isHandle(expr.value) : expr.kind === 'read' && expr.path.length === 0;

const INDEX = /^(?:0|[1-9]\d{0,8})$/;

/** `object[key]`, where `object` is not known. */
export function access(object: Expr, name: string | number): unknown {
  const key = typeof name === 'string' && INDEX.test(name) ? Number(name) : name;
  const result = member(object, key);
  return shared.run?.access ? shared.run.access(object, key, result) : pending(result);
}

// The target is a function so that calling a method of a Pending reaches `apply`, and gets a real explanation.
// Node's inspector looks past a proxy at its target, so this is also what console.log shows.
const target = Object.assign(() => {}, {
  [Symbol.for('nodejs.util.inspect.custom')](this: unknown): string {
    const expr = exprOf(this);
    return expr ? `Pending<${describe(expr)}>` : 'Pending';
  },
});

/** Text gets a token, which carries the Pending along. A number has no room for one. */
function toPrimitive(expr: Expr, hint: unknown): string {
  return hint === 'number' ? misuse(expr, 'used as a number', 'compute') : tokenFor(expr);
}

/** The traps of one Pending. It stands for `initial` until {@link rebind} says otherwise. */
class Reader implements ProxyHandler<object> {
  readonly proxy: object = new Proxy(target, this);
  private readonly run = shared.run;

  constructor(private readonly initial: Expr) {}

  private get expr(): Expr {
    return shared.exprs.get(this.proxy) ?? this.initial;
  }

  get(_: object, key: string | symbol): unknown {
    const { expr } = this;
    if (key === EXPR) return expr;
    if (key === RUN) return this.run;
    if (key === Symbol.toPrimitive || key === 'toString') return (hint: unknown) => toPrimitive(expr, hint);
    if (key === Symbol.iterator) misuse(expr, 'spread or looped over', 'iterate');
    if (key === 'toJSON') misuse(expr, 'turned into JSON', 'serialise');
    // Promises probe for `then`, and a Pending that had one would never settle.
    return typeof key === 'symbol' || key === 'then' ? undefined : access(expr, key);
  }

  set(_: object, key: string | symbol, value: unknown): boolean {
    const { host } = shared.run ?? {};
    if (!host) misuse(this.expr, 'assigned to', 'write');
    host.assign(this.proxy, key, value);
    return true;
  }

  apply(): never {
    return misuse(this.expr, 'called', 'compute');
  }

  has(): never {
    return misuse(this.expr, 'searched for a key', 'compute');
  }

  ownKeys(): never {
    return misuse(this.expr, 'spread or listed', 'compute');
  }

  getOwnPropertyDescriptor(): never {
    return this.has();
  }

  defineProperty(): never {
    return misuse(this.expr, 'assigned to', 'write');
  }

  deleteProperty(): never {
    return this.defineProperty();
  }
}

/**
 * The read proxy for `expr`.
 *
 * @example
 * ```ts
 * import { describe, pending, toExpr } from '@trivet/tracking';
 *
 * const svc = pending<{ spec: { clusterIP: string } }>({ kind: 'read', source: 'svc', path: [] });
 * console.log(describe(toExpr(svc.spec.clusterIP))); // svc.spec.clusterIP
 * ```
 */
export const pending = <T = unknown>(expr: Expr): Pending<T> => new Reader(expr).proxy as Pending<T>;
