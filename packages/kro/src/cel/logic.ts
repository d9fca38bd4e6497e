import { type Conditional, children, type Expr, isConstant, type OrElse, same } from '@trivet/tracking';
import { isNeverFalsy } from '../expr/facts.js';
import { isNamed } from '../expr/naming.js';
import { argsOf, op } from '../expr/operations.js';
import { code } from './code.js';
import { truthOfParsed } from './conversions.js';
import { toDouble } from './numbers.js';
import type { Printer } from './printer.js';
import {
  ABSENT,
  and,
  atom,
  binary,
  type Cel,
  constant,
  dyn,
  FALSE,
  hasOf,
  not,
  or,
  present,
  TRUE,
  ternary,
} from './syntax.js';
import { BOOL, isNumber, isScalar, itemType, type Type, UNKNOWN, unite } from './types.js';

/** Two values made fit to be the branches of one conditional, and their common type. */
function level(a: Cel, b: Cel): [Cel, Cel, Type] {
  if (isNumber(a.type) && isNumber(b.type) && a.type !== b.type) return level(toDouble(a), toDouble(b));
  const type = unite(a.type, b.type);
  const isEmpty = ({ text }: Cel): boolean => text === '[]' || (text === '{}' && type.kind === 'map');
  const agree = isScalar(type) || isEmpty(a) || isEmpty(b) || (type.kind === 'list' && isScalar(itemType(type)));
  return agree ? [a, b, type] : [dyn(a), dyn(b), type];
}

/** `test ? yes : no`, where either may be absent and their types may differ. */
export function either(test: Cel, yes: Cel, no: Cel): Cel {
  if (test === TRUE || test === FALSE) return test === TRUE ? yes : no;
  if (yes.type.kind === 'none' && no.type.kind === 'none') return ABSENT;
  const has = yes.has || no.has ? ternary(test, hasOf(yes), hasOf(no), BOOL) : undefined;
  if (yes.type.kind === 'none' || no.type.kind === 'none')
    return { ...present(yes.type.kind === 'none' ? no : yes), has, optional: undefined };
  const [a, b, type] = level(present(yes), present(no));
  return { ...ternary(test, a, b, type), type, has, optional: undefined };
}

/** `value ?? fallback`. */
export function orFallback(value: Cel, fallback: Cel): Cel {
  if (!value.has || fallback.type.kind === 'none') return value;
  if (value.type.kind === 'none') return fallback;
  const [a, b, type] = level(present(value), present(fallback));
  if (value.optional && a.text === value.text && b.text === fallback.text) {
    const isDyn = value.isDyn || fallback.isDyn;
    if (!fallback.has) return atom(code`${value.optional}.orValue(${fallback})`, type, isDyn);
    const optional = fallback.optional && code`${value.optional}.or(${fallback.optional})`;
    if (optional) return { ...either(value.has, present(value), fallback), optional };
  }
  return either(value.has, present(value), fallback);
}

export function printChoice(printer: Printer, { test, yes, no }: Conditional): Cel {
  const known = printer.state.facts.truth(test);
  if (known !== undefined) return printer.print(known ? yes : no);
  const [subject] = argsOf(test, 'nullish') ?? [];
  if (subject && same(subject, no)) return orFallback(printer.print(no), printer.given(test).print(yes));

  // In `a && b` and `a || b`, a boolean `a` is a constant in its own branch.
  const isBoolean = (): boolean => {
    const { type, has } = printer.print(test);
    return type === BOOL && !has;
  };
  const branch = (expr: Expr, holds: boolean): Cel =>
    same(expr, test) && isBoolean()
      ? constant(holds)
      : (isConstant(expr) ? printer : printer.given(test, holds)).print(expr);
  return either(printer.truth(test), branch(yes, true), branch(no, false));
}

/** Whether every resource that `expr` reads is included and has the field. */
function isSupplied(printer: Printer, expr: Expr): Cel {
  if (expr.kind === 'excluded') return FALSE;
  if (expr.kind === 'read') return hasOf(printer.with({ isLenient: true }).print(expr));
  if (expr.kind === 'orElse' || (isNamed(expr) && !expr.readsResources)) return TRUE;
  if (expr.kind === 'conditional') {
    const [yes, no] = [
      isSupplied(printer.given(expr.test), expr.yes),
      isSupplied(printer.given(expr.test, false), expr.no),
    ];
    return and(
      isSupplied(printer, expr.test),
      yes === TRUE && no === TRUE ? TRUE : ternary(printer.truth(expr.test), yes, no, BOOL),
    );
  }
  const parts =
    argsOf(expr, 'derived')?.slice(1) ??
    (expr.kind === 'collect' ? [expr.list] : expr.kind === 'lambda' ? [] : children(expr));
  return parts.map((child) => isSupplied(printer, child)).reduce(and, TRUE);
}

