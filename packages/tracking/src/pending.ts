import { type Expr, member } from './expr.js';
import { misuse } from './misuse.js';
import { shared } from './run.js';
import { tokenFor } from './tokens.js';
import { describe } from './walk.js';

declare const VALUE: unique symbol;

/** The part of {@link Pending} that names its type. Accept this where the fields do not matter. */
export interface PendingValue<T> {
  readonly [VALUE]: { readonly type: T; readonly hint: 'A Pending is not a plain value: use derive, orElse or when' };
}

type Fields<T> = [T] extends [readonly (infer Item)[]]
  ? { readonly [index: number]: Pending<Item>; readonly length: Pending<number> }
  : [T] extends [object]
    ? { readonly [Key in keyof T]-?: Pending<Exclude<T[Key], undefined>> }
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

/** The expression that `value` stands for, if it is a Pending. */
export const exprOf = (value: unknown): Expr | undefined => shared.exprs.get(value as object);

export const isPending = (value: unknown): value is PendingValue<unknown> => shared.exprs.has(value as object);

/** Makes `target` stand for `expr` from now on. */
export function rebind(target: object, expr: Expr): void {
  shared.exprs.set(target, expr);
}

/** Whether `expr` is a resource that is certainly declared, which may be tested for existence like any object. */
export const isHandle = (expr: Expr): boolean =>
  expr.kind === 'group' ? isHandle(expr.value) : expr.kind === 'read' && expr.path.length === 0;

const INDEX = /^(?:0|[1-9]\d{0,8})$/;

interface Target {
  (): void;
  self?: object;
}

const exprIn = (target: Target): Expr => exprOf(target.self) as Expr;

/** `object[key]`, where `object` is not known. */
export function access(object: Expr, name: string | number): unknown {
  const key = typeof name === 'string' && INDEX.test(name) ? Number(name) : name;
  const result = member(object, key);
  return shared.run?.access ? shared.run.access(object, key, result) : pending(result);
}

const reader: ProxyHandler<Target> = {
  get(target, key) {
    const expr = exprIn(target);
    if (key === Symbol.toPrimitive) {
      return (hint: string) => (hint === 'number' ? misuse(expr, 'used as a number', 'compute') : tokenFor(expr));
    }
    if (key === Symbol.iterator) misuse(expr, 'spread or looped over', 'iterate');
    if (key === 'toJSON') misuse(expr, 'turned into JSON', 'serialise');
    if (key === 'toString') return () => tokenFor(expr);
    // Promises probe for `then`, and a Pending that had one would never settle.
    return typeof key === 'symbol' || key === 'then' ? undefined : access(expr, key);
  },
  apply: (target) => misuse(exprIn(target), 'called', 'compute'),
  has: (target) => misuse(exprIn(target), 'searched for a key', 'compute'),
  ownKeys: (target) => misuse(exprIn(target), 'spread or listed', 'compute'),
  getOwnPropertyDescriptor: (target) => misuse(exprIn(target), 'searched for a key', 'compute'),
  set(target, key, value) {
    const { host } = shared.run ?? {};
    if (!host || !target.self) misuse(exprIn(target), 'assigned to', 'write');
    host.assign(target.self, key, value);
    return true;
  },
  defineProperty: (target) => misuse(exprIn(target), 'assigned to', 'write'),
  deleteProperty: (target) => misuse(exprIn(target), 'assigned to', 'write'),
};

// Node's inspector looks past a proxy at its target, so this is what console.log shows.
const printable = Object.create(Function.prototype, {
  [Symbol.for('nodejs.util.inspect.custom')]: {
    value(this: Target): string {
      return `Pending<${describe(exprOf(this) ?? exprIn(this))}>`;
    },
  },
});

/** The read proxy for `expr`. */
export function pending<T = unknown>(expr: Expr): Pending<T> {
  // The target is a function so that calling a method of a Pending reaches `apply`, and gets a real explanation.
  const target: Target = Object.setPrototypeOf(() => {}, printable);
  const proxy = new Proxy(target, reader);
  target.self = proxy;
  rebind(proxy, expr);
  return proxy as object as Pending<T>;
}
