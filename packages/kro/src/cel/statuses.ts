// The operations that only readiness rules use. They read a status without its types, as any operator may have written it.
import type { Expr } from '@trivet/tracking';
import { code, joined } from './code.js';
import type { Printer } from './printer.js';
import { atom, binary, type Cel, constant, dyn, fn, method, operand } from './syntax.js';
import { BOOL, INT, listOf, STRING, UNKNOWN } from './types.js';

/** A list of constants, on one line however long it is. */
export function constants(printer: Printer, list: Expr): Cel {
  const items = list.kind === 'array' ? list.items.map((item) => printer.print(item)) : [];
  return atom(code`[${joined(items, ', ')}]`, listOf(UNKNOWN));
}

export const among = (printer: Printer, value: Expr, values: Expr): Cel =>
  binary(printer.print(value), 'in', constants(printer, values));

/** `int` takes a number, and a number that is written as text. */
export const count = (printer: Printer, value: Expr): Cel => fn('int', INT, printer.print(value));

export function statusHas(printer: Printer, object: Expr, key: Expr): Cel {
  return atom(code`${operand(dyn(printer.print(object)))}.?status[?${printer.print(key)}].hasValue()`, BOOL);
}

/** `string` would fail on a map or a list. */
export function statusText(printer: Printer, object: Expr, key: Expr): Cel {
  return atom(code`"%s".format([${operand(dyn(printer.print(object)))}.status[${printer.print(key)}]])`, STRING);
}

export function says(printer: Printer, text: Expr, pattern: Expr): Cel {
  return method(printer.print(text), 'matches', BOOL, constant(`(?i)${Reflect.get(pattern, 'value')}`));
}
