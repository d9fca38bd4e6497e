// Whatever lifted code can change, as state that can be read, set again, and merged.
import { type Binding, type Expr, exprOf, isPlainObject, refuse, same } from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { argsOf } from '../expr/operations.js';
import type { Segment } from './contents.js';
import { pick } from './pick.js';
import { isSameSegment, isSameValue, mergeSegments, ownSegments, setSegments } from './segments.js';
import { isSameView, mergeParts, mergeViews, ownView, partsOfView, setParts, setView, type View } from './views.js';

/** A variable, or a list or an object. */
export type Cell = { readonly binding: Binding } | { readonly target: object };

export type State =
  | { readonly kind: 'value'; readonly value: unknown }
  | { readonly kind: 'list'; readonly segments: readonly Segment[] }
  | { readonly kind: 'closed'; readonly view: View }
  | { readonly kind: 'open'; readonly parts: readonly Expr[] };

export function stateOf(cell: Cell): State {
  if ('binding' in cell) return { kind: 'value', value: cell.binding.read() };
  const segments = ownSegments(cell.target);
  if (segments) return { kind: 'list', segments };
  const expr = exprOf(cell.target);
  return expr
    ? { kind: 'open', parts: argsOf(expr, 'merge') ?? [expr] }
    : { kind: 'closed', view: ownView(cell.target) };
}

export function setState(cell: Cell, state: State): void {
  if ('binding' in cell) {
    // A constant cannot be assigned even its own value.
    if (state.kind === 'value' && !Object.is(cell.binding.read(), state.value)) cell.binding.write(state.value);
  } else if (state.kind === 'list') setSegments(cell.target, state.segments);
  else if (state.kind === 'closed') setView(cell.target, state.view);
  else if (state.kind === 'open') openUp(cell.target, state.parts);
}

function openUp(target: object, parts: readonly Expr[]): void {
  if (!exprOf(target) && !isPlainObject(target)) {
    refuse('untraceable', 'The spec decides the keys of an instance of a class.', 'Keep them in a plain object: `{}`.');
  }
  setParts(target, parts);
}

const isSameList = <Item>(a: readonly Item[], b: readonly Item[], agree: (x: Item, y: Item) => boolean): boolean =>
  a.length === b.length && a.every((item, index) => agree(item, b[index] as Item));

export function isSameState(a: State, b: State): boolean {
  if (a.kind === 'value' && b.kind === 'value') return isSameValue(a.value, b.value);
  if (a.kind === 'list' && b.kind === 'list') return isSameList(a.segments, b.segments, isSameSegment);
  if (a.kind === 'closed' && b.kind === 'closed') return isSameView(a.view, b.view);
  return a.kind === 'open' && b.kind === 'open' && isSameList(a.parts, b.parts, same);
}

export function partsIn(state: State, facts: Facts): readonly Expr[] {
  if (state.kind === 'closed') return partsOfView(state.view, facts);
  return state.kind === 'open' ? state.parts : [];
}

export function mergeStates(facts: Facts, test: Expr, yes: State, no: State): State {
  if (isSameState(yes, no)) return yes;
  if (yes.kind === 'value' && no.kind === 'value')
    return { kind: 'value', value: pick(facts, test, yes.value, no.value) };
  if (yes.kind === 'list' && no.kind === 'list')
    return { kind: 'list', segments: mergeSegments(test, yes.segments, no.segments) };
  if (yes.kind === 'closed' && no.kind === 'closed')
    return { kind: 'closed', view: mergeViews(facts, test, yes.view, no.view) };
  return { kind: 'open', parts: mergeParts(test, partsIn(yes, facts), partsIn(no, facts)) };
}
