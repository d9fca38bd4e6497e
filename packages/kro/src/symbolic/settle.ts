// The last resort for an operation that has no model. If the spec only chooses among known values, the path forks for
// each, and the operation runs as it is.
import { holdsUnknown } from '@trivet/compiler/runtime';
import { type Expr, holdsToken, isPlainObject, isSpread, literal, markNew, setField } from '@trivet/tracking';
import { isCallOf, isSymbolic, op } from '../expr/operations.js';
import { typeOf } from '../expr/value-type.js';
import { contentOf, type Segment } from '../values/contents.js';
import { choiceOf, opaque } from '../values/materialise.js';
import { hasKnownItems, segmentsOf } from '../values/segments.js';
import { type View, viewOf } from '../values/views.js';
import type { Machine } from './machine.js';

/** The values that `expr` can have, if its type says so. */
function domainOf({ facts }: Machine, expr: Expr): readonly unknown[] | undefined {
  if (!isSymbolic(expr) || expr.kind === 'literal' || expr.kind === 'conditional') return undefined;
  return facts.field(expr)?.schema.enum ?? (typeOf(expr, facts).type === 'boolean' ? [true, false] : undefined);
}

function hasFewValues(machine: Machine, expr: Expr, seen: Set<Expr>): boolean {
  if (expr.kind === 'literal' || seen.has(expr) || domainOf(machine, expr)) return true;
  seen.add(expr);
  const allFew = (parts: readonly Expr[]): boolean => parts.every((part) => hasFewValues(machine, part, seen));
  if (expr.kind === 'conditional') return isSymbolic(expr.test) && allFew([expr.yes, expr.no]);
  if (expr.kind === 'template') return allFew(expr.parts);
  return expr.kind === 'call' && isSymbolic(expr) && !isCallOf(expr, ['unfinished']) && allFew(expr.args);
}

function settleExpr(machine: Machine, expr: Expr): unknown {
  const { explorer } = machine;
  if (expr.kind === 'literal') return expr.value;
  if (expr.kind === 'conditional') return settleExpr(machine, explorer.decide(expr.test) ? expr.yes : expr.no);
  if (expr.kind === 'template') return expr.parts.map((part) => settleExpr(machine, part)).join('');
  const domain = domainOf(machine, expr);
  if (!domain && expr.kind === 'call') return expr.fn(...(expr.args.map((arg) => settleExpr(machine, arg)) as never[]));
  if (explorer.decide(op('nullish', expr))) return undefined;
  if (typeof domain?.[0] === 'boolean') return explorer.decide(expr);
  const isIt = (each: unknown): boolean => explorer.decide(op('===', expr, literal(each as string)));
  return domain?.slice(0, -1).find(isIt) ?? domain?.at(-1);
}

const hasAccessors = (object: object): boolean =>
  Object.values(Object.getOwnPropertyDescriptors(object)).some((descriptor) => !('value' in descriptor));

/** Whether the spec only chooses among known values for `given`. */
export function canSettle(machine: Machine, given: unknown): boolean {
  const value = machine.current(given);
  if (!holdsUnknown(value)) return true;
  const content = contentOf(value);
  if (content?.kind === 'choice') return canSettle(machine, content.yes) && canSettle(machine, content.no);
  const segments = segmentsOf(value, machine.facts);
  if (segments) return hasKnownItems(segments) && segments.every(({ item }) => canSettle(machine, item));
  const expr = opaque(value);
  if (expr) return hasFewValues(machine, expr, new Set());
  if (isSpread(value) || !isPlainObject(value) || hasAccessors(value)) return false;
  return Object.entries(value).every(([key, field]) => !holdsToken(key) && canSettle(machine, field));
}

/** The side of every choice at the top of `given` that this path takes. */
export function narrow(machine: Machine, given: unknown): unknown {
  const value = machine.current(given);
  const choice = choiceOf(value, machine.facts);
  return choice ? narrow(machine, machine.explorer.decide(choice.test) ? choice.yes : choice.no) : value;
}

/** The items that a list of known items has on this path. */
export const settleItems = (machine: Machine, segments: readonly Segment[]): unknown[] =>
  markNew(segments.filter(({ when }) => machine.explorer.decide(when)).map(({ item }) => item));

/** The fields that a closed object has on this path. */
function settleFields(machine: Machine, { order, values }: View): Record<string, unknown> {
  const object: Record<string, unknown> = markNew({});
  for (const { key, when } of order) if (machine.explorer.decide(when)) setField(object, key, values.get(key));
  return object;
}

/** `given` as it is on this path, for a value that `canSettle`. Whatever held something unknown is a copy. */
export function settle(machine: Machine, given: unknown): unknown {
  const value = narrow(machine, given);
  if (!holdsUnknown(value)) return value;
  const segments = segmentsOf(value, machine.facts);
  if (segments) return markNew(settleItems(machine, segments).map((item) => settle(machine, item)));
  const expr = opaque(value);
  if (expr) return settleExpr(machine, expr);
  const object = settleFields(machine, viewOf(value, machine.facts) as View);
  for (const [key, field] of Object.entries(object)) setField(object, key, settle(machine, field));
  return object;
}

/** `given` with the keys and items that it has on this path, at any depth. Its values stay as they are. */
export function settleShape(machine: Machine, given: unknown): unknown {
  const value = contentOf(given) ? narrow(machine, given) : machine.current(given);
  const { type, isPresent } = machine.typeOf(value);
  const segments = segmentsOf(value, machine.facts);
  if (segments)
    return hasKnownItems(segments)
      ? markNew(settleItems(machine, segments).map((item) => settleShape(machine, item)))
      : value;
  const isObject = opaque(value) ? type === 'object' && isPresent : isPlainObject(value) && !hasAccessors(value);
  const view = isObject && holdsUnknown(value) ? viewOf(value, machine.facts) : undefined;
  if (!view) return value;
  const object = settleFields(machine, view);
  for (const [key, field] of Object.entries(object)) setField(object, key, settleShape(machine, field));
  return object;
}
