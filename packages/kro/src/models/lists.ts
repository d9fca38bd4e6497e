// The methods of a list whose items depend on the spec.
import { $trivet, trusted } from '@trivet/compiler/runtime';
import { list, literal, markNew, member, pending } from '@trivet/tracking';
import { isMethodName } from '../expr/meanings.js';
import { and, bool, not, opHere, or } from '../expr/operations.js';
import { iterate } from '../symbolic/iterate.js';
import { type Machine, unsupported } from '../symbolic/machine.js';
import { canSettle, settle, settleItems } from '../symbolic/settle.js';
import { isCertainItem, itemSegment, listSegment, newList, type Segment } from '../values/contents.js';
import { opaque } from '../values/materialise.js';
import { hasKnownItems, listExpr, onlyIf, segmentsOf, segmentsOfItems } from '../values/segments.js';
import { take } from '../values/snapshot.js';
import { changeList, changeSettled } from './changes.js';
import { type ListCall, type Model, method, wholeOf } from './list-call.js';
import { filter, find, findIndex, map, reduce, someOrEvery, visitOf } from './list-callbacks.js';
import { join } from './list-text.js';

/** The segments that `value` adds in `concat` or `flat`: its own if it is a list, and otherwise itself. */
function flattened(machine: Machine, given: unknown): readonly Segment[] {
  const value = machine.current(given);
  const segments = segmentsOf(value, machine.facts);
  if (segments && machine.typeOf(value).isPresent !== false) return segments;
  const choice = machine.hardChoice(value);
  if (segments && (choice || !opaque(value))) return segments;
  if (choice)
    return [
      ...onlyIf(choice.test, flattened(machine, choice.yes)),
      ...onlyIf(not(choice.test), flattened(machine, choice.no)),
    ];
  const { type } = machine.typeOf(value);
  const isItem = !opaque(value) || (type !== undefined && type !== 'list');
  // Only the printer knows the type of a field of a resource.
  return isItem ? [itemSegment(value)] : [listSegment(opHere('.concat', list([]), take(value)))];
}

const flat: Model = (call) => {
  const { machine, segments, args } = call;
  if ((args[0] ?? 1) !== 1) return undefined;
  if (!hasKnownItems(segments)) return { value: machine.result(opHere('.flat', wholeOf(call))) };
  return { value: newList(segments.flatMap(({ when, item }) => onlyIf(when, flattened(machine, item)))) };
};

const includes: Model = (call) => {
  const { machine, segments, args } = call;
  if (args.length !== 1) return undefined;
  const isConstant = ({ when, item }: Segment): boolean =>
    when.kind === 'literal' && !opaque(item) && Object(item) !== item;
  if (!hasKnownItems(segments) || segments.every(isConstant)) {
    return { value: machine.result(opHere('.includes', listExpr(segments), machine.operand(args[0]))) };
  }
  const tests = segments.map(({ when, item }) => and(when, machine.condition($trivet.binary('===', item, args[0]))));
  return { value: machine.answer(tests.reduce((any, test) => opHere('Boolean', or(any, test)), bool(false))) };
};

/** `pop` and `shift`. */
const removeOne: Model = (call) => {
  const { machine, receiver, segments, name } = call;
  const isLast = name === 'pop';
  const end = segments.at(isLast ? -1 : 0);
  if (end && isCertainItem(end)) {
    changeList(machine, receiver, () => (isLast ? segments.slice(0, -1) : segments.slice(1)));
    return { value: end.item };
  }
  if (hasKnownItems(segments)) return undefined;
  const whole = wholeOf(call);
  const rest = isLast ? opHere('.slice', whole, literal(0), literal(-1)) : opHere('.slice', whole, literal(1));
  changeList(machine, receiver, () => [listSegment(rest)]);
  return { value: pending(isLast ? opHere('.at', whole, literal(-1)) : member(whole, 0)) };
};

const add: Model = ({ machine, receiver, name, args }) => {
  const added = segmentsOfItems(args, machine.facts);
  changeList(machine, receiver, (before) => (name === 'push' ? [...before, ...added] : [...added, ...before]));
  return { value: $trivet.get(receiver, 'length') };
};

