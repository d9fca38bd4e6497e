// What a loop over a symbolic list changes outside itself: variables, fields, lists and objects.
import type { JsonSchema } from '@trivet/core';
import { currentRun, type Expr, literal, member, refuse, TrivetError, toExpr } from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { isTrue, op, opHere, SYMBOLIC, variableOf } from '../expr/operations.js';
import { typeOf } from '../expr/value-type.js';
import { type Cell, partsIn, type State, setState, stateOf } from '../values/cells.js';
import { listSegment, seal } from '../values/contents.js';
import { computed, readOnly } from '../values/materialise.js';
import { isSameValue, listExpr } from '../values/segments.js';
import { take } from '../values/snapshot.js';
import { addedEntries, appendedItems, type Folding, folded, stepOf } from './folds.js';

export const STATEFUL_LOOP = {
  problem: 'This loop over a list from the spec carries state from one item to the next in a way that kro cannot.',
  fix: 'A loop may add to a text, a number, a list or an object that it does not read. Otherwise use `map`, `filter` or `some`.',
};

export const refuseStatefulLoop = (): never => refuse('untraceable', STATEFUL_LOOP.problem, STATEFUL_LOOP.fix);

const CARRIED = `${SYMBOLIC}carried `;

/** One thing that a turn changes. */
export interface Carrier {
  readonly cell: Cell;
  /** The field of the object, if only that changes. */
  readonly key?: string | undefined;
  /** The stand-in for what it holds before a turn. */
  readonly carried: Expr & { kind: 'variable' };
  /** Sets it to that stand-in. A counter gets its true value, from the position of the item. */
  begin(position: Expr): void;
  /** What it holds now, unless that is no data. */
  read(): Expr | undefined;
  /** True if it has just turned out to be a counter. */
  becomesCounter(after: Expr | undefined, folding: Folding): boolean;
  /** Sets it to what it holds after the whole loop. */
  end(after: Expr | undefined, folding: Folding): void;
}

function dataOf(value: unknown): Expr | undefined {
  const run = currentRun();
  const refusal = run?.refusal;
  try {
    return toExpr(value);
  } catch (error) {
    if (!(error instanceof TrivetError) || !run) throw error;
    run.refusal = refusal;
    return undefined;
  }
}

const SCHEMA_TYPES = { string: 'string', number: 'number', boolean: 'boolean', list: 'array', object: 'object' };

function standIn(name: string, schema: JsonSchema | undefined): Carrier['carried'] {
  return variableOf(CARRIED + name, schema) as Carrier['carried'];
}

interface Place {
  get(): unknown;
  set(value: unknown): void;
}

function valueCarrier(cell: Cell, key: string | undefined, place: Place, name: string, facts: Facts): Carrier {
  const before = place.get();
  const initial = dataOf(before);
  const { type, isPresent } = initial ? typeOf(initial, facts) : { type: undefined, isPresent: false };
  const carried = standIn(name, type && isPresent ? { type: SCHEMA_TYPES[type] } : undefined);
  let step: number | undefined;
  const counted = (turns: Expr): Expr => {
    const distance = step === 1 ? turns : op('*', turns, literal(step));
    return initial?.kind === 'literal' && initial.value === 0 ? distance : op('+', initial ?? literal(0), distance);
  };
  return {
    ...{ cell, key, carried },
    begin: (position) => place.set(readOnly(step === undefined ? carried : counted(position), facts)),
    read: () => dataOf(seal(place.get())),
    becomesCounter(after, folding) {
      if (step !== undefined || !after) return false;
      step = stepOf(after, folding);
      return step !== undefined;
    },
    end(after, folding) {
      if (step !== undefined) return place.set(computed(counted(member(folding.list, 'length')), facts));
      const result = initial && after && folded(take(before), after, folding);
      // Many a variable is only used inside the loop, so it is no fault yet that its last value is not known.
      return place.set(computed(result ?? opHere('unfinished'), facts));
    },
  };
}

function listCarrier(cell: Cell, before: State & { kind: 'list' }, name: string): Carrier {
  const carried = standIn(name, { type: 'array' });
  return {
    ...{ cell, carried, becomesCounter: () => false },
    begin: () => setState(cell, { kind: 'list', segments: [listSegment(carried)] }),
    read() {
      const state = stateOf(cell);
      const segments = state.kind === 'list' ? state.segments : [];
      for (const { item } of segments) seal(item);
      return listExpr(segments);
    },
    end(after, folding) {
      const items = (after && appendedItems(after, folding)) ?? refuseStatefulLoop();
      setState(cell, { kind: 'list', segments: [...before.segments, listSegment(items)] });
    },
  };
}

function objectCarrier(cell: Cell, before: State, name: string, facts: Facts): Carrier {
  const carried = standIn(name, { type: 'object' });
  return {
    ...{ cell, carried, becomesCounter: () => false },
    begin: () => setState(cell, { kind: 'open', parts: [carried] }),
    read: () => op('merge', ...partsIn(stateOf(cell), facts)),
    end(after, folding) {
      const entries = (after && addedEntries(after, folding)) ?? refuseStatefulLoop();
      setState(cell, { kind: 'open', parts: [...partsIn(before, facts), entries] });
    },
  };
}

/** The carriers for a cell that is as it was before the loop, and that one turn left in the state `after`. */
export function carriersFor(cell: Cell, after: State, nextName: () => string, facts: Facts): Carrier[] {
  if ('binding' in cell)
    return [valueCarrier(cell, undefined, { get: cell.binding.read, set: cell.binding.write }, nextName(), facts)];
  const before = stateOf(cell);
  if (before.kind === 'list') return [listCarrier(cell, before, nextName())];
  if (before.kind !== 'closed' || after.kind !== 'closed') return [objectCarrier(cell, before, nextName(), facts)];

  const { has, values } = before.view;
  const keepsKeys = after.view.has.size === has.size && [...after.view.has.values(), ...has.values()].every(isTrue);
  if (!keepsKeys || [...has.keys()].some((key) => !after.view.has.has(key))) refuseStatefulLoop();
  const changed = [...values].filter(([key, value]) => !isSameValue(value, after.view.values.get(key)));
  return changed.map(([key]) => {
    const place = {
      get: () => Reflect.get(cell.target, key),
      set: (value: unknown) => Reflect.set(cell.target, key, value),
    };
    return valueCarrier(cell, key, place, nextName(), facts);
  });
}
