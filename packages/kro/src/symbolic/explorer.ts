import { isThrownOnPurpose } from '@trivet/compiler/runtime';
import type { Frame, Tracer } from '@trivet/core/tracing';
import { birthOf, type Expr, locate, refuse, type Site, same, TrivetError, tick } from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { not, siteNow } from '../expr/operations.js';
import { type Cell, isSameState, mergeStates, type State, setState, stateOf } from '../values/cells.js';
import { Journal, type Mark } from '../values/journal.js';
import { noteStatement, pick } from '../values/pick.js';
import { type Declarations, mergeDeclaration, type Traced } from './declarations.js';

/** These bound only what cannot be merged, such as a loop whose end depends on the spec. */
const MOST_PATHS = 2048;
const MOST_CONDITIONS = 300;

/** The specs on which the body throws. */
export interface Violation {
  /** It throws where all of these hold. */
  readonly conditions: readonly Expr[];
  readonly error: unknown;
  readonly message: string;
  readonly site: Site;
  /** Whether a `throw` statement says so. Anything else is a fault in the code. */
  readonly isIntended: boolean;
}

export interface JoinOptions {
  /** Whether the code is a statement, and not only an expression. */
  readonly isStatement?: boolean;
  /** Whether it is the whole body. */
  readonly isOutermost?: boolean;
  /** The loop that the code is the body of. */
  readonly frame?: Frame;
  /** Refuses code whose paths cannot be merged. Without it, those paths go on in the code around it. */
  readonly cannotMerge?: () => never;
  /** Whether the code may not run at all, as the body of a loop. That it always throws is then only a violation. */
  readonly keepsErrors?: boolean;
}

/** The point that a trace has reached, to go back to. */
export interface Checkpoint extends Mark {
  readonly ids: number;
  readonly declarations: number;
}

/** What some code has changed since a checkpoint. */
export interface Effects {
  readonly states: ReadonlyMap<Cell, State>;
  readonly declarations: ReadonlyMap<string, Traced>;
  /** The ids that it claimed. */
  readonly ids: readonly string[];
}

type Ending = { readonly value: unknown } | { readonly error: unknown };
type Outcome = Effects & { readonly value: unknown };

interface Decision {
  readonly test: Expr;
  readonly holds: boolean;
  /** What held before it. */
  readonly facts: Facts;
}

/** One run of the code of a join. */
interface Path {
  /** The decisions that it was started with, followed by those that it has made. */
  readonly decisions: Decision[];
  readonly outer: Path | undefined;
  /** The birth of the oldest thing that it changed in a way that cannot be taken back. */
  oldestUnseen: number;
}

/** The search through one join. */
interface Search extends JoinOptions {
  readonly code: () => unknown;
  readonly start: Checkpoint;
  readonly cells: Cell[];
  paths: number;
  firstError?: { readonly error: unknown };
  /** Set when the search stops, and the path that ran last goes on outside the join. */
  handedOver?: Ending;
}

const conditionOf = ({ test, holds }: Decision): Expr => (holds ? test : not(test));

/**
 * Runs code on every path through it, and joins the paths again.
 *
 * A condition that is still open is answered with true, and noted. When the code of the innermost join ends, its changes
 * are taken back and it runs again with the answer false. Then each thing that either run changed gets one value for
 * both, and the code after the join runs once. A hundred `if`s in a row are thus two hundred short runs.
 */
export class Explorer {
  readonly journal = new Journal();
  readonly violations: Violation[] = [];
  /** The conditions that lead to each side of each branch, for the check on sample specs. */
  readonly branches: (readonly Expr[])[] = [];
  /** How many `try` blocks the running code is in. */
  tries = 0;
  private path: Path | undefined;

  constructor(
    private readonly tracer: Tracer & { readonly declarations: Declarations },
    public facts: Facts,
    /** Turns a declaration's `readyWhen` function into an expression, so that two can be compared. */
    private readonly finish: (declaration: Traced) => Traced,
    /** With this off, only expressions are joined, and each statement doubles the paths through all that follows. */
    private readonly joinsStatements: boolean,
  ) {}

  /** The conditions that lead to the running code. */
  get conditions(): Expr[] {
    const paths: Path[] = [];
    for (let path = this.path; path; path = path.outer) paths.unshift(path);
    return paths.flatMap(({ decisions }) => decisions.map(conditionOf));
  }