/** A method that changes the list to what the method `copying` gives. */
const inPlace =
  (copying: string): Model =>
  ({ machine, receiver, args }) => {
    const segments = segmentsOf(method(receiver, copying, ...args), machine.facts) ?? [];
    changeList(machine, receiver, () => segments);
    return { value: receiver };
  };

const toSorted: Model = (call) =>
  call.args[0] === undefined ? { value: call.machine.result(opHere('sorted', listExpr(call.segments))) } : undefined;

/** A method that is one operation on the whole list. */
const whole: Model = (call) => {
  const { machine, name, args } = call;
  // A short list of known items is better run as it is, which keeps the identity of its items.
  const isShort = hasKnownItems(call.segments) && call.segments.length < 8;
  const canRun = isShort && name !== 'indexOf' && !args.some(opaque);
  if (!isMethodName(name) || canRun) return undefined;
  const result = opHere(`.${name}`, wholeOf(call), ...args.map((arg) => machine.operand(arg)));
  return { value: name === 'slice' ? newList([listSegment(result)]) : machine.result(result) };
};

const MODELS: Readonly<Record<string, Model>> = {
  map,
  filter,
  find,
  findIndex,
  reduce,
  join,
  flat,
  includes,
  toSorted,
  some: someOrEvery,
  every: someOrEvery,
  push: add,
  unshift: add,
  pop: removeOne,
  shift: removeOne,
  sort: inPlace('toSorted'),
  reverse: inPlace('toReversed'),
  indexOf: whole,
  at: whole,
  slice: (call) => (call.args.length === 0 ? { value: newList(call.segments) } : whole(call)),
  toString: (call: ListCall) => join({ ...call, args: [] }),
  values: ({ segments }) => ({ value: newList(segments) }),
  keys: ({ receiver }) => ({
    value: method(
      receiver,
      'map',
      trusted((_: unknown, position: unknown) => position),
    ),
  }),
  entries: ({ receiver }) => ({
    value: method(
      receiver,
      'map',
      trusted((item: unknown, position: unknown) => markNew([position, item])),
    ),
  }),
  flatMap: ({ receiver, args }) => ({ value: method(method(receiver, 'map', ...args), 'flat') }),
  findLast: ({ receiver, args }) => ({ value: method(method(receiver, 'filter', ...args), 'at', -1) }),
  concat: ({ machine, segments, args }) => ({
    value: newList([...segments, ...args.flatMap((arg) => flattened(machine, arg))]),
  }),
  forEach(call) {
    const visit = visitOf(call);
    iterate(call.machine, call.receiver, (item, position) => void visit(item, position));
    return { value: undefined };
  },
  toReversed: (call) => ({
    value: hasKnownItems(call.segments)
      ? newList(call.segments.toReversed())
      : call.machine.result(opHere('.toReversed', wholeOf(call))),
  }),
};

const CHANGES = new Set(['pop', 'shift', 'splice', 'fill', 'copyWithin']);

export function listMethod(call: ListCall): unknown {
  const { machine, receiver, segments, name, args } = call;
  const modelled = Object.hasOwn(MODELS, name) ? MODELS[name]?.(call) : undefined;
  if (modelled) return modelled.value;

  // Without a model, the method runs as it is, once for each set of items that the list may have.
  const positions = args.slice(0, name === 'splice' || name === 'toSpliced' ? 2 : undefined);
  const isPlain = segments.every(isCertainItem) && !positions.some(opaque);
  const canFork = hasKnownItems(segments) && canSettle(machine, positions.filter(opaque));
  const hasNothingToFork = isPlain && Array.isArray(receiver) && !opaque(receiver);
  if (!canFork || hasNothingToFork) {
    return unsupported(name === 'toSorted' ? 'Sorting with a function' : `This use of ${name}`);
  }
  const run = (items: unknown[]): unknown =>
    method(
      items,
      name,
      ...args.map((arg, index) => (index < positions.length && opaque(arg) ? settle(machine, arg) : arg)),
    );
  if (CHANGES.has(name)) return changeSettled(machine, receiver, name, run);
  return machine.explorer.join(() => run(settleItems(machine, segments)));
}
