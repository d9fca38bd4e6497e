import type { Tracer } from '@trivet/core/tracing';
import {
  ABSENT,
  type Expr,
  fromExpr,
  locate,
  mapChildren,
  rebind,
  refuse,
  same,
  TrivetError,
  toExpr,
} from '@trivet/tracking';
import type { Explorer, Region } from './explorer.js';
import { Gathering, refuseStatefulLoop, UNFINISHED } from './gather.js';
import { choice } from './merge.js';
import { not, SYMBOLIC } from './operations.js';
import { guardFrame, type Outcome } from './outcome.js';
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
  private readonly pushedTo = new WeakSet<object>();
  private gathering: Gathering | undefined;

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
      this.explorer.explore({ facts: this.explorer.facts, breach }, () => ({
        value: toExpr(neverThrowing(what, this.snapshots, code)),
      })).value ?? ABSENT
    );
  }

  /** The same list at the same depth gets the same variable on every path, so that the paths can be merged. */
  private variableFor(list: Expr): string {
    const known = this.lists.findIndex((other) => same(other, list));
    return `${SYMBOLIC}${this.bound.length} ${known < 0 ? this.lists.push(list) - 1 : known}`;
  }

  /** A loop over `list.map(f)` is a loop over `list`, which keeps handles and structure within reach. */
  private open(given: Expr, fuse: boolean): Loop {
    const source = given.kind === 'group' ? given.value : given;
    const inner = fuse && source.kind === 'collect' ? source : undefined;
    const list = inner?.list ?? source;
    const variable = inner && !this.bound.includes(inner.variable) ? inner.variable : this.variableFor(list);
    const self: Expr = { kind: 'variable', name: variable };
    const breach = refuseStatefulLoop;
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
        value: this.snapshots.take(neverThrowing('A callback', this.snapshots, () => fn(item, variable))),
      }));
      return { kind: 'collect', variable, list, value };
    } finally {
      this.bound.pop();
    }
  }

  /** Whether the loop that is running takes over what its body adds to `target`. */
  gathers(target: object, addition: () => Expr, isPush: boolean): boolean {
    if (!this.gathering?.accepts(target)) return false;
    if (isPush) this.pushedTo.add(target);
    this.gathering.add(target, addition());
    return true;
  }

  /**
   * Hands a `for…of` loop the one symbolic item, once for each path through its body.
   * Returns what the loop adds to older lists and objects, which the caller must then add.
   */
  *iterate(given: Expr): Generator<unknown, { target: object; added: Expr; isPush: boolean }[]> {
    const loop = this.open(given, true);
    const gathering = new Gathering();
    const mark = this.tracer.ids.length;
    let outcome = yield* this.passes(loop, gathering);
    const { targets } = gathering;
    if (targets.length > 0) {
      // Only now are the targets known. Run again with each marked, to see whether the body also reads one.
      this.tracer.retract(mark);
      const before = targets.map((target) => toExpr(target));
      for (const target of targets) this.snapshots.change(target, () => UNFINISHED);
      try {
        outcome = yield* this.passes(loop, gathering);
      } finally {
        for (const [index, expr] of before.entries()) rebind(targets[index] as object, expr);
      }
      gathering.check(outcome);
    }
    return targets.map((target) => {
      const isPush = this.pushedTo.has(target);
      return {
        target,
        isPush,
        added: gathering.total(target, isPush, { variable: loop.variable, list: loop.list }, outcome),
      };
    });
  }

  private *passes({ region, variable, item }: Loop, gathering: Gathering): Generator<unknown, Outcome> {
    const paths = this.explorer.paths(region);
    const outer = this.gathering;
    let isInBody = false;
    this.bound.push(variable);
    this.gathering = gathering;
    try {
      for (let step = paths.next({ value: ABSENT }); ; ) {
        if (step.done) return step.value;
        gathering.begin();
        isInBody = true;
        yield fromExpr(item);
        isInBody = false;
        step = paths.next({ value: gathering.value((target) => this.pushedTo.has(target), this.explorer.facts) });
      }
    } finally {
      this.gathering = outer;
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

/** Runs code in which a `throw` would depend on an item or a live value, which no rule on the spec can stand for. */
function neverThrowing<Result>(what: string, snapshots: Snapshots, code: () => Result): Result {
  try {
    return code();
  } catch (error) {
    if (error instanceof TrivetError || snapshots.isStale) throw error;
    const source = locate(error as Error);
    throw new TrivetError('untraceable', `${what} may throw ${String(error)}`, {
      fix: 'kro cannot throw: return a value instead.',
      ...(source && { source }),
    });
  }
}