  /** Which way `test` goes on this path. The first time that it is open, the path forks. */
  decide(test: Expr): boolean {
    const known = this.facts.truth(test);
    if (known !== undefined) return known;
    const { conditions } = this;
    if (conditions.length >= MOST_CONDITIONS) {
      const problem = 'The spec decides how often this loop or recursion runs, in a way that kro cannot follow.';
      refuse('too-many-paths', problem, 'Loop over a list, or count: `for (let i = 0; i < count; i++)`.');
    }
    this.branches.push([...conditions, test], [...conditions, not(test)]);
    this.path?.decisions.push({ test, holds: true, facts: this.facts });
    this.facts = this.facts.given(test);
    return true;
  }

  /** `test ? yes() : no()`. */
  choose(test: Expr, yes: () => unknown, no: () => unknown = () => undefined): unknown {
    const known = this.facts.truth(test);
    if (known !== undefined) return known ? yes() : no();
    return this.join(() => (this.decide(test) ? yes() : no()));
  }

  willChangeUnseen(target: object): void {
    if (this.path) this.path.oldestUnseen = Math.min(this.path.oldestUnseen, birthOf(target));
  }

  checkpoint(): Checkpoint {
    const { tracer, journal } = this;
    const time = tick(tracer.run);
    return { time, position: journal.position, ids: tracer.ids.length, declarations: tracer.declarations.position };
  }

  /** What has changed since `start`. `cells` collects the cells, so that each is the same object on every path. */
  effectsSince(start: Checkpoint, cells: Cell[]): Effects {
    const { tracer, journal } = this;
    const states = new Map(journal.changedSince(start, cells).map((cell) => [cell, stateOf(cell)]));
    return {
      states,
      declarations: tracer.declarations.changedSince(start.declarations),
      ids: tracer.ids.slice(start.ids),
    };
  }

  rewind(start: Checkpoint): void {
    this.tracer.retract(start.ids);
    this.tracer.declarations.undo(start.declarations);
    this.journal.undo(start);
  }

  /** Runs `code` so that all its changes to anything older than `start` are in the journal. */
  recording<Result>(start: Checkpoint, code: () => Result): Result {
    const { since } = this.journal;
    this.journal.since = start.time;
    try {
      return code();
    } finally {
      this.journal.since = since;
    }
  }

  apply({ states, declarations, ids }: Effects): void {
    for (const [cell, state] of states) {
      if (isSameState(state, stateOf(cell))) continue;
      this.journal.willSet(cell);
      setState(cell, state);
    }
    this.tracer.ids.push(...ids.filter((id) => declarations.has(id)));
    for (const [id, declaration] of declarations) this.tracer.declarations.set(id, declaration);
  }

  /** Runs `code` on every path through it, and leaves the trace in one state that stands for them all. */
  join(code: () => unknown, options: JoinOptions = {}): unknown {
    if (options.isStatement && !this.joinsStatements) return code();
    const { facts, tracer } = this;
    const { frames } = tracer;
    const violations = this.violations.length;
    const search: Search = { ...options, code, start: this.checkpoint(), cells: [], paths: 0 };
    if (options.frame) tracer.frames = [...frames, options.frame];
    try {
      const outcome = this.recording(search.start, () => this.search(search, [], facts));
      const ending = search.handedOver ?? outcome ?? (options.keepsErrors ? undefined : search.firstError);
      if (!search.handedOver) {
        // Where every path throws, the error goes on, and the join around this one notes it.
        if (!outcome && !options.keepsErrors) this.violations.length = violations;
        this.facts = this.violations.slice(violations).reduce((all, each) => all.excluding(each.conditions), facts);
        if (outcome) this.apply(outcome);
      }
      if (ending && 'error' in ending) throw ending.error;
      return ending?.value;
    } finally {
      tracer.frames = frames;
    }
  }

