// Changing fields and items.
import { $trivet, refusingHost } from '@trivet/compiler/runtime';
import { checkFence, type Expr, list, markNew } from '@trivet/tracking';
import { isConstantChoice, opHere, stringOf } from '../expr/operations.js';
import { isLive, type Machine, unsupported } from '../symbolic/machine.js';
import { canSettle, settle, settleItems } from '../symbolic/settle.js';
import { partsIn, setState, stateOf } from '../values/cells.js';
import { contentOf, isCertainItem, itemSegment, newObject, type Segment } from '../values/contents.js';
import { choiceOf, opaque } from '../values/materialise.js';
import { hasKnownItems, segmentsOf, setSegments } from '../values/segments.js';
import { overlay, partsOf, setView, viewOf, without } from '../values/views.js';
import { type Key, lengthOf } from './fields.js';

function willChange(machine: Machine, target: unknown): asserts target is object {
  if (Object(target) === target) checkFence(target as object);
  machine.explorer.journal.willChange(target);
}

/** Gives the list `target` the segments that `change` makes of its own. */
export function changeList(
  machine: Machine,
  target: unknown,
  change: (segments: readonly Segment[]) => readonly Segment[],
): void {
  willChange(machine, target);
  const state = stateOf({ target });
  setSegments(target, change(state.kind === 'list' ? state.segments : []));
}

/** Calls `change` on the plain items of the list `target`, once for each set of items that it may have. */
export function changeSettled(
  machine: Machine,
  target: unknown,
  what: string,
  change: (items: unknown[]) => unknown,
): unknown {
  return machine.explorer.join(() => {
    const segments = segmentsOf(target, machine.facts);
    const items =
      segments && hasKnownItems(segments)
        ? settleItems(machine, segments)
        : unsupported(`${what} on a list from the spec`);
    const result = change(items);
    changeList(machine, target, () => segmentsOf(items, machine.facts) ?? []);
    return result === items ? target : result;
  });
}

/** `Object.assign(target, source)`. */
export function spreadInto(machine: Machine, given: unknown, source: unknown): void {
  const target = machine.current(given);
  const choice = contentOf(target);
  if (choice?.kind === 'choice') {
    machine.split(choice, (side) => spreadInto(machine, side, source));
    return;
  }
  if (isLive(target)) refusingHost.assign(target as object, '', undefined);
  if (isLive(source)) refusingHost.object([source]);
  willChange(machine, target);
  const { facts } = machine;
  const before = stateOf({ target });
  const added = viewOf(source, facts);
  if (before.kind === 'list') unsupported('Giving fields to a list');
  if (before.kind === 'closed' && added) setView(target, overlay(facts, before.view, added));
  else setState({ target }, { kind: 'open', parts: [...partsIn(before, facts), ...partsOf(source, facts)] });
}

/** An object literal with spreads or computed keys. */
export function objectFrom(machine: Machine, parts: readonly unknown[]): unknown {
  const object = markNew({});
  for (const part of parts) spreadInto(machine, object, part);
  return object;
}

/** `target[key] = value`. */
export function assign(machine: Machine, given: unknown, givenKey: unknown, value: unknown): void {
  const [target, key] = [machine.current(given), machine.current(givenKey)];
  const content = contentOf(target);
  const keyChoice = opaque(key) && isConstantChoice(machine.operand(key)) ? choiceOf(key, machine.facts) : undefined;
  const set = (object: unknown, name: unknown): void => {
    $trivet.slot(object, name).value = value;
  };
  if (content?.kind === 'choice') machine.split(content, (side) => set(side, key));
  else if (keyChoice) machine.split(keyChoice, (side) => set(target, side));
  else if (target !== given || key !== givenKey) set(target, key);
  else if (content || Array.isArray(target)) assignItem(machine, target, key, value);
  else spreadInto(machine, target, { [key as string]: value });
}

function assignItem(machine: Machine, target: unknown, key: unknown, value: unknown): void {
  const segments = segmentsOf(target, machine.facts) ?? [];
  const index = Number(opaque(key) ? Number.NaN : key);
  if (index < segments.length && segments.slice(0, index + 1).every(isCertainItem)) {
    changeList(machine, target, () => segments.with(index, itemSegment(value)));
    return;
  }
  // `list[list.length] = item` is a push.
  const isAtEnd = $trivet.binary('===', key, lengthOf(machine, segments)) === true;
  if (isAtEnd) changeList(machine, target, (before) => [...before, itemSegment(value)]);
  else if (!canSettle(machine, key)) unsupported('Assigning to a position from the spec', 'Use `map`.');
  else
    changeSettled(machine, target, 'Assigning to a position', (items) =>
      Reflect.set(items, settle(machine, key) as Key, value),
    );
}

/** An open object without `keys`. */
function omitting(machine: Machine, object: unknown, keys: readonly unknown[]): Expr {
  const names = keys.map((key) => stringOf(machine.operand(key)));
  return opHere('omit', machine.operand(object), list(names));
}

/** `delete target[key]`. */
export function remove(machine: Machine, given: unknown, key: unknown): void {
  const target = machine.current(given);
  const content = contentOf(target);
  if (content?.kind === 'choice') {
    machine.split(content, (side) => $trivet.remove(side, key));
    return;
  }
  if (isLive(target) || isLive(key)) refusingHost.assign(target as object, key, undefined);
  willChange(machine, target);
  const before = stateOf({ target });
  if (before.kind === 'list') unsupported('delete on a list', 'Use `filter`.');
  if (before.kind === 'closed' && !opaque(key)) setView(target, without(before.view, [String(key)]));
  else setState({ target }, { kind: 'open', parts: [omitting(machine, target, [key])] });
}

/** What `...rest` holds in a pattern that has taken `keys`. */
export function restOf(machine: Machine, object: unknown, keys: readonly unknown[]): unknown {
  if (isLive(object)) refusingHost.object([object]);
  const view = keys.some(opaque) ? undefined : viewOf(object, machine.facts);
  if (!view) return newObject(omitting(machine, objectFrom(machine, [object]), keys));
  const rest = markNew({});
  setView(rest, without(view, keys.map(String)));
  return rest;
}
