// The methods of a list that call a function for each item.
import { $trivet } from '@trivet/compiler/runtime';
import { type Expr, markNew, member, pending } from '@trivet/tracking';
import { bool, lambda, not, opHere } from '../expr/operations.js';
import { iterate } from '../symbolic/iterate.js';
import type { Looped, Visit } from '../symbolic/loops.js';
import { unsupported } from '../symbolic/machine.js';
import { itemSegment, newList, type Segment } from '../values/contents.js';
import { hasKnownItems, onlyIf } from '../values/segments.js';
import { changeList } from './changes.js';
import { type ListCall, type Model, method, wholeOf } from './list-call.js';

export function visitOf({ receiver, args: [callback, self] }: ListCall): Visit {
  if (typeof callback !== 'function') throw new TypeError(`${String(callback)} is not a function`);
  const takesItemAlone = callback === Boolean || callback === String || callback === Number;
  return (item, position) => method(callback, 'call', self, item, ...(takesItemAlone ? [] : [position, receiver]));
}

/** Calls `visit` for each segment of a list of known items, where the list has it. Gives the segments that it returns. */
function eachKnown(
  { machine, segments }: ListCall,
  visit: (item: unknown, position: unknown) => readonly Segment[],
): unknown {
  const result = markNew([]);
  const add = (item: unknown, position: unknown): void => {
    const added = visit(item, position);
    changeList(machine, result, (before) => [...before, ...added]);
  };
  iterate(machine, newList(segments), add);
  return result;
}

const collected = ({ variable, list: items }: Looped, value: Expr): Expr => ({
  kind: 'collect',
  variable,
  list: items,
  value,
});

export const map: Model = (call) => {
  const visit = visitOf(call);
  if (hasKnownItems(call.segments))
    return { value: eachKnown(call, (item, position) => [itemSegment(visit(item, position))]) };
  const looped = call.machine.loops.over(wholeOf(call), visit);
  return { value: call.machine.result(collected(looped, looped.value)) };
};

/** Runs a callback whose result is a condition, for a symbolic list. */
function ask(call: ListCall): Looped & { readonly test: Expr } {
  const { machine, name } = call;
  const source = wholeOf(call);
  const visit = visitOf(call);
  const isFused = source.kind === 'collect' && ['object', 'array'].includes(source.value.kind);
  const looped = machine.loops.over(source, (item, position) => pending(machine.condition(visit(item, position))), {
    isFused,
  });
  if (looped.hasEffects && name !== 'filter')
    unsupported(`A callback of ${name} that changes or declares something`, 'Use `for…of`.');
  return { ...looped, test: lambda(looped.variable, looped.value) };
}

const isItself = ({ item, variable }: Looped): boolean => item.kind === 'variable' && item.name === variable;

export const filter: Model = (call) => {
  const { machine } = call;
  if (hasKnownItems(call.segments)) {
    const visit = visitOf(call);
    const keep = (item: unknown, position: unknown): Segment[] => {
      const test = machine.condition(visit(item, position));
      return test.kind === 'literal' && !test.value ? [] : onlyIf(test, [itemSegment(item)]);
    };
    return { value: eachKnown(call, keep) };
  }
  const asked = ask(call);
  const passing = opHere('.filter', asked.list, asked.test);
  return { value: machine.result(isItself(asked) ? passing : collected({ ...asked, list: passing }, asked.item)) };
};

/** Tries the known items in turn. The first that passes, or fails if `wanted` is false, gives the result. */
function firstKnown(call: ListCall, wanted: boolean, found: Visit, otherwise: unknown): unknown {
  const { machine, segments } = call;
  const visit = visitOf(call);
  const turn = (item: unknown, position: unknown): unknown => {
    const test = machine.condition(visit(item, position));
    return machine.explorer.decide(wanted ? test : not(test)) ? [found(item, position)] : undefined;
  };
  return machine.explorer.join(() => {
    const [result] = (iterate(machine, newList(segments), turn) as unknown[] | undefined) ?? [otherwise];
    return result;
  });
}

export const someOrEvery: Model = (call) => {
  const isSome = call.name === 'some';
  if (hasKnownItems(call.segments)) return { value: firstKnown(call, isSome, () => isSome, !isSome) };
  const asked = ask(call);
  return { value: call.machine.result(opHere(isSome ? '.some' : '.every', asked.list, asked.test)) };
};

export const find: Model = (call) => {
  if (hasKnownItems(call.segments)) return { value: firstKnown(call, true, (item) => item, undefined) };
  const asked = ask(call);
  if (isItself(asked)) return { value: pending(opHere('.find', asked.list, asked.test)) };
  return {
    value: pending(member(collected({ ...asked, list: opHere('.filter', asked.list, asked.test) }, asked.item), 0)),
  };
};

export const findIndex: Model = (call) => {
  if (hasKnownItems(call.segments)) return { value: firstKnown(call, true, (_, position) => position, -1) };
  const asked = ask(call);
  return {
    value: call.machine.result(opHere('.indexOf', collected(asked, opHere('Boolean', asked.value)), bool(true))),
  };
};

export const reduce: Model = (call) => {
  const { machine, receiver, args } = call;
  if (args.length < 2) return undefined;
  const state = markNew({ total: args[1] });
  iterate(machine, receiver, (item, position) => {
    const next = $trivet.fn(args[0], 'callback')(state.total, item, position, receiver);
    $trivet.slot(state, 'total').value = next;
  });
  return { value: state.total };
};
