// An expression is a copy, while JavaScript's lists and objects have an identity and can change. So where the spec
// decides which object a variable holds, which items a list has or which keys an object has, the objects themselves are
// kept, beside the conditions. They become an expression only when Trivet's API takes them in.
import { type Expr, exprOf, isPending, isPlainObject, markNew, pending, refuse, TRUE } from '@trivet/tracking';
import { SYMBOLIC } from '../expr/operations.js';

/** One of two values, at least one of which has an identity. */
export interface Choice {
  readonly kind: 'choice';
  readonly test: Expr;
  readonly yes: unknown;
  readonly no: unknown;
}

/** One item of a list, or all items of a symbolic list, which the list has only `when` a condition holds. */
export interface Segment {
  readonly when: Expr;
  readonly item?: unknown;
  readonly list?: Expr;
}

export interface Segmented {
  readonly kind: 'list';
  readonly segments: readonly Segment[];
}

/** Which keys an object has, and in which order. */
export interface Shape {
  /** A key stands here more than once if its place depends on the spec. Only one of its conditions then holds. */
  readonly order: readonly { readonly key: string; readonly when: Expr }[];
  readonly has: ReadonlyMap<string, Expr>;
}

const contents = new WeakMap<Expr, Choice | Segmented>();

/** The shapes of the plain objects that have one which depends on the spec. */
export const shapes = new WeakMap<object, Shape>();

/** The expression for a Pending that only refers to `content`. It is never printed. */
export function referenceTo(content: Choice | Segmented): Expr {
  const reference: Expr = { kind: 'variable', name: `${SYMBOLIC}reference`, label: 'This value' };
  contents.set(reference, content);
  return reference;
}

export const contentAt = (reference: Expr | undefined): Choice | Segmented | undefined =>
  reference && contents.get(reference);

export const contentOf = (value: unknown): Choice | Segmented | undefined => contentAt(exprOf(value));

export const newChoice = (test: Expr, yes: unknown, no: unknown): unknown =>
  pending(referenceTo({ kind: 'choice', test, yes, no }));

export const itemSegment = (item: unknown): Segment => ({ when: TRUE, item });
export const listSegment = (list: Expr): Segment => ({ when: TRUE, list });
export const isCertainItem = ({ when, list }: Segment): boolean => when === TRUE && !list;

/** The Pending values that stand for a list or an object of the body's own making, and so may be changed. */
const owned = new WeakSet<object>();

export function newObject(expr: Expr): object {
  const made = markNew(pending(expr) as object);
  owned.add(made);
  return made;
}

export function newList(segments: readonly Segment[]): unknown[] {
  if (segments.every(isCertainItem)) return markNew(segments.map(({ item }) => item));
  return newObject(referenceTo({ kind: 'list', segments })) as unknown[];
}

/** Whether `value` is, or stands for, an object that can be told from an equal one. */
export function hasIdentity(value: unknown): value is object {
  if (Object(value) !== value) return false;
  return typeof value === 'object' || !isPending(value) || owned.has(value as object) || contentOf(value) !== undefined;
}

/** The lists and objects that are copies of an expression, or that an expression has a copy of. */
const sealed = new WeakSet<object>();

export const isSealed = (value: unknown): boolean => sealed.has(value as object);

/** Notes that a change to `value`, or to anything in it, would no longer be seen everywhere. */
export function seal<Value>(value: Value): Value {
  if (!hasIdentity(value) || sealed.has(value)) return value;
  const content = contentOf(value);
  if (content?.kind === 'choice') [content.yes, content.no].forEach(seal);
  else if (content) for (const { item } of content.segments) seal(item);
  if (!isPending(value) && !Array.isArray(value) && !isPlainObject(value)) return value;
  sealed.add(value);
  if (!isPending(value)) Object.values(value).forEach(seal);
  return value;
}

export function checkChangeable(target: unknown): asserts target is object {
  if (hasIdentity(target) && !sealed.has(target)) return;
  const problem =
    'This changes a list or an object that comes from the spec, or that is already part of one that does.';
  refuse('untraceable', problem, 'Make a new one instead: `{ ...object, key: value }` or `[...list, item]`.');
}
