import { liftFunction } from '@trivet/compiler/lift';
import { $trivet, refusingHost } from '@trivet/compiler/runtime';
import type { JsonSchema } from '@trivet/core';
import type { SelfExprs, Symbolic, Tracer } from '@trivet/core/tracing';
import {
  checkFence,
  type Expr,
  find,
  fromExpr,
  isSpread,
  mapChildren,
  markNew,
  member,
  pending,
  record,
  spreadOf,
  toExpr,
  toKey,
} from '@trivet/tracking';
import { argument } from './argument.js';
import { builtin, concatenation } from './builtins.js';
import { Control } from './control.js';
import { Explorer } from './explorer.js';
import type { Facts } from './facts.js';
import { isLive, Operators, opaque } from './host-operators.js';
import { method, stringOf } from './methods.js';
import { argsOf, isSymbolic, isWhollySymbolic, not, op, opHere, SYMBOLIC } from './operations.js';
import type { Traced } from './outcome.js';
import { Snapshots } from './snapshots.js';
import { spread } from './spread.js';
import { SymbolicTracer } from './tracer.js';

/** The variable for the live object in a `readyWhen` function. */
export const LIVE = `${SYMBOLIC}live`;

/** The host of a symbolic trace: the operators, and calls, loops and changes of lists and objects. */
export class SymbolicHost extends Operators implements Symbolic {
  readonly tracer: Tracer;
  readonly explorer: Explorer;
  readonly snapshots: Snapshots;
  protected readonly control: Control;

  constructor(self: SelfExprs, facts: Facts, forced: Expr[]) {
    super();
    this.tracer = new SymbolicTracer(self, this, ({ fn, args }) => this.compile(fn, args));
    this.explorer = new Explorer(this.tracer, facts, (declaration) => this.withReadyWhen(declaration));
    this.snapshots = new Snapshots(forced);
    this.control = new Control(this.tracer, this.explorer, this.snapshots);
  }

  private withReadyWhen(declaration: Traced): Traced {
    const custom = declaration.role !== 'extension' && !declaration.readyWhen && declaration.readiness.custom;
    if (!custom) return declaration;
    const live = pending({ kind: 'variable', name: LIVE }) as never;
    return { ...declaration, readyWhen: this.control.pure('A readyWhen function', () => liftFunction(custom)(live)) };
  }

  method(receiver: unknown, key: unknown, args: readonly unknown[]): unknown {
    if (opaque(key)) return $trivet.fn(this.index(receiver, key), 'This')(...args);
    if (isLive(receiver)) return refusingHost.method(receiver, key, args);
    const [name, target] = [String(key), this.operand(receiver)];
    if (name === 'push' || name === 'unshift') return this.extend(receiver as object, name, args);
    const again = (value: unknown): unknown => $trivet.method(value, key, name)(...args);
    if (
      target.kind === 'conditional' &&
      (!isWhollySymbolic(target) || (target.yes.kind === 'array' && target.no.kind === 'array'))
    )
      return this.split(target, again);
    if (target.kind === 'literal' || target.kind === 'array' || !isSymbolic(target)) return again(fromExpr(target));
    if (args.some(isLive)) return refusingHost.builtin(name, () => undefined, receiver, args);
    if (name === 'forEach') {
      const position = pending({ kind: 'variable', name: `${SYMBOLIC}index` });
      for (const item of this.loopOver(target)) $trivet.fn(args[0], 'callback')(item, position, receiver);
      return undefined;
    }
    if (name === 'sort' || name === 'reverse') {
      // In place, unless nothing else can see the list.
      const result = method(this.control, target, name === 'sort' ? 'toSorted' : 'toReversed', args);
      this.snapshots.change(receiver as object, () => result);
      return receiver;
    }
    return this.fresh(method(this.control, target, name, args));
  }

  private extend(target: object, name: string, items: readonly unknown[]): unknown {
    if (name === 'push' && this.gather(target, items, true)) return undefined;
    checkFence(target);
    const added = concatenation(items, (value) => this.snapshots.take(value));
    const runs = (expr: Expr): readonly Expr[] => argsOf(expr, 'concat') ?? [expr];
    this.snapshots.change(target, (before) =>
      opHere('concat', ...(name === 'push' ? [before, added] : [added, before]).flatMap(runs)),
    );
    return pending(member(toExpr(target), 'length'));
  }

