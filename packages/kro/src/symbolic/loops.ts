import { inputsOf } from '@trivet/core/tracing';
import { ABSENT, type Expr, find, list, member, pending, same, TRUE } from '@trivet/tracking';
import { and, argsOf, lambda, mentions, op, opHere, SYMBOLIC, substituted, variableOf } from '../expr/operations.js';
import { itemSchemaOf } from '../expr/value-type.js';
import { type Cell, isSameState, stateOf } from '../values/cells.js';
import { readOnly } from '../values/materialise.js';
import { take } from '../values/snapshot.js';
import { type Carrier, carriersFor, refuseStatefulLoop } from './carriers.js';
import type { Effects, Explorer, Violation } from './explorer.js';
import type { Folding } from './folds.js';

/** The code for one item. It gets the item and its position. */
export type Visit = (item: unknown, position: unknown) => unknown;

/** What a loop runs over. */
export interface Range {
  readonly variable: string;
  readonly list: Expr;
  /** What the user's code gets, in terms of the variable. */
  readonly item: Expr;
  readonly position: Expr;
}

export interface Looped extends Range {
  /** What the code returned for an item. */
  readonly value: Expr;
  /** Whether it declared or changed anything. */
  readonly hasEffects: boolean;
}

export interface LoopOptions {
  /** Runs over the list that this one was mapped from, if it was. That keeps handles and structure within reach. */
  readonly isFused?: boolean;
  /** Says by what the code returns whether its effects are to be kept. */
  readonly keepsIf?: (value: Expr) => boolean;
}

/** One run of a loop's body, taken back. */
interface Pass {
  readonly value: Expr;
  readonly effects: Effects;
  readonly violations: readonly Violation[];
  /** What each carrier held at the end. */
  readonly afters: readonly (Expr | undefined)[];
}

const MOST_PASSES = 8;
const INTEGER = { type: 'integer' };

/** The list itself, past what only copies it. */
function unwrapped(expr: Expr): Expr {
  if (expr.kind === 'group') return unwrapped(expr.value);
  const [inner, second] = argsOf(expr, 'spread') ?? argsOf(expr, 'concat') ?? [];
  if (inner && !second) return unwrapped(inner);
  const [items] = argsOf(expr, 'items') ?? [];
  return items?.kind === 'collect' ? items : expr;
}

/** All that a pass put anywhere but into its carriers. */
function productsOf({ value, effects, violations }: Pass): Expr[] {
  const declared = [...effects.declarations.values()].flatMap((each) => [...each.steps, ...inputsOf(each)]);
  return [value, ...declared, ...violations.flatMap(({ conditions }) => conditions)];
}

/** Loops over symbolic lists. The body runs for one item that stands for all. */
export class Loops {
  private readonly lists: Expr[] = [];
  private readonly bound: string[] = [];

  constructor(private readonly explorer: Explorer) {}

  /** The same list at the same depth gets the same variable on every path, so that the paths can be merged. */
  private variableFor(items: Expr): string {
    const known = this.lists.findIndex((other) => same(other, items));
    return `${SYMBOLIC}${this.bound.length} ${known < 0 ? this.lists.push(items) - 1 : known}`;
  }

  private rangeOf(given: Expr, isFused: boolean): Range {
    const source = unwrapped(given);
    const inner = isFused && source.kind === 'collect' ? source : undefined;
    const items = inner?.list ?? source;
    const variable = inner && !this.bound.includes(inner.variable) ? inner.variable : this.variableFor(items);
    const self = variableOf(variable, itemSchemaOf(items, this.explorer.facts));
    const item = inner ? substituted(inner.value, inner.variable, self) : self;
    return {
      variable,
      list: items,
      item,
      position: argsOf(items, 'range') ? self : variableOf(`${variable} position`, INTEGER),
    };
  }

  /** CEL's loops have no position. Where one is used, the loop runs over the positions, and looks each item up. */
  private byPosition({ variable: old, list: items, item }: Range): Range {
    const positions = opHere('range', member(items, 'length'));
    const variable = this.variableFor(positions);
    const position = variableOf(variable, INTEGER);
    return { variable, list: positions, position, item: substituted(item, old, op('entry', items, position)) };
  }

