// A list as text.
import { $trivet } from '@trivet/compiler/runtime';
import { type Expr, literal, pending, template, toExpr } from '@trivet/tracking';
import { isTrue, opHere, stringOf, withFallback } from '../expr/operations.js';
import { typeOf } from '../expr/value-type.js';
import type { Machine } from '../symbolic/machine.js';
import { isCertainItem, type Segment } from '../values/contents.js';
import { opaque } from '../values/materialise.js';
import { byCondition, hasKnownItems, listExpr } from '../values/segments.js';
import type { Model } from './list-call.js';

/** An item as `join` shows it. */
function shown(machine: Machine, item: unknown): Expr {
  const value = machine.current(item);
  if (value === undefined || value === null) return literal('');
  const expr = opaque(value) && machine.operand(value);
  if (!expr || machine.typeOf(value).type === 'list') return toExpr(`${$trivet.text(value)}`);
  if (expr.kind === 'template') return expr;
  return stringOf(typeOf(expr, machine.facts).isPresent ? expr : withFallback(expr, literal('')));
}

export const join: Model = (call) => {
  const { machine, segments, args } = call;
  const separator = args[0] === undefined ? literal(',') : stringOf(machine.operand(args[0]));
  const [first] = segments;
  if (!first) return { value: '' };
  if (!hasKnownItems(segments)) return { value: machine.result(opHere('.join', listExpr(segments), separator)) };
  if (!isCertainItem(first)) {
    const texts = segments.map(({ when, item }) => ({ when, item: pending(shown(machine, item)) }));
    return { value: machine.result(opHere('.join', listExpr(texts), separator)) };
  }
  const textOf = (segment: Segment): Expr[] => [
    ...(segment === first ? [] : [separator]),
    shown(machine, segment.item),
  ];
  const parts = byCondition(segments).map(({ when, members }): Expr => {
    const text = template(members.flatMap(textOf));
    return isTrue(when) ? text : stringOf({ kind: 'conditional', test: when, yes: text, no: literal('') });
  });
  return { value: machine.result(template(parts)) };
};