  /** The outcome of all paths that start with the decisions `taken`. There is none if they all throw. */
  private search(search: Search, taken: readonly Decision[], facts: Facts): Outcome | undefined {
    if (++search.paths > MOST_PATHS) refuseTooMany();
    const path: Path = { decisions: [...taken], outer: this.path, oldestUnseen: Number.POSITIVE_INFINITY };
    let outcome = this.follow(search, path, facts);
    for (let index = path.decisions.length - 1; index >= taken.length && !search.handedOver; index--) {
      const decision = path.decisions[index] as Decision;
      const other = { ...decision, holds: !decision.holds };
      const next = this.search(
        search,
        [...path.decisions.slice(0, index), other],
        other.facts.given(other.test, other.holds),
      );
      if (search.handedOver) return undefined;
      if (search.isStatement || search.isOutermost) noteStatement(decision.test);
      const [yes, no] = decision.holds ? [outcome, next] : [next, outcome];
      // A path that throws is no valid instance, so the other needs no condition.
      outcome = yes && no ? this.merge(decision, yes, no) : (yes ?? no);
    }
    return outcome;
  }

  /** Runs the code once. Unless the path is handed over, its changes are taken back. */
  private follow(search: Search, path: Path, facts: Facts): Outcome | undefined {
    const { tries } = this;
    this.facts = facts;
    this.path = path;
    let ending: Ending;
    try {
      ending = { value: search.code() };
    } catch (error) {
      ending = { error };
    }
    const conditions = 'error' in ending ? this.conditions : [];
    this.path = path.outer;
    this.tries = tries;
    if ('error' in ending && this.isRefusal(ending.error)) throw ending.error;

    const isUnseen = path.oldestUnseen < search.start.time;
    const mayBeCaught = 'error' in ending && tries > 0;
    if (search.cannotMerge && path.outer && (isUnseen || mayBeCaught)) search.cannotMerge();
    if (path.outer && !search.cannotMerge && (path.decisions.length === 0 || isUnseen || mayBeCaught)) {
      path.outer.decisions.push(...path.decisions);
      path.outer.oldestUnseen = Math.min(path.outer.oldestUnseen, path.oldestUnseen);
      search.handedOver = ending;
      return undefined;
    }

    const effects = this.effectsSince(search.start, search.cells);
    this.rewind(search.start);
    if ('value' in ending) return { ...effects, value: ending.value };
    search.firstError ??= ending;
    this.noteViolation(conditions, ending.error);
    return undefined;
  }

  private isRefusal(error: unknown): boolean {
    const isOurs = error instanceof TrivetError && error.code !== 'threw';
    return isOurs || this.tracer.run.refusal !== undefined;
  }

  noteViolation(conditions: readonly Expr[], error: unknown): void {
    const covers = (other: Violation): boolean =>
      other.conditions.every((condition) => conditions.some((own) => same(own, condition)));
    if (this.violations.some(covers)) return;
    const cause = error instanceof TrivetError && error.code === 'threw' ? error.cause : error;
    const site = cause instanceof Error && locate(cause) ? cause : siteNow();
    // The message may hold values of the spec, which kro could not show.
    const message = (cause instanceof Error ? cause.message : String(cause)).replace(/⟦Pending [^⟧]*⟧/g, '…');
    this.violations.push({ conditions, error, message, site, isIntended: isThrownOnPurpose(cause) });
  }

  private merge({ test, facts }: Decision, yes: Outcome, no: Outcome): Outcome {
    const states = new Map<Cell, State>();
    for (const cell of new Set([...yes.states.keys(), ...no.states.keys()])) {
      const [one, other] = [yes, no].map((side) => side.states.get(cell) ?? stateOf(cell)) as [State, State];
      states.set(cell, mergeStates(facts, test, one, other));
    }

    const declarations = new Map<string, Traced>();
    for (const id of new Set([...yes.declarations.keys(), ...no.declarations.keys()])) {
      let [one, other] = [yes, no].map((side) => side.declarations.get(id) ?? this.tracer.declarations.get(id));
      if (one && other) [one, other] = [this.finish(one), this.finish(other)];
      declarations.set(id, mergeDeclaration(facts, test, this.tracer.frames.length, one, other));
    }
    const ids = [...new Set([...yes.ids, ...no.ids])];
    return { states, declarations, ids, value: pick(facts, test, yes.value, no.value) };
  }
}

function refuseTooMany(): never {
  return refuse(
    'too-many-paths',
    `There are more than ${MOST_PATHS} ways through this code that cannot be merged. That happens where a condition on the spec changes a Map, a Set or another object with hidden state, or decides what is given to code that is not lifted.`,
    'Keep such values in lists and plain objects: `items.push(item)`.',
  );
}
