import { access, type Expr, isPending, isPlainObject, pending, rebind, refuse, same, toExpr } from '@trivet/tracking';

const FORWARDER = new Proxy(
  {},
  { get: (_, key, self) => (typeof key === 'symbol' || key === 'then' ? undefined : access(toExpr(self), key)) },
);

/** Thrown to start the whole trace again, now that one more condition is known to need a fork. */
class Restart extends Error {}

/**
 * An expression holds a copy of a plain object, while JavaScript would hold the object itself. That shows only if the
 * object is changed afterwards. This keeps track of such copies, and of the conditions that must fork to avoid them.
 */
export class Snapshots {
  private readonly copied = new WeakMap<object, Expr | null>();
  private readonly owned = new WeakSet<object>();
  isStale = false;

  constructor(private readonly forced: Expr[]) {}

  mustFork(test: Expr): boolean {
    return this.forced.some((other) => same(other, test));
  }

  /** `value` as an expression. `test` is the condition whose branch it is, if any. */
  take(value: unknown, test?: Expr): Expr {
    const expr = toExpr(value);
    const mark = (each: unknown): void => {
      if (!Array.isArray(each) && !isPlainObject(each) && !this.owned.has(each as object)) return;
      this.copied.set(each as object, test ?? null);
      if (!isPending(each)) Object.values(each as object).forEach(mark);
    };
    mark(value);
    return expr;
  }

  /** A Pending for a list or an object that the user's code has just made, and so may change. */
  own(expr: Expr): unknown {
    const proxy = pending(expr) as object;
    this.owned.add(proxy);
    return proxy;
  }

  willChange(target: object): void {
    if (this.copied.has(target)) this.fork(this.copied.get(target));
  }

  /** Makes the list or object `target` stand for `change` of what it was. */
  change(target: object, change: (before: Expr) => Expr): void {
    const before = toExpr(target);
    this.willChange(target);
    if (isPending(target) && !this.owned.has(target))
      this.fork(before.kind === 'conditional' ? before.test : undefined);
    this.owned.add(target);
    if (isPlainObject(target) && !isPending(target)) {
      // Reading a field by its name is not lifted, so the object itself must pass such reads on.
      for (const key of Object.keys(target)) delete target[key];
      Object.setPrototypeOf(target, FORWARDER);
    }
    rebind(target, change(before));
  }

  private fork(test: Expr | null | undefined): never {
    if (!test || this.mustFork(test)) {
      const problem =
        'This changes a list or an object that comes from the spec, or that is already part of one that does.';
      refuse('untraceable', problem, 'Make a new one instead: { ...object, key: value } or [...list, item].');
    }
    this.forced.push(test);
    this.isStale = true;
    throw new Restart();
  }
}
