// From expressions back to the values that the user's code gets.
import {
  ABSENT,
  type Conditional,
  type Expr,
  exprOf,
  FALSE,
  fromExpr,
  holdsToken,
  isPending,
  markGroup,
  markNew,
  type ObjectExpr,
  parseText,
  pending,
  setField,
  TRUE,
} from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { conditionChoice } from '../expr/merge.js';
import { compact } from '../expr/naming.js';
import { and, argsOf, isFalse, isSymbolic, isTrue, MISSING, not } from '../expr/operations.js';
import { typeOf } from '../expr/value-type.js';
import {
  type Choice,
  contentOf,
  hasIdentity,
  itemSegment,
  listSegment,
  newChoice,
  newList,
  newObject,
  type Segment,
  seal,
  shapes,
} from './contents.js';

/** The expression of a Pending, or of text that holds one. */
export const opaque = (value: unknown): Expr | undefined =>
  exprOf(value) ?? (holdsToken(value) ? parseText(value) : undefined);

const isSymbolicChoice = (expr: Expr | undefined): expr is Conditional =>
  expr?.kind === 'conditional' && isSymbolic(expr.test);

/** When an object has the field whose value is `expr`. */
function presenceOf(expr: Expr, facts: Facts): Expr {
  if (expr === MISSING) return FALSE;
  if (!isSymbolicChoice(expr)) return TRUE;
  return conditionChoice(facts, expr.test, presenceOf(expr.yes, facts), presenceOf(expr.no, facts));
}

/** `expr` as a value of its own, where only `undefined` is left of a missing key. */
function detached(expr: Expr): Expr {
  if (expr === MISSING) return ABSENT;
  if (expr.kind !== 'conditional') return expr;
  if (expr.yes === MISSING && argsOf(expr.test, 'nullish')?.[0] === expr.no) return expr.no;
  const [yes, no] = [detached(expr.yes), detached(expr.no)];
  return yes === expr.yes && no === expr.no ? expr : { ...expr, yes, no };
}

function hasStructure(expr: Expr): boolean {
  if (isSymbolicChoice(expr)) return hasStructure(expr.yes) || hasStructure(expr.no);
  if (expr.kind === 'group') return hasStructure(expr.value);
  return (expr.kind === 'object' && expr.hasKnownKeys) || expr.kind === 'array' || argsOf(expr, 'concat') !== undefined;
}

function objectOf({ fields }: ObjectExpr, facts: Facts): object {
  const object: Record<string, unknown> = markNew({});
  const has = new Map<string, Expr>();
  for (const [key, value] of fields) {
    const when = presenceOf(value, facts);
    if (isFalse(when)) continue;
    has.set(key as string, when);
    setField(object, key as string, editable(value, facts));
  }
  const order = [...has].map(([key, when]) => ({ key, when }));
  if (!order.every(({ when }) => isTrue(when))) shapes.set(object, { order, has });
  return object;
}

/** The segments of the list `expr`. */
function segmentsIn(expr: Expr, facts: Facts): Segment[] {
  if (expr.kind === 'array') return expr.items.map((item) => itemSegment(editable(item, facts)));
  const runs = argsOf(expr, 'concat');
  if (runs) return runs.flatMap((run) => segmentsIn(run, facts));
  if (!isSymbolicChoice(expr) || !hasStructure(expr)) return [listSegment(expr)];
  const under = (test: Expr, side: Expr): Segment[] =>
    segmentsIn(side, facts).map((segment) => ({ ...segment, when: and(test, segment.when) }));
  return [...under(expr.test, expr.yes), ...under(not(expr.test), expr.no)];
}

/** New lists and objects for all the structure that `expr` has. The user's code may change them. */
export function editable(given: Expr, facts: Facts): unknown {
  const expr = detached(given);
  if (expr.kind === 'literal' || expr.kind === 'template') return fromExpr(expr);
  if (!hasStructure(expr)) {
    const { type, isPresent } = typeOf(expr, facts);
    if (!isSymbolic(expr) || !isPresent || expr.kind === 'group') return pending(expr);
    if (type === 'list') return newList([listSegment(expr)]);
    return type === 'object' ? newObject(expr) : pending(expr);
  }
  if (expr.kind === 'conditional') return newChoice(expr.test, editable(expr.yes, facts), editable(expr.no, facts));
  if (expr.kind === 'object') return objectOf(expr, facts);
  if (expr.kind !== 'group') return newList(segmentsIn(expr, facts));
  const value = editable(expr.value, facts);
  if (isPending(value)) return pending(expr);
  markGroup(value as object, expr.members);
  return value;
}

/** A value that the user's code has just computed. */
export const computed = (expr: Expr, facts: Facts): unknown => editable(compact(expr, facts), facts);

/** A value that is part of another, such as a field of the spec. Nothing in it may be changed. */
export function readOnly(expr: Expr, facts: Facts): unknown {
  if (hasStructure(expr)) return seal(editable(expr, facts));
  return fromExpr(expr.kind === 'object' ? expr : detached(expr));
}

/** The two sides of a value that a condition on the spec chooses. */
export function choiceOf(value: unknown, facts: Facts): Choice | undefined {
  const content = contentOf(value);
  if (content) return content.kind === 'choice' ? content : undefined;
  const given = exprOf(value);
  const expr = given?.kind === 'group' ? given.value : given;
  if (!isSymbolicChoice(expr)) return undefined;
  return { kind: 'choice', test: expr.test, yes: readOnly(expr.yes, facts), no: readOnly(expr.no, facts) };
}

/** `value` without the choices that this path has made already, and as plain data as far as it is known. */
export function current(value: unknown, facts: Facts): unknown {
  const content = contentOf(value);
  if (content?.kind === 'choice') {
    const side = facts.truth(content.test);
    return side === undefined ? value : current(side ? content.yes : content.no, facts);
  }
  const expr = hasIdentity(value) ? undefined : exprOf(value);
  if (!expr) return value;
  const side = isSymbolicChoice(expr) ? facts.truth(expr.test) : undefined;
  if (isSymbolicChoice(expr) && side !== undefined) return current(readOnly(side ? expr.yes : expr.no, facts), facts);
  const isKnown = expr.kind === 'literal' || expr.kind === 'template' || hasStructure(expr);
  return isKnown ? readOnly(expr, facts) : value;
}
