// Objects whose keys depend on the spec. One whose keys are all known by name is *closed*: it stays a plain object, with
// a shape beside it. One with a computed key, or with a map spread into it, is *open*: it stands for an expression.
import { isClosed } from '@trivet/core/schema';
import {
  ABSENT,
  access,
  type Expr,
  exprOf,
  FALSE,
  type Field,
  holdsToken,
  isPending,
  member,
  parseText,
  pending,
  rebind,
  record,
  same,
  setField,
  TRUE,
  toExpr,
  toKey,
  unbind,
} from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { align, conditionChoice } from '../expr/merge.js';
import { compact } from '../expr/naming.js';
import { and, argsOf, isFalse, isTrue, not, op, opHere, or } from '../expr/operations.js';
import { typeOf } from '../expr/value-type.js';
import { type Shape, seal, shapes } from './contents.js';
import { choiceOf, current } from './materialise.js';
import { pick } from './pick.js';
import { isSameValue, onlyIf } from './segments.js';

/** All that a closed object holds. */
export interface View extends Shape {
  readonly values: ReadonlyMap<string, unknown>;
}

function viewFrom(entries: Iterable<readonly [string, unknown]>, when = (_key: string): Expr => TRUE): View {
  const values = new Map(entries);
  const order = [...values.keys()].map((key) => ({ key, when: when(key) }));
  return { values, order, has: new Map(order.map((slot) => [slot.key, slot.when])) };
}

export const EMPTY = viewFrom([]);

const isField = (descriptor: PropertyDescriptor | undefined): boolean =>
  descriptor?.enumerable === true && 'value' in descriptor;

/** The plain fields of a closed object. Its accessors are no part of its state. */
export function ownView(target: object): View {
  const keys = Object.keys(target).filter((key) => isField(Object.getOwnPropertyDescriptor(target, key)));
  return { ...viewFrom(keys.map((key) => [key, Reflect.get(target, key)])), ...shapes.get(target) };
}

/** The fields of an object from the spec, in the sorted order that a spec has on every back end. */
function viewOfSpec(expr: Expr, facts: Facts): View | undefined {
  const schema = facts.field(expr)?.schema;
  if (!schema || !isClosed(schema)) return undefined;
  const fields = Object.keys(schema.properties ?? {})
    .sort()
    .map((key) => [key, member(expr, key)] as const);
  const when = (key: string): Expr => {
    const isMissing = op('nullish', member(expr, key));
    return facts.truth(isMissing) === false ? TRUE : not(isMissing);
  };
  return viewFrom(
    fields.map(([key, field]) => [key, pending(field)]),
    when,
  );
}

/** Whether spreading `expr` adds nothing, as with the `false` of `on && { … }`. */
const addsNothing = (expr: Expr, facts: Facts): boolean =>
  facts.truth(expr) === false || ['boolean', 'number'].includes(typeOf(expr, facts).type ?? '');

/** What spreading `given` would copy, or `undefined` if it is open. */
export function viewOf(given: unknown, facts: Facts): View | undefined {
  const value = current(given, facts);
  const choice = choiceOf(value, facts);
  if (choice) {
    const yes = viewOf(choice.yes, facts.given(choice.test));
    const no = viewOf(choice.no, facts.given(choice.test, false));
    return yes && no && mergeViews(facts, choice.test, yes, no);
  }
  const expr = exprOf(value);
  if (expr) return addsNothing(expr, facts) ? EMPTY : viewOfSpec(expr, facts);
  const entries = Object.entries(value ?? {});
  if (holdsToken(value) || entries.some(([key]) => holdsToken(key))) return undefined;
  return { ...viewFrom(entries), ...shapes.get(value as object) };
}

const isSameSlot = (a: Shape['order'][number], b: Shape['order'][number]): boolean =>
  a.key === b.key && same(a.when, b.when);

export const isSameView = (a: View, b: View): boolean =>
  a.order.length === b.order.length &&
  a.order.every((slot, index) => isSameSlot(slot, b.order[index] ?? slot)) &&
  [...a.values].every(([key, value]) => isSameValue(value, b.values.get(key)));

export function mergeViews(facts: Facts, test: Expr, yes: View, no: View): View {
  const { head, left, right, tail } = align(yes.order, no.order, isSameSlot);
  const order = [...head, ...onlyIf(test, left), ...onlyIf(not(test), right), ...tail];
  const has = new Map<string, Expr>();
  const values = new Map<string, unknown>();
  for (const { key } of order) {
    if (has.has(key)) continue;
    has.set(key, compact(conditionChoice(facts, test, yes.has.get(key) ?? FALSE, no.has.get(key) ?? FALSE), facts));
    values.set(key, pick(facts, test, yes.values.get(key), no.values.get(key)));
  }
  return { order, has, values };
}

