import { liftFunction } from '@trivet/compiler/lift';
import { $trivet, refusingHost } from '@trivet/compiler/runtime';
import type { JsonSchema } from '@trivet/core';
import { type SelfExprs, type Symbolic, Tracer } from '@trivet/core/backend';
import {
  checkFence,
  createRun,
  type Expr,
  exprOf,
  find,
  fromExpr,
  holdsToken,
  isHandle,
  isPending,
  isSpread,
  literal,
  mapChildren,
  markNew,
  member,
  parseText,
  pending,
  spreadOf,
  toExpr,
  toKey,
} from '@trivet/tracking';
import { argument } from './argument.js';
import { builtin, concatenation } from './builtins.js';
import { Control } from './control.js';
import { Explorer } from './explorer.js';
import type { Facts } from './facts.js';
import { method, stringOf, unsupported } from './methods.js';
import { argsOf, bool, isPlain, isWhollyPlain, not, op, opHere, PLAIN, record } from './ops.js';
import type { Traced } from './outcome.js';
import { Snapshots } from './snapshots.js';
import { spread } from './spread.js';

/** The variable for the live object in a `readyWhen` function. */
export const LIVE = `${PLAIN}live`;

const opaque = (value: unknown): Expr | undefined =>
  exprOf(value) ?? (holdsToken(value) ? parseText(value) : undefined);
const isLive = (value: unknown): boolean => {
  const expr = opaque(isSpread(value) ? value.spread : value);
  return expr !== undefined && !isPlain(expr);
};
const isNullish = (expr: Expr): boolean => expr.kind === 'literal' && (expr.value === undefined || expr.value === null);
const isConstant = (expr: Expr): boolean =>
  expr.kind === 'literal' || (expr.kind === 'conditional' && isConstant(expr.yes) && isConstant(expr.no));
const isFieldOf = (expr: Expr, object: Expr): boolean =>
  expr === object || (expr.kind === 'member' && isFieldOf(expr.object, object));

/** Gives lifted operators their meaning on a symbolic spec. What only a cluster knows is refused, as it is elsewhere. */
export class SymbolicHost implements Symbolic {
  readonly tracer: Tracer;
  readonly explorer: Explorer;
  readonly snapshots: Snapshots;
  private readonly control: Control;

