import type { Expr } from '@trivet/tracking';
import { argsOf, op } from '../expr/operations.js';
import { code } from './code.js';
import { only } from './failure.js';
import type { Printer } from './printer.js';
import {
  and,
  atom,
  binary,
  bracketed,
  type Cel,
  constant,
  dyn,
  fn,
  hasOf,
  method,
  type Operator,
  prefix,
  present,
  ternary,
} from './syntax.js';
import { DOUBLE, INT, isNumber, itemType, listOf, STRING } from './types.js';

export function toDouble(cel: Cel): Cel {
  if (cel.type.kind === 'double') return cel;
  const isLiteral = /^-?\d+$/.test(cel.text);
  return isLiteral ? { ...cel, text: `${cel.text}.0`, type: DOUBLE } : { ...fn('double', DOUBLE, cel), has: cel.has };
}

/** An operand of arithmetic, which must be a number and be there. */
export function number(printer: Printer, expr: Expr): Cel {
  // Without the object above it JavaScript throws, and kro waits. Only the field's own absence gives NaN.
  const isField = expr.kind === 'member' && !printer.state.facts.field(expr);
  const cel = (isField ? printer.given(op('nullish', expr.object), false) : printer).print(expr);
  if (!isNumber(cel.type)) {
    const fix =
      cel.type.kind === 'unknown'
        ? 'Read it from a typed kind, and give both branches of a condition one type.'
        : 'Use numbers.';
    printer.refuse(`This computes with a value of type ${cel.type.kind}, and CEL converts nothing.`, fix);
  }
  const isItem = (expr.kind === 'member' && typeof expr.key === 'number') || argsOf(expr, '.at');
  if (cel.has && isItem) return only(cel.has, present(cel), 'An item that a list lacks was used as a number');
  if (cel.has)
    printer.refuse(
      'This computes with a value that may be absent, which gives NaN.',
      'Give it a default: (value ?? 0).',
    );
  return cel;
}

export function integer(printer: Printer, expr: Expr): Cel {
  const cel = number(printer, expr);
  if (cel.type === INT) return cel;
  const whole = fn('int', INT, cel);
  return only(binary(toDouble(whole), '==', cel), whole, 'A number that must be whole has a fraction');
}

export function arithmetic(printer: Printer, operator: '+' | '-' | '*' | '/' | '%', left: Expr, right: Expr): Cel {
  if (operator === '%') return binary(integer(printer, left), '%', integer(printer, right), INT);
  const [a, b] = [number(printer, left), number(printer, right)];
  const isWhole = operator !== '/' && a.type === INT && b.type === INT;
  return isWhole ? binary(a, operator, b, INT) : binary(toDouble(a), operator, toDouble(b), DOUBLE);
}

/** `<` and its kin. They are false when either side is absent. */
export function comparison(printer: Printer, operator: Operator, a: Cel, b: Cel): Cel {
  const kinds = [a, b].map(({ type }) => (isNumber(type) ? 'number' : type.kind));
  const both = and(hasOf(a), hasOf(b));
  if (kinds.includes('none')) return both;
  if (kinds.includes('unknown')) return and(both, binary(dyn(a), operator, b));
  if (kinds[0] !== kinds[1] || (kinds[0] !== 'number' && a.type !== STRING)) {
    printer.refuse(
      `This orders a ${kinds[0]} and a ${kinds[1]}, and CEL converts nothing.`,
      'Compare two numbers or two strings.',
    );
  }
  return and(both, a.type === b.type ? binary(a, operator, b) : binary(toDouble(a), operator, toDouble(b)));
}

/** `Math.floor` or `Math.ceil`. CEL has only truncation, which is one short on one side of zero. */
export function rounded(printer: Printer, expr: Expr, up: boolean, shift = 0): Cel {
  const [dividend, divisor] = argsOf(expr, '/') ?? [];
  const correction = (isShort: Cel): Cel => ternary(isShort, constant(1), constant(0));
  if (
    dividend &&
    shift === 0 &&
    divisor?.kind === 'literal' &&
    Number.isSafeInteger(divisor.value) &&
    Number(divisor.value) > 0
  ) {
    const [a, b] = [number(printer, dividend), printer.print(divisor)];
    const isShort = binary(binary(a, '%', b, INT), up ? '>' : '<', constant(0));
    if (a.type === INT) return binary(binary(a, '/', b, INT), up ? '+' : '-', correction(isShort), INT);
  }
  const exact = number(printer, expr);
  if (exact.type === INT) return exact;
  const value = shift === 0 ? exact : binary(exact, '+', constant(shift), DOUBLE);
  const whole = fn('int', INT, value);
  return binary(whole, up ? '+' : '-', correction(binary(value, up ? '>' : '<', toDouble(whole))), INT);
}

export function absolute(printer: Printer, expr: Expr): Cel {
  const value = number(printer, expr);
  return method(atom(code`[${value}, ${prefix('-', value)}]`, listOf(value.type)), 'max', value.type);
}

/** `Math.min`, `Math.max` or a sum of the list `expr`. */
export function aggregate(printer: Printer, name: 'min' | 'max' | 'sum', expr: Expr): Cel {
  if (expr.kind === 'array') {
    const items = expr.items.map((item) => number(printer, item));
    const type = items.every((item) => item.type === INT) ? INT : DOUBLE;
    return method(atom(bracketed('[', type === INT ? items : items.map(toDouble), ']'), listOf(type)), name, type);
  }
  const list = printer.print(expr);
  const type = itemType(list.type);
  if (type.kind === 'none' && name === 'sum') return constant(0);
  if (!isNumber(type) || list.type.hasHoles)
    printer.refuse(
      `This takes the ${name} of values that are not all numbers of one type.`,
      'Use whole numbers that are always set.',
    );
  return method(list, name, type);
}
