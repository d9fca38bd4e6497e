// From the values that the user's code holds to expressions.
import { type Expr, type Field, record, toExpr } from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { align, choice } from '../expr/merge.js';
import { compact } from '../expr/naming.js';
import { argsOf, isTrue, MISSING } from '../expr/operations.js';
import { type Choice, contentAt, seal, shapes } from './contents.js';
import { isSameSegment, listExpr, mergeSegments, remaining, segmentsOf } from './segments.js';
import { mergeParts } from './views.js';

/** Two lists or maps of which one was made from the other share that part, or each `if` would double their size. */
function choiceExpr({ test, yes, no }: Choice, facts: Facts): Expr {
  const side = facts.truth(test);
  if (side !== undefined) return toExpr(side ? yes : no);
  const [one, other] = [segmentsOf(yes, facts), segmentsOf(no, facts)];
  const shared = one && other && align(one, other, isSameSegment);
  if (one && other && shared && shared.head.length + shared.tail.length > 0)
    return listExpr(mergeSegments(test, one, other));

  const [a, b] = [toExpr(yes), toExpr(no)];
  const parts = mergeParts(test, argsOf(a, 'merge') ?? [a], argsOf(b, 'merge') ?? [b]);
  const merged = [a, b].find((each) => argsOf(each, 'merge'));
  if (merged?.kind === 'call' && parts.length > 1) return { ...merged, args: parts };
  return compact(choice(facts, test, a, b), facts);
}

/** The value of a field that its object has only `when` a condition holds. */
function fieldExpr(when: Expr, value: Expr): Expr {
  if (isTrue(when)) return value;
  const [negated] = argsOf(when, '!') ?? [];
  if (negated) return { kind: 'conditional', test: negated, yes: MISSING, no: value };
  return { kind: 'conditional', test: when, yes: value, no: MISSING };
}

/** What `value` stands for just now. `expr` is what `toExpr` alone makes of it. */
export function snapshot(value: unknown, expr: Expr, facts: Facts): Expr {
  const content = contentAt(expr);
  if (content)
    return content.kind === 'choice' ? choiceExpr(content, facts) : listExpr(remaining(content.segments, facts));
  const shape = shapes.get(value as object);
  if (!shape || expr.kind !== 'object') return expr;
  const field = ([key, inner]: Field): Field => {
    const when = shape.has.get(key as string);
    return [key, when ? fieldExpr(when, inner) : inner];
  };
  return record(expr.fields.map(field));
}

/** `value` as a part of another symbolic value, after which it may not change. */
export const take = (value: unknown): Expr => toExpr(seal(value));
