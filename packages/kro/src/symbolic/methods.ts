import { $trivet } from '@trivet/compiler/runtime';
import { type Expr, fromExpr, isPending, list, literal, pending, refuse, template, toExpr } from '@trivet/tracking';
import type { Control } from './control.js';
import { isMethodName } from './meanings.js';
import { argsOf, mentions, op, opHere, SYMBOLIC, withFallback } from './operations.js';

type Callback = (...args: unknown[]) => unknown;

export const unsupported = (
  what: string,
  fix = 'See docs/typescript.md for what compiles; a spec field can carry a value that is computed beforehand.',
): never => refuse('untraceable', `${what} has no equal in kro's CEL.`, fix);

const ASKS = new Set(['filter', 'some', 'every', 'find']);
const SPECIAL = new Set([...ASKS, 'map', 'flat']);

export const stringOf = (expr: Expr): Expr =>
  expr.kind === 'template' ? expr : expr.kind === 'literal' ? literal(String(expr.value)) : opHere('String', expr);

/** `items.join(separator)` for a list whose length is known. */
export function joinItems(items: readonly Expr[], separator: Expr): Expr {
  const shown = items.map((item) =>
    item.kind === 'literal'
      ? literal(String(item.value ?? ''))
      : item.kind === 'template'
        ? item
        : stringOf(withFallback(item, literal(''))),
  );
  return template(shown.flatMap((item, index) => (index > 0 ? [stringOf(separator), item] : item)));
}

/** The position of the item `variable`. */
const indexOf = (variable: string): string => `${variable} index`;

/** What a callback gives for each item. */
function over(control: Control, receiver: Expr, callback: unknown, fuse: boolean): Expr & { kind: 'collect' } {
  if (typeof callback !== 'function') throw new TypeError(`${String(callback)} is not a function`);
  const visit = (item: Expr, variable: string): unknown => {
    const rest =
      callback === Boolean || callback === String
        ? []
        : [pending({ kind: 'variable', name: indexOf(variable) }), pending(receiver)];
    return $trivet.fn(callback, 'callback')(fromExpr(item), ...rest);
  };
  return control.loop(receiver, visit, fuse);
}

const lambda = ({ variable, value }: Expr & { kind: 'collect' }, ...more: string[]): Expr => ({
  kind: 'lambda',
  params: [variable, ...more],
  body: value,
});

function map(control: Control, receiver: Expr, callback: unknown): Expr {
  const mapped = over(control, receiver, callback, true);
  if (!mentions(mapped.value, indexOf(mapped.variable))) return mapped;
  return opHere('.map', mapped.list, lambda(mapped, indexOf(mapped.variable)));
}

/** Only a sum has a counterpart: `list.reduce((total, item) => total + f(item), start)`. */
function reduce(control: Control, receiver: Expr, [callback, start]: readonly unknown[]): Expr {
  const name = `${SYMBOLIC}total`;
  const total = pending({ kind: 'variable', name });
  const steps = control.loop(receiver, (item) => (callback as Callback)(total, fromExpr(item)));
  const [left, term] = argsOf(steps.value, '+') ?? [];
  const isSum =
    left?.kind === 'variable' && left.name === name && term && !mentions(term, name) && typeof start === 'number';
  if (!isSum) return unsupported('This reduce', 'Only a sum compiles. Use map, filter, some or join.');
  const sum = opHere('sum', { ...steps, value: term });
  return start === 0 ? sum : opHere('+', literal(start), sum);
}

/** `receiver.name(...args)`, for a receiver that is text, a list, or not known to be either. */
export function method(control: Control, receiver: Expr, name: string, args: readonly unknown[]): Expr {
  if (isMethodName(name) && !SPECIAL.has(name)) {
    if (args.some((arg) => arg instanceof RegExp || (typeof arg === 'function' && !isPending(arg)))) {
      unsupported(`${name} with a regular expression or a function`, 'Pass strings.');
    }
    return opHere(`.${name}`, receiver, ...args.map((arg) => toExpr(arg)));
  }
  if (isMethodName(name) && ASKS.has(name)) {
    const answers = over(control, receiver, args[0], false);
    return opHere(`.${name}`, answers.list, lambda(answers));
  }
  switch (name) {
    case 'map':
      return map(control, receiver, args[0]);
    case 'flatMap':
      return opHere('.flat', map(control, receiver, args[0]));
    case 'reduce':
      return reduce(control, receiver, args);
    case 'toString':
      return args.length === 0 ? stringOf(receiver) : unsupported('toString with an argument');
    case 'toSorted':
      return args.length === 0
        ? opHere('sorted', receiver)
        : unsupported('Sorting with a function', 'Sort a list of strings with toSorted().');
    default:
      return unsupported(`The method ${name}`);
  }
}

/** `Object.keys`, `values` or `entries` of a map, whose keys are sorted on every back end. */
export function listing(control: Control, name: string, fn: (...args: never[]) => unknown, source: Expr): Expr {
  const keys = opHere('Object.keys', source);
  if (fn === Object.keys) return keys;
  return control.loop(keys, (key) => {
    const value = op('entry', source, key);
    return pending(name === 'Object.values' ? value : list([key, value]));
  });
}
