import { $trivet, type BinaryOperator, refusingHost } from '@trivet/compiler/runtime';
import {
  type Expr,
  exprOf,
  fromExpr,
  holdsToken,
  isHandle,
  isPending,
  isSpread,
  literal,
  member,
  parseText,
  pending,
  toExpr,
} from '@trivet/tracking';
import type { Control } from './control.js';
import type { Explorer } from './explorer.js';
import { knownLength } from './facts.js';
import { unsupported } from './methods.js';
import { bool, isSymbolic, isWhollySymbolic, not, op, opHere } from './operations.js';
import type { Snapshots } from './snapshots.js';

export const opaque = (value: unknown): Expr | undefined =>
  exprOf(value) ?? (holdsToken(value) ? parseText(value) : undefined);
/** Whether only a cluster knows `value`, so that it is Pending on every back end. */
export const isLive = (value: unknown): boolean => {
  const expr = opaque(isSpread(value) ? value.spread : value);
  return expr !== undefined && !isSymbolic(expr);
};
const isNullish = (expr: Expr): boolean => expr.kind === 'literal' && (expr.value === undefined || expr.value === null);
const isConstant = (expr: Expr): boolean =>
  expr.kind === 'literal' || (expr.kind === 'conditional' && isConstant(expr.yes) && isConstant(expr.no));
const isFieldOf = (expr: Expr, object: Expr): boolean =>
  expr === object || (expr.kind === 'member' && isFieldOf(expr.object, object));

/** Operators and conditions on a symbolic spec. What only a cluster knows is refused, as it is elsewhere. */
export abstract class Operators {
  abstract readonly explorer: Explorer;
  abstract readonly snapshots: Snapshots;
  protected abstract readonly control: Control;

  isSymbolic(value: unknown): boolean {
    const expr = opaque(value);
    return expr !== undefined && isSymbolic(expr);
  }

  /** The expression for an operand, without the branches that this path has ruled out. */
  protected operand(value: unknown): Expr {
    let expr = toExpr(value);
    for (;;) {
      const branch =
        expr.kind === 'conditional' && isSymbolic(expr.test) ? this.explorer.facts.truth(expr.test) : undefined;
      if (expr.kind === 'group') expr = expr.value;
      else if (expr.kind === 'conditional' && branch !== undefined) expr = branch ? expr.yes : expr.no;
      else return expr;
    }
  }

  /** Takes a choice apart, so that `use` sees each branch as the user's code would on another back end. */
  protected split(expr: Expr & { kind: 'conditional' }, use: (value: unknown) => unknown): unknown {
    return this.control.choose(
      expr.test,
      () => use(fromExpr(expr.yes)),
      () => use(fromExpr(expr.no)),
    );
  }

  /** A condition for the truth of `value`. */
  protected condition(value: unknown): Expr {
    const expr = this.operand(value);
    if (isHandle(expr) || knownLength(expr) > 0) return bool(true);
    if (!isSymbolic(expr)) return bool(refusingHost.test(value));
    if (expr.kind !== 'conditional' || (isWhollySymbolic(expr) && !isConstant(expr))) return expr;
    const [yes, no] = [this.condition(pending(expr.yes)), this.condition(pending(expr.no))];
    const [a, b] = [yes, no].map((each) => this.explorer.facts.truth(each));
    if (a === undefined || b === undefined) return { ...expr, yes, no };
    if (a === b) return bool(a);
    return a ? expr.test : not(expr.test);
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
        (!isWhollySymbolic(arg) || (isTest && (isConstant(arg) || isNullish(arg.yes) || isNullish(arg.no))));
      if (isChoice) return this.split(arg, (value) => again(operands.with(index, value)));
      if ((arg.kind === 'literal' || !isSymbolic(arg)) && opaque(operands[index]))
        return again(operands.with(index, fromExpr(arg)));
    }
    const result = operation(operator, args);
    const known = isTest ? this.explorer.facts.truth(result) : undefined;
    return known ?? pending(result);
  }

  protected index(object: unknown, key: unknown): unknown {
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
  if (operator !== '==' && operator !== '===') return opHere(operator as BinaryOperator, a, b);
  const [value, other] = a.kind === 'literal' ? [b, a] : [a, b];
  // A cluster drops null, so an absent value is always undefined.
  if (isNullish(other))
    return operator === '===' && Reflect.get(other, 'value') === null ? bool(false) : op('nullish', value);
  return opHere(operator, value, other);
}
