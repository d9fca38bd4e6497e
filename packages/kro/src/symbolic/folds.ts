// CEL has no variables to carry from one item to the next. So a loop's body runs with a stand-in, `carried`, for what a
// variable held before the turn, and what it holds afterwards is matched against the forms that need no state:
//
//   `${carried}${part}`           the parts, joined
//   carried + term                the sum of the terms
//   [...carried, item]            the items
//   { ...carried, [key]: value }  the entries
//   Math.max(carried, term)       the greatest term
//   test ? value : carried        the value of the last item that passes
import { type Expr, list, literal, member, record, same, template } from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { choice, concatenated, conditionChoice } from '../expr/merge.js';
import { argsOf, bool, isFalse, isTrue, lambda, not, op, opHere, stringOf, substituted } from '../expr/operations.js';
import { typeOf } from '../expr/value-type.js';

export interface Folding {
  readonly facts: Facts;
  readonly variable: string;
  readonly list: Expr;
  readonly carried: Expr & { kind: 'variable' };
  /** Whether `expr` is the same whatever any variable held before this turn. */
  isFresh(expr: Expr): boolean;
}

/** A way in which a turn adds to a value. */
interface Addition {
  readonly nothing: Expr;
  /** What `expr` is built on, and what it adds. */
  split(expr: Expr): readonly [base: Expr, added: readonly Expr[]] | undefined;
  together(parts: readonly Expr[]): Expr;
}

const firstAndRest = (parts: readonly Expr[] | undefined): [Expr, readonly Expr[]] | undefined =>
  parts?.[0] && [parts[0], parts.slice(1)];

const TEXT: Addition = {
  nothing: literal(''),
  split: (expr) => firstAndRest(expr.kind === 'template' ? expr.parts : (argsOf(expr, '+') ?? argsOf(expr, 'String'))),
  together: (parts) => template(parts.map(stringOf)),
};

const NUMBER: Addition = {
  nothing: literal(0),
  split(expr) {
    const [base, taken] = argsOf(expr, '-') ?? [];
    if (!base || !taken) return firstAndRest(argsOf(expr, '+'));
    return [base, [taken.kind === 'literal' ? literal(-Number(taken.value)) : op('negate', taken)]];
  },
  together: (parts) => parts.reduce((sum, part) => (same(sum, NUMBER.nothing) ? part : opHere('+', sum, part))),
};

const ITEMS: Addition = {
  nothing: list([]),
  split: (expr) => firstAndRest(argsOf(expr, 'concat') ?? argsOf(expr, 'spread')),
  together: concatenated,
};

const ENTRIES: Addition = {
  nothing: record([]),
  split: (expr) => firstAndRest(argsOf(expr, 'merge')),
  together(parts) {
    const filled = parts.filter((part) => !same(part, ENTRIES.nothing));
    return filled.length === 1 && filled[0]?.kind === 'object' ? filled[0] : opHere('merge', ...filled);
  },
};

function extreme(name: 'Math.min' | 'Math.max', carried: Expr): Addition {
  const isCarried = (term: Expr): boolean => same(term, carried);
  const split = (expr: Expr): [Expr, Expr[]] | undefined => {
    const [terms] = argsOf(expr, name) ?? [];
    if (terms?.kind !== 'array' || !terms.items.some(isCarried)) return undefined;
    return [carried, [list(terms.items.filter((term) => !isCarried(term)))]];
  };
  return { ...ITEMS, split };
}

/** What one turn adds, if `after` is `carried` and more on every path. */
function added(after: Expr, way: Addition, folding: Folding): Expr | undefined {
  const [content] = argsOf(after, 'named') ?? [];
  if (content) return added(content, way, folding);
  if (same(after, folding.carried)) return way.nothing;
  if (after.kind === 'conditional') {
    const yes = folding.isFresh(after.test) ? added(after.yes, way, folding) : undefined;
    const no = yes && added(after.no, way, folding);
    return yes && no && choice(folding.facts, after.test, yes, no);
  }
  const [base, parts = []] = way.split(after) ?? [];
  const before = base && parts.every(folding.isFresh) ? added(base, way, folding) : undefined;
  return before && way.together([before, ...parts]);
}

const each = ({ variable, list: items }: Folding, value: Expr): Expr => ({
  kind: 'collect',
  variable,
  list: items,
  value,
});