/** `{ ...below, ...above }`. */
export function overlay(facts: Facts, below: View, above: View): View {
  const order = [...below.order];
  for (const { key, when } of above.order) {
    const had = below.has.get(key) ?? FALSE;
    const isNew = facts.truth(had) !== true;
    // A key that is there already keeps its place.
    if (isNew) order.push({ key, when: and(when, not(had)) });
  }
  const has = new Map(below.has);
  const values = new Map(below.values);
  for (const [key, when] of above.has) {
    const value = above.values.get(key);
    const isCertain = isTrue(when) || !values.has(key);
    values.set(key, isCertain ? value : pick(facts, when, value, values.get(key)));
    has.set(key, isTrue(when) ? TRUE : compact(or(has.get(key) ?? FALSE, when), facts));
  }
  return { order, has, values };
}

export function without(view: View, keys: readonly unknown[]): View {
  const isKept = ([key]: readonly [string, unknown]): boolean => !keys.includes(key);
  return {
    order: view.order.filter(({ key }) => !keys.includes(key)),
    has: new Map([...view.has].filter(isKept)),
    values: new Map([...view.values].filter(isKept)),
  };
}

/** Reading a field by its name is not lifted, so an open object passes such reads on by itself. */
const FORWARDER = new Proxy(
  {},
  {
    get: (_, key, self) =>
      typeof key === 'symbol' || key === 'then' ? undefined : access(exprOf(self) ?? ABSENT, key),
  },
);

/** Makes `target` a closed object with these fields. */
export function setView(target: object, { order, has, values }: View): void {
  if (Object.getPrototypeOf(target) === FORWARDER) Object.setPrototypeOf(target, Object.prototype);
  unbind(target);
  const keys = [...ownView(target).values.keys()];
  const wanted = [...values.keys()];
  const firstMoved = keys.findIndex((key, index) => key !== wanted[index]);
  for (const key of firstMoved < 0 ? [] : keys.slice(firstMoved)) Reflect.deleteProperty(target, key);
  for (const [key, value] of values) {
    const isUnchanged = Object.hasOwn(target, key) && Object.is(Reflect.get(target, key), value);
    if (!isUnchanged) setField(target as Record<string, unknown>, key, value);
  }
  if (order.every(({ when }) => isTrue(when))) shapes.delete(target);
  else shapes.set(target, { order, has });
}

/** A closed object as parts of a merge. A key that it may lack is a part of its own, so that it takes nothing away. */
export function partsOfView({ has, values }: View, facts: Facts): Expr[] {
  const parts: Expr[] = [];
  for (const [key, when] of has) {
    const field: Field = [holdsToken(key) ? toKey(parseText(key)) : key, toExpr(seal(values.get(key)))];
    const last = parts.at(-1);
    if (!isTrue(when) && !isFalse(when)) {
      parts.push({ kind: 'conditional', test: when, yes: facts.given(when).restrict(record([field])), no: ABSENT });
    } else if (last?.kind === 'object' && last.hasKnownKeys && field[0] === key) {
      parts[parts.length - 1] = record([...last.fields, field]);
    } else parts.push(record([field]));
  }
  return parts;
}

export function mergeParts(test: Expr, yes: readonly Expr[], no: readonly Expr[]): Expr[] {
  const { head, left, right, tail } = align(yes, no, same);
  if (left.length + right.length === 0) return [...yes];
  const side = (parts: readonly Expr[]): Expr => (parts.length > 1 ? op('merge', ...parts) : (parts[0] ?? ABSENT));
  return [...head, { kind: 'conditional', test, yes: side(left), no: side(right) }, ...tail];
}

/** What spreading `given` would copy, as parts of a merge. */
export function partsOf(given: unknown, facts: Facts): readonly Expr[] {
  const view = viewOf(given, facts);
  if (view) return partsOfView(view, facts);
  const value = current(given, facts);
  const choice = choiceOf(value, facts);
  if (choice) {
    const yes = partsOf(choice.yes, facts.given(choice.test));
    return mergeParts(choice.test, yes, partsOf(choice.no, facts.given(choice.test, false)));
  }
  if (!isPending(value) && !holdsToken(value)) return partsOfView(viewFrom(Object.entries(value as object)), facts);
  const expr = toExpr(value);
  return argsOf(expr, 'merge') ?? [expr];
}

/** Makes `target` an open object. */
export function setParts(target: object, parts: readonly Expr[]): void {
  if (!isPending(target)) {
    setView(target, EMPTY);
    Object.setPrototypeOf(target, FORWARDER);
  }
  const [only] = parts;
  rebind(
    target,
    only && parts.length === 1 && only.kind !== 'conditional' && only.kind !== 'object'
      ? only
      : opHere('merge', ...parts),
  );
}