  constructor(self: SelfExprs, facts: Facts, forced: Expr[]) {
    this.tracer = new Tracer(self, createRun(), this);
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

  isSymbolic(value: unknown): boolean {
    const expr = opaque(value);
    return expr !== undefined && isPlain(expr);
  }

  /** The expression for an operand, without the branches that this path has ruled out. */
  private operand(value: unknown): Expr {
    let expr = toExpr(value);
    for (let branch: boolean | undefined; expr.kind === 'conditional' || expr.kind === 'group'; ) {
      if (expr.kind === 'group') expr = expr.value;
      else {
        branch = isPlain(expr.test) ? this.explorer.facts.truth(expr.test) : undefined;
        if (branch === undefined) break;
        expr = branch ? expr.yes : expr.no;
      }
    }
    return expr;
  }

  /** Takes a choice apart, so that `use` sees each branch as the user's code would on another back end. */
  private split(expr: Expr & { kind: 'conditional' }, use: (value: unknown) => unknown): unknown {
    return this.control.choose(
      expr.test,
      () => use(fromExpr(expr.yes)),
      () => use(fromExpr(expr.no)),
    );
  }

  /** A condition for the truth of `value`. */
  private condition(value: unknown): Expr {
    const expr = this.operand(value);
    if (expr.kind === 'read' && isHandle(expr)) return bool(true);
    if (!isPlain(expr))
      return expr.kind === 'template' && expr.parts.some(({ kind }) => kind === 'literal')
        ? bool(true)
        : bool(refusingHost.test(value));
    if (expr.kind !== 'conditional' || (isWhollyPlain(expr) && !isConstant(expr))) return expr;
    const [yes, no] = [this.condition(pending(expr.yes)), this.condition(pending(expr.no))];
    const [a, b] = [yes, no].map((each) => this.explorer.facts.truth(each));
    return a !== undefined && b !== undefined
      ? a === b
        ? bool(a)
        : a
          ? expr.test
          : not(expr.test)
      : { ...expr, yes, no };
  }

  test(value: unknown): boolean {
    return this.explorer.decide(this.condition(value));
  }

  choose(test: unknown, yes: () => unknown, no: () => unknown): unknown {
    return this.control.choose(this.condition(test), yes, no);
  }

  chain(value: unknown, rest: (value: unknown) => unknown): unknown {
    if (isLive(value)) return rest(value);
    const object = toExpr(value);
    const result = $trivet.choose(
      this.operate('??', [value]),
      () => undefined,
      () => rest(fromExpr(this.explorer.facts.restrict(object))),
    );
    // A field of something absent is absent anyway.
    const expr = exprOf(result);
    return expr?.kind === 'conditional' && isNullish(expr.yes) && isFieldOf(expr.no, object)
      ? pending(expr.no)
      : result;
  }

  operate(operator: string, operands: readonly unknown[]): unknown {
    if (operands.some(isLive)) return refusingHost.operate(operator, operands);
    const [a, b] = operands;
    if (operator === '!') return fromExpr(not(this.condition(a)));
    if (operator === '[]') return this.index(a, b);
    const args = operands.map((each) => this.operand(each));
    const isTest = operator === '??' || /^[=!]==?$/.test(operator);
    const again = (values: readonly unknown[]): unknown => {
      if (values.length === 2) return $trivet.binary(operator, values[0], values[1]);
      return operator === '??' ? $trivet.binary('==', values[0], null) : $trivet.unary(operator, values[0]);
    };
    for (const [index, arg] of args.entries()) {
      const isChoice =
        arg.kind === 'conditional' &&
        (!isWhollyPlain(arg) || (isTest && (isConstant(arg) || isNullish(arg.yes) || isNullish(arg.no))));
      if (isChoice) return this.split(arg, (value) => again(operands.with(index, value)));
      if ((arg.kind === 'literal' || !isPlain(arg)) && opaque(operands[index]))
        return again(operands.with(index, fromExpr(arg)));
    }
    const result = operation(operator, args);
    const known = isTest ? this.explorer.facts.truth(result) : undefined;
    return known ?? pending(result);
  }

  private index(object: unknown, key: unknown): unknown {
    if (typeof key === 'symbol') return Reflect.get(Object(object), key);
    if (!opaque(key))
      return typeof object === 'string'
        ? pending(member(toExpr(object), key as string))
        : Reflect.get(object as object, key as string);
    const name = this.operand(key);
    if (name.kind === 'conditional' && isConstant(name)) return this.split(name, (each) => $trivet.get(object, each));
    if (name.kind === 'literal') return $trivet.get(object, name.value);
    const members = opaque(object) ? undefined : this.explorer.facts.field(name);
    const choices = members?.isOptional ? undefined : members?.schema.enum;
    const isFlat = (): boolean =>
      Object.values(object as object).every(
        (value) => !isPending(value) && ['string', 'number', 'boolean'].includes(typeof value),
      );
    if (!choices || isFlat()) {
      const isTotal = choices?.every((each) => Object.hasOwn(object as object, each as string));
      return pending(opHere(isTotal ? 'entry' : 'get', this.snapshots.take(object), name));
    }
    // A table of objects or functions, looked up by an enum: each row is a branch.
    const row = ([first, ...rest]: readonly unknown[]): unknown =>
      rest.length === 0
        ? $trivet.get(object, first)
        : $trivet.choose(
            $trivet.binary('===', key, first),
            () => $trivet.get(object, first),
            () => row(rest),
          );
    return row(choices);
  }

  method(receiver: unknown, key: unknown, args: readonly unknown[]): unknown {
    if (opaque(key)) return $trivet.fn(this.index(receiver, key), 'This')(...args);
    if (isLive(receiver)) return refusingHost.method(receiver, key, args);
    const [name, target] = [String(key), this.operand(receiver)];
    if (name === 'push' || name === 'unshift') return this.extend(receiver as object, name, args);
    const again = (value: unknown): unknown => $trivet.method(value, key, name)(...args);
    if (
      target.kind === 'conditional' &&
      (!isWhollyPlain(target) || (target.yes.kind === 'array' && target.no.kind === 'array'))
    )
      return this.split(target, again);
    if (target.kind === 'literal' || target.kind === 'array' || !isPlain(target)) return again(fromExpr(target));
    if (args.some(isLive)) return refusingHost.builtin(name, () => undefined, receiver, args);
    if (name === 'forEach') {
      const position = pending({ kind: 'variable', name: `${PLAIN}index` });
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
    while (expr.kind === 'conditional' && isPlain(expr) && expr.yes.kind === 'array' && expr.no.kind !== 'member') {
      expr = this.explorer.decide(expr.test) ? expr.yes : expr.no;
    }
    if (!isPlain(expr)) return refusingHost.iterate(list);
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
    return isPlain(expr) && !argsOf(expr, 'String') ? stringOf(expr) : expr;
  }

  derive(input: Expr, fn: (input: never) => unknown): Expr {
    const waited: Expr[] = [];
    const settle = (expr: Expr): Expr => {
      if (expr.kind === 'object' || expr.kind === 'array' || expr.kind === 'group') return mapChildren(expr, settle);
      if (!find(expr, (node) => !isPlain(node))) return expr;
      waited.push(expr);
      return op('known', expr);
    };
    const settled = settle(input);
    const result = this.control.pure('A derive function', () => liftFunction(fn)(fromExpr(settled) as never));
    return opHere('derived', result, ...waited);
  }

  argument(value: Expr, schema: JsonSchema | undefined): Expr {
    return argument(value, schema, this.explorer.facts);
  }
}

/** The node for an operator, in one spelling, so that a condition is recognised however it is written. */
function operation(operator: string, [a = literal(undefined), b]: readonly Expr[]): Expr {
  if (operator === '??') return op('nullish', a);
  if (operator === '!==' || operator === '!=')
    return not(operation(operator === '!=' ? '==' : '===', b ? [a, b] : [a]));
  if (!b)
    return operator === '-'
      ? opHere('negate', a)
      : operator === 'typeof'
        ? opHere('typeof', a)
        : unsupported(operator === 'for…in' ? operator : `The operator ${operator}`);
  if (operator !== '==' && operator !== '===') return opHere(operator, a, b);
  const [value, other] = a.kind === 'literal' ? [b, a] : [a, b];
  // A cluster drops null, so an absent value is always undefined.
  if (isNullish(other))
    return operator === '===' && Reflect.get(other, 'value') === null ? bool(false) : op('nullish', value);
  return opHere(operator, value, other);
}