function allItems(run: Expr, folding: Folding): Expr {
  const [only, second] = run.kind === 'array' ? run.items : [];
  return only && !second ? each(folding, only) : opHere('.flat', each(folding, run));
}

/** All that the loop appends to a list. */
export function appendedItems(after: Expr, folding: Folding): Expr | undefined {
  const run = added(after, ITEMS, folding);
  return run && allItems(run, folding);
}

/** All that the loop adds to an object. */
export function addedEntries(after: Expr, folding: Folding): Expr | undefined {
  const entries = added(after, ENTRIES, folding);
  return entries && opHere('mergeAll', each(folding, entries));
}

/** The constant that every turn adds to a number, which makes that number a counter. */
export function stepOf(after: Expr, folding: Folding): number | undefined {
  const step = typeOf(folding.carried, folding.facts).type === 'number' ? added(after, NUMBER, folding) : undefined;
  return step?.kind === 'literal' && Number.isInteger(step.value) ? Number(step.value) : undefined;
}

function accumulated(initial: Expr, after: Expr, folding: Folding): Expr | undefined {
  switch (typeOf(folding.carried, folding.facts).type) {
    case 'string': {
      const part = added(after, TEXT, folding);
      return part && template([stringOf(initial), stringOf(opHere('.join', each(folding, part), literal('')))]);
    }
    case 'number': {
      const term = added(after, NUMBER, folding);
      if (term) return NUMBER.together([initial, opHere('sum', each(folding, term))]);
      for (const name of ['Math.max', 'Math.min'] as const) {
        const terms = added(after, extreme(name, folding.carried), folding);
        if (terms) return opHere(name, concatenated([list([initial]), allItems(terms, folding)]));
      }
      return undefined;
    }
    case 'list': {
      const items = appendedItems(after, folding);
      return items && concatenated([initial, items]);
    }
    case 'object': {
      const entries = addedEntries(after, folding);
      return entries && opHere('merge', initial, entries);
    }
    default:
      return undefined;
  }
}

/** A flag that stays once it is set, as in `found ||= test`, or once it is cleared. */
function latched(initial: Expr, after: Expr, folding: Folding): Expr | undefined {
  const { facts, carried, variable, list: items } = folding;
  const given = (before: boolean): Expr => facts.restrict(substituted(after, carried.name, bool(before)));
  if (typeOf(carried, facts).type !== 'boolean' || typeOf(after, facts).type !== 'boolean') return undefined;
  const latch = [true, false].find((value) => facts.truth(given(value)) === value && folding.isFresh(given(!value)));
  if (latch === undefined) return undefined;
  const turns = opHere(latch ? '.some' : '.every', items, lambda(variable, given(!latch)));
  return latch
    ? conditionChoice(facts, initial, bool(true), turns)
    : conditionChoice(facts, initial, turns, bool(false));
}

/** When a turn gives the variable a value that does not depend on the old one, and which. */
function assignment(after: Expr, folding: Folding): { when: Expr; value?: Expr | undefined } | undefined {
  if (same(after, folding.carried)) return { when: bool(false) };
  if (folding.isFresh(after)) return { when: bool(true), value: after };
  if (after.kind !== 'conditional' || !folding.isFresh(after.test)) return undefined;
  const [yes, no] = [assignment(after.yes, folding), assignment(after.no, folding)];
  if (!yes || !no) return undefined;
  const value =
    yes.value && no.value ? choice(folding.facts, after.test, yes.value, no.value) : (yes.value ?? no.value);
  return { when: conditionChoice(folding.facts, after.test, yes.when, no.when), value };
}

function lastAssigned(initial: Expr, after: Expr, folding: Folding): Expr | undefined {
  const { when, value } = assignment(after, folding) ?? {};
  if (!when || !value) return when && isFalse(when) ? initial : undefined;
  const passing = isTrue(when) ? folding.list : opHere('.filter', folding.list, lambda(folding.variable, when));
  const lastItem = opHere('entry', passing, op('-', member(passing, 'length'), literal(1)));
  const last = substituted(value, folding.variable, lastItem);
  return choice(folding.facts, not(op('===', member(passing, 'length'), literal(0))), last, initial);
}

/** What a variable holds after the loop, if it held `initial` before, and holds `after` at the end of a turn. */
export const folded = (initial: Expr, after: Expr, folding: Folding): Expr | undefined =>
  accumulated(initial, after, folding) ?? latched(initial, after, folding) ?? lastAssigned(initial, after, folding);