  builtin(name: string, fn: (...args: never[]) => unknown, receiver: unknown, args: readonly unknown[]): unknown {
    if (name === 'Array#push' || name === 'Array#unshift') return this.extend(receiver as object, name.slice(6), args);
    if (name === 'Array#concat')
      return this.fresh(
        opHere('.concat', this.snapshots.take(receiver), ...args.map((arg) => this.snapshots.take(arg))),
      );
    const items = Array.isArray(receiver) && name !== 'Array#join' ? receiver : [];
    if ([...args, ...items].some(isLive)) return refusingHost.builtin(name, fn, receiver, args);
    if (name === 'Object.freeze') return args[0];
    if (name === 'Object.assign') {
      this.merge(
        args[0] as object,
        args.slice(1).map((arg) => this.snapshots.take(arg)),
      );
      return args[0];
    }
    if (name === 'Boolean') return fromExpr(not(not(this.condition(args[0]))));
    if (/^String#|^Array#(?:includes|indexOf|slice|at)$/.test(name))
      return this.fresh(method(this.control, toExpr(receiver), name.replace(/.*#/, ''), args));
    const result = builtin(this.control, name, fn, receiver, args);
    return 'kind' in result ? this.fresh(result) : result;
  }

  /** A value that the user's code has just made. */
  private fresh(expr: Expr): unknown {
    return expr.kind === 'literal' || expr.kind === 'template' ? fromExpr(expr) : this.editable(expr);
  }

  editable(expr: Expr): unknown {
    return markNew(this.snapshots.own(expr));
  }

  iterate(list: unknown): Iterable<unknown> {
    let expr = this.operand(list);
    while (expr.kind === 'conditional' && isSymbolic(expr) && expr.yes.kind === 'array' && expr.no.kind !== 'member') {
      expr = this.explorer.decide(expr.test) ? expr.yes : expr.no;
    }
    if (!isSymbolic(expr)) return refusingHost.iterate(list);
    return expr.kind === 'array' || expr.kind === 'literal' ? (fromExpr(expr) as unknown[]) : this.loopOver(expr);
  }

  private *loopOver(list: Expr): Generator<unknown> {
    for (const { target, added, isPush } of yield* this.control.iterate(list)) {
      if (isPush) this.extend(target, 'push', [spreadOf(pending(added))]);
      else if (!this.control.gathers(target, () => added, false)) this.merge(target, [added]);
    }
  }

  gather(target: object, added: readonly unknown[], isPush: boolean): boolean {
    const take = (value: unknown): Expr => this.snapshots.take(value);
    if (isPush) return this.control.gathers(target, () => concatenation(added, take), true);
    return (
      !Array.isArray(target) &&
      this.control.gathers(target, () => record([[toKey(toExpr(added[0])), take(added[1])]]), false)
    );
  }

  loop(list: Expr, fn: (item: Expr) => unknown): Expr {
    return this.control.loop(list, fn);
  }

  array(items: readonly unknown[]): unknown {
    if (items.some((item) => isSpread(item) && isLive(item))) refusingHost.array(items);
    return this.editable(concatenation(items, (value) => this.snapshots.take(value)));
  }

  object(parts: readonly unknown[]): unknown {
    if (parts.some(isLive)) refusingHost.object(parts);
    return this.editable(
      spread(
        parts.map((part) => this.snapshots.take(part)),
        this.explorer.facts,
      ),
    );
  }

  assign(target: object, key: unknown, value: unknown): void {
    if (isLive(target)) refusingHost.assign(target, key, value);
    this.merge(target, [record([[toKey(toExpr(key)), this.snapshots.take(value)]])]);
  }

  private merge(target: object, parts: readonly Expr[]): void {
    checkFence(target);
    this.snapshots.change(target, (before) => spread([before, ...parts], this.explorer.facts));
  }

  willChange(target: object): void {
    this.snapshots.willChange(target);
  }

  text(expr: Expr): Expr {
    return isSymbolic(expr) && !argsOf(expr, 'String') ? stringOf(expr) : expr;
  }

  derive(input: Expr, fn: (input: never) => unknown): Expr {
    return this.compile(fn, [input]);
  }

  /** What `fn` gives once its `inputs` are there. */
  private compile(fn: (...inputs: never[]) => unknown, inputs: readonly Expr[]): Expr {
    const waited: Expr[] = [];
    const settle = (expr: Expr): Expr => {
      if (expr.kind === 'object' || expr.kind === 'array' || expr.kind === 'group') return mapChildren(expr, settle);
      if (!find(expr, (node) => !isSymbolic(node))) return expr;
      waited.push(expr);
      return op('known', expr);
    };
    const settled = inputs.map(settle);
    const run = (): unknown => liftFunction(fn)(...settled.map((input) => fromExpr(input) as never));
    const result = this.control.pure('A derive function', run);
    return opHere('derived', result, ...waited);
  }

  argument(value: Expr, schema: JsonSchema | undefined): Expr {
    return argument(value, schema, this.explorer.facts);
  }
}