  /**
   * Runs `visit` for each item of the list `source`.
   *
   * What the body changes, and whether it uses its position, shows only when it has run. So it runs again, with a
   * stand-in for each thing that it changed, until a pass brings nothing new.
   */
  over(source: Expr, visit: Visit, options: LoopOptions = {}): Looped {
    const { explorer } = this;
    let range = this.rangeOf(source, options.isFused ?? true);
    const carriers: Carrier[] = [];
    const cells: Cell[] = [];
    const branches = explorer.branches.length;
    for (let count = 0; count < MOST_PASSES; count++) {
      explorer.branches.length = branches;
      const pass = this.pass(range, visit, carriers, cells);
      const foldings = carriers.map((carrier) => this.foldingOf(carrier, carriers, range));
      const uses = (test: (node: Expr) => boolean, exprs: readonly (Expr | undefined)[]): boolean =>
        find(list(exprs.map((each) => each ?? ABSENT)), test) !== undefined;
      const usesState = uses((node) => carriers.some(({ carried }) => same(carried, node)), productsOf(pass));
      const { position } = range;
      const usesPosition =
        !argsOf(range.list, 'range') && uses((node) => same(node, position), [...productsOf(pass), ...pass.afters]);

      const isNew = this.addCarriers(pass, carriers);
      const counters = carriers.filter(
        (each, index) => foldings[index] && each.becomesCounter(pass.afters[index], foldings[index]),
      );
      if (usesPosition || (counters.length > 0 && !argsOf(range.list, 'range'))) range = this.byPosition(range);
      if (isNew || usesPosition || counters.length > 0) continue;
      if (usesState) refuseStatefulLoop();

      this.liftBranches(branches, range);
      const hasEffects = carriers.length + pass.effects.declarations.size > 0;
      if (options.keepsIf?.(pass.value) ?? true) {
        explorer.apply({ ...pass.effects, states: new Map() });
        for (const { cell } of carriers) explorer.journal.willSet(cell);
        for (const [index, carrier] of carriers.entries()) carrier.end(pass.afters[index], foldings[index] as Folding);
        this.keepViolations(pass, range);
      }
      return { ...range, value: pass.value, hasEffects };
    }
    return refuseStatefulLoop();
  }

  private foldingOf({ carried }: Carrier, all: readonly Carrier[], range: Range): Folding {
    const isFresh = (expr: Expr): boolean => all.every((each) => !mentions(expr, each.carried.name));
    return { ...range, carried, isFresh, facts: this.explorer.facts.without(range.variable, range.list) };
  }

  /** Adds a carrier for each thing that the pass changed and that has none. True if there was any. */
  private addCarriers({ effects }: Pass, carriers: Carrier[]): boolean {
    const before = carriers.length;
    let count = before;
    const nextName = (): string => `${this.bound.length} ${count++}`;
    for (const [cell, state] of effects.states) {
      const own = carriers.filter((each) => each.cell === cell);
      if (own.some(({ key }) => key === undefined) || isSameState(state, stateOf(cell))) continue;
      const found = carriersFor(cell, state, nextName, this.explorer.facts);
      if (own.length > 0 && found.some(({ key }) => key === undefined)) refuseStatefulLoop();
      carriers.push(...found.filter(({ key }) => !own.some((each) => each.key === key)));
    }
    return carriers.length > before;
  }

  /** The body throws if it does for any item. */
  private keepViolations({ violations }: Pass, { variable, list: items }: Range): void {
    const { explorer } = this;
    const outer = explorer.conditions;
    for (const violation of violations) {
      const own = violation.conditions.slice(outer.length).reduce(and, TRUE);
      explorer.violations.push({ ...violation, conditions: [...outer, opHere('.some', items, lambda(variable, own))] });
    }
  }

  /** The branches in the body are taken if some item takes them. */
  private liftBranches(from: number, { variable, list: items }: Range): void {
    const { branches, conditions: outer } = this.explorer;
    for (const conditions of branches.splice(from)) {
      const own = conditions.slice(outer.length).reduce(and, TRUE);
      branches.push([...outer, op('.some', items, lambda(variable, own))]);
    }
  }

  private pass(range: Range, visit: Visit, carriers: readonly Carrier[], cells: Cell[]): Pass {
    const { explorer } = this;
    const { variable, list: items, item, position } = range;
    const { facts } = explorer;
    const violations = explorer.violations.length;
    const start = explorer.checkpoint();
    const turn = (): unknown => pending(take(visit(readOnly(item, explorer.facts), pending(position))));
    this.bound.push(variable);
    explorer.facts = facts.without(variable, items);
    try {
      return explorer.recording(start, () => {
        for (const { cell } of carriers) explorer.journal.willSet(cell);
        for (const carrier of carriers) carrier.begin(position);
        const frame = { kind: 'each', variable, list: items } as const;
        const value = take(explorer.join(turn, { frame, cannotMerge: refuseStatefulLoop, keepsErrors: true }));
        const effects = explorer.effectsSince(start, cells);
        if ([...effects.declarations.keys()].some((id) => !effects.ids.includes(id))) refuseStatefulLoop();
        const afters = carriers.map((carrier) => carrier.read());
        return { value, effects, afters, violations: explorer.violations.splice(violations) };
      });
    } finally {
      explorer.rewind(start);
      explorer.facts = facts;
      this.bound.pop();
    }
  }
}