export function printOrElse(printer: Printer, { value, fallback }: OrElse): Cel {
  if (value.kind === 'conditional' && isSupplied(printer, value.test) === TRUE) {
    const branch = (inner: Expr): Expr => ({ kind: 'orElse', value: inner, fallback });
    return printChoice(printer, { ...value, yes: branch(value.yes), no: branch(value.no) });
  }
  const otherwise = printer.print(fallback);
  if (value.kind === 'read') return orFallback(printer.with({ isLenient: true }).print(value), otherwise);
  const supplied = isSupplied(printer, value);
  const cel = printer.print(value);
  return orFallback(supplied === TRUE ? cel : { ...present(cel), has: and(supplied, hasOf(cel)) }, otherwise);
}

const FALSY = { bool: false, string: '', int: 0 } as const;

function isTruthy(value: Cel): Cel {
  const { kind } = value.type;
  if (kind === 'bool' || kind === 'string' || kind === 'int') {
    const zero = constant(FALSY[kind]);
    const filled = value.optional ? orFallback(value, zero) : present(value);
    return and(value.optional ? TRUE : hasOf(value), kind === 'bool' ? filled : binary(filled, '!=', zero));
  }
  if (kind === 'double') return and(hasOf(value), binary(value, '!=', atom('0.0', value.type)));
  if (kind !== 'unknown') return hasOf(value);
  return and(hasOf(value), not(binary(dyn(value), 'in', atom('[dyn(""), dyn(0), dyn(false), dyn(null)]', UNKNOWN))));
}

export function truthOf(printer: Printer, expr: Expr): Cel {
  const known = printer.state.facts.truth(expr);
  if (known !== undefined) return constant(known);
  const parsed = truthOfParsed(printer, expr);
  if (parsed) return parsed;
  const field = printer.state.facts.field(expr);
  if (field && isNeverFalsy(field.schema)) return hasOf(printer.print(expr));
  if (expr.kind !== 'conditional' || argsOf(expr.test, 'nullish')) return isTruthy(printer.print(expr));
  const branch = (value: Expr, holds: boolean): Cel => printer.given(expr.test, holds).truth(value);
  return ternary(printer.truth(expr.test), branch(expr.yes, true), branch(expr.no, false), BOOL);
}

/** `a === b`, or `a == b` where that is the same. */
export function equality(printer: Printer, a: Cel, b: Cel, isLoose: boolean): Cel {
  if (a.type.kind === 'none' || b.type.kind === 'none') return not(or(hasOf(a), hasOf(b)));
  if ([a, b].some(({ type }) => !isScalar(type) && type.kind !== 'unknown')) {
    printer.refuse('JavaScript compares lists and objects by identity, and CEL by content.', 'Compare their fields.');
  }
  const isNumeric = isNumber(a.type) && isNumber(b.type);
  const isAlike = isNumeric || (a.type === b.type && isScalar(a.type));
  if (isLoose && !isAlike) printer.refuse('== converts between types, and CEL does not.', 'Use ===.');
  let equal: Cel;
  if (isAlike) equal = a.type === b.type ? binary(a, '==', b) : binary(toDouble(a), '==', toDouble(b));
  else equal = isScalar(a.type) && isScalar(b.type) ? FALSE : binary(dyn(a), '==', b);
  const both = and(and(hasOf(a), hasOf(b)), equal);
  return a.has && b.has ? or(both, and(not(a.has), not(b.has))) : both;
}

export const isNullish = (printer: Printer, expr: Expr): Cel =>
  printer.state.facts.truth(op('nullish', expr)) ? TRUE : not(hasOf(printer.print(expr)));

export function isUndefined(printer: Printer, expr: Expr): Cel {
  const value = printer.print(expr);
  return not(value.isSet ?? hasOf(value));
}

export const isNull = (printer: Printer, expr: Expr): Cel =>
  and(not(isUndefined(printer, expr)), isNullish(printer, expr));
