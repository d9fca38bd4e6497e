import type { Tracer } from '@trivet/core/backend';
import { ABSENT, type Expr, fromExpr, mapChildren, refuse, same, toExpr } from '@trivet/tracking';
import type { Ending, Explorer, Region } from './explorer.js';
import { choice } from './merge.js';
import { not, PLAIN } from './ops.js';
import { guardFrame } from './outcome.js';
import type { Snapshots } from './snapshots.js';

const rename = (expr: Expr, from: string, to: Expr): Expr =>
  expr.kind === 'variable' && expr.name === from ? to : mapChildren(expr, (child) => rename(child, from, to));

interface Loop {
  readonly region: Region;
  readonly variable: string;
  readonly list: Expr;
  /** What the user's code gets for an item. */
  readonly item: Expr;
}

/** Branches and loops whose input is symbolic. */
export class Control {
  private readonly lists: Expr[] = [];
  private readonly bound: string[] = [];

  constructor(
    private readonly tracer: Tracer,
    private readonly explorer: Explorer,
    private readonly snapshots: Snapshots,
  ) {}

  /** `test ? yes() : no()` as one expression. If a branch has effects or throws, the path forks instead. */
  choose(test: Expr, yes: () => unknown, no: () => unknown): unknown {
    const { explorer, tracer, snapshots } = this;
    const { facts } = explorer;
    if (facts.truth(test) !== undefined || snapshots.mustFork(test)) return explorer.decide(test) ? yes() : no();

    const mark = tracer.ids.length;
    const { refusal } = tracer.run;
    let isImpure = false;
    const breach = (): never => {
      isImpure = true;
      throw new Error('This branch has effects, and is run again on a path of its own.');
    };
    const branch = (code: () => unknown, holds: boolean): Expr => {
      const region = { frame: guardFrame(holds ? test : not(test)), facts: facts.given(test, holds), breach };
      return explorer.explore(region, () => ({ value: snapshots.take(code(), test) })).value ?? ABSENT;
    };
    try {
      const value = choice(facts, test, branch(yes, true), branch(no, false));
      if (!isImpure)
        return fromExpr(
          value.kind === 'conditional' && value.no.kind !== 'literal' && same(value.no, test)
            ? { ...value, no: test }
            : value,
        );
    } catch (error) {
      if (snapshots.isStale || (error as { code?: string } | undefined)?.code === 'too-many-paths') throw error;
    }
    tracer.retract(mark);
    tracer.run.refusal = refusal;
    return explorer.decide(test) ? yes() : no();
  }

  /** Runs code that may not change anything, such as a derive function, and returns its value on all paths. */
  pure(what: string, code: () => unknown): Expr {
    const breach = (): never =>
      refuse('untraceable', `${what} changes something outside itself.`, 'Make it pure: return the value.');
    return (
      this.explorer.explore({ facts: this.explorer.facts, breach }, () => ({ value: toExpr(code()) })).value ?? ABSENT
    );
  }

  /** The same list at the same depth gets the same variable on every path, so that the paths can be merged. */
  private variableFor(list: Expr): string {
    const known = this.lists.findIndex((other) => same(other, list));
    return `${PLAIN}${this.bound.length} ${known < 0 ? this.lists.push(list) - 1 : known}`;
  }

  /** A loop over `list.map(f)` is a loop over `list`, which keeps handles and structure within reach. */
  private open(given: Expr, fuse: boolean): Loop {
    const source = given.kind === 'group' ? given.value : given;
    const inner = fuse && source.kind === 'collect' ? source : undefined;
    const list = inner?.list ?? source;
    const variable = inner && !this.bound.includes(inner.variable) ? inner.variable : this.variableFor(list);
    const self: Expr = { kind: 'variable', name: variable };
    const breach = (): never =>
      refuse(
        'untraceable',
        'This changes something outside a loop over a list from the spec, and kro has no such state.',
        'Compute the value with map, filter, some or join instead: [...fixed, ...list.map((item) => …)].',
      );
    const region = {
      frame: { kind: 'each', variable, list } as const,
      facts: this.explorer.facts.without(variable),
      breach,
    };
    return { region, variable, list, item: inner ? rename(inner.value, inner.variable, self) : self };
  }

  /** `fn` for each item, as a list. */
  loop(given: Expr, fn: (item: Expr, variable: string) => unknown, fuse = true): Expr & { kind: 'collect' } {
    const { region, variable, list, item } = this.open(given, fuse);
    this.bound.push(variable);
    try {
      const { value = ABSENT } = this.explorer.explore(region, () => ({
        value: this.snapshots.take(fn(item, variable)),
      }));
      return { kind: 'collect', variable, list, value };
    } finally {
      this.bound.pop();
    }
  }

  /** Hands a `for…of` loop the one symbolic item, once for each path through its body. */
  *iterate(given: Expr): Generator<unknown> {
    const { region, variable, item } = this.open(given, true);
    const paths = this.explorer.paths(region);
    const ending: Ending = { value: ABSENT };
    let isInBody = false;
    this.bound.push(variable);
    try {
      while (!paths.next(ending).done) {
        isInBody = true;
        yield fromExpr(item);
        isInBody = false;
      }
    } finally {
      this.bound.pop();
      paths.return(undefined as never);
      if (isInBody) {
        const problem = 'A loop over a list from the spec is left early, by break, return or throw.';
        refuse(
          'untraceable',
          problem,
          'Use continue, or filter, find or some on the list. Put checks of items in the schema.',
        );
      }
    }
  }
}
