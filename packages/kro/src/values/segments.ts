// Lists whose items depend on the spec.
import { type Expr, exprOf, isPending, isSpread, list, rebind, same, toExpr, unbind } from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { align, concatenated } from '../expr/merge.js';
import { and, argsOf, isTrue, not, opHere } from '../expr/operations.js';
import { typeOf } from '../expr/value-type.js';
import {
  contentOf,
  hasIdentity,
  isCertainItem,
  itemSegment,
  listSegment,
  referenceTo,
  type Segment,
} from './contents.js';
import { current, opaque } from './materialise.js';

/** Whether two values are the same to any code. */
export function isSameValue(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  const [one, other] = hasIdentity(a) || hasIdentity(b) ? [] : [opaque(a), opaque(b)];
  return one !== undefined && other !== undefined && same(one, other);
}

export const isSameSegment = (a: Segment, b: Segment): boolean =>
  same(a.when, b.when) && (a.list && b.list ? same(a.list, b.list) : a.list === b.list && isSameValue(a.item, b.item));

/** `entries`, each only where `test` holds too. */
export const onlyIf = <Entry extends { when: Expr }>(test: Expr, entries: readonly Entry[]): Entry[] =>
  entries.map((entry) => ({ ...entry, when: and(test, entry.when) }));

/** The segments of one list that is `yes` where `test` holds, and `no` elsewhere. */
export function mergeSegments(test: Expr, yes: readonly Segment[], no: readonly Segment[]): Segment[] {
  const { head, left, right, tail } = align(yes, no, isSameSegment);
  return [...head, ...onlyIf(test, left), ...onlyIf(not(test), right), ...tail];
}

/** The segments that a list has, whatever the path. */
export function ownSegments(target: unknown): readonly Segment[] | undefined {
  const content = contentOf(target);
  if (content) return content.kind === 'list' ? content.segments : undefined;
  return Array.isArray(target) && !isPending(target) ? Array.from(target, itemSegment) : undefined;
}

/** The segments that this path has not ruled out. */
export function remaining(segments: readonly Segment[], facts: Facts): Segment[] {
  return segments.flatMap((segment) => {
    const holds = facts.truth(segment.when);
    if (holds === undefined) return [segment];
    return holds ? [segment.list ? listSegment(segment.list) : itemSegment(segment.item)] : [];
  });
}

/** The segments of `given`, if it is a list on every path. */
export function segmentsOf(given: unknown, facts: Facts): readonly Segment[] | undefined {
  const value = current(given, facts);
  const content = contentOf(value);
  if (content?.kind === 'choice') {
    const yes = segmentsOf(content.yes, facts.given(content.test));
    const no = segmentsOf(content.no, facts.given(content.test, false));
    return yes && no && mergeSegments(content.test, yes, no);
  }
  const own = ownSegments(value);
  if (own) return remaining(own, facts);
  const expr = exprOf(value);
  return expr && typeOf(expr, facts).type === 'list' ? [listSegment(expr)] : undefined;
}

/** The segments for the items of a list literal or the arguments of a call, which may be spreads. */
export function segmentsOfItems(items: readonly unknown[], facts: Facts): Segment[] {
  return Array.from(items).flatMap((item) => {
    if (!isSpread(item)) return [itemSegment(item)];
    const segments = segmentsOf(item.spread, facts) ?? [listSegment(toExpr(item.spread))];
    return segments.map(({ when, list: inner, item }) =>
      inner
        ? { when, list: argsOf(inner, 'spread') || inner.kind === 'collect' ? inner : opHere('spread', inner) }
        : { when, item },
    );
  });
}

/** Whether every item of a list is known, though not whether the list has it. */
export const hasKnownItems = (segments: readonly Segment[]): boolean => segments.every((segment) => !segment.list);

/** Makes the list `target` have these segments. */
export function setSegments(target: object, segments: readonly Segment[]): void {
  if (!Array.isArray(target) || !segments.every(isCertainItem)) {
    rebind(target, referenceTo({ kind: 'list', segments }));
    return;
  }
  unbind(target);
  target.length = segments.length;
  for (const [index, { item }] of segments.entries()) target[index] = item;
}

/** The segments, with neighbours that have the same condition together. */
export function byCondition(segments: readonly Segment[]): { when: Expr; members: Segment[] }[] {
  const groups: { when: Expr; members: Segment[] }[] = [];
  for (const segment of segments) {
    const last = groups.at(-1);
    if (last && same(last.when, segment.when)) last.members.push(segment);
    else groups.push({ when: segment.when, members: [segment] });
  }
  return groups;
}

export function listExpr(segments: readonly Segment[]): Expr {
  const [only] = segments;
  if (only?.list && segments.length === 1 && isTrue(only.when)) return only.list;
  const runs = byCondition(segments).flatMap(({ when, members }): Expr[] => {
    const own = members.map((segment) => segment.list ?? list([toExpr(segment.item)]));
    return isTrue(when) ? own : [{ kind: 'conditional', test: when, yes: concatenated(own), no: list([]) }];
  });
  return concatenated(runs);
}
