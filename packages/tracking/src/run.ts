import { TrivetError } from './error.js';
import type { Expr } from './expr.js';
import type { Host } from './host.js';
import type { Merger } from './merger.js';
import { singleton } from './singleton.js';
import type { Site } from './site.js';

/** Code that runs once for a condition or an item that is not known yet, and so must not change anything older. */
export interface Fence {
  /** The run's clock when the code was entered. */
  readonly since: number;
  breach(): never;
}

/** The state of one run of a body. Runs share nothing, so they may nest or interleave. */
export interface Run {
  /** The random part of this run's tokens. */
  readonly nonce: string;
  /** What each token stands for, by its number. */
  readonly tokens: Expr[];
  /** What is collecting the run's declarations. */
  owner?: unknown;
  /** Gives operators a meaning on values that are not plain. Without one they are refused. */
  host?: Host | undefined;
  merger?: Merger | undefined;
  /** Set while a package's code runs on a real spec. It then takes a Pending as it would if it were not lifted. */
  isBlind?: boolean | undefined;
  fence?: Fence | undefined;
  clock: number;
  /** The first refusal, kept because the user's own `catch` could swallow it. */
  refusal?: TrivetError | undefined;
  /** Cleared by lifted code that is right, but that a replay would take for misuse. */
  replayable: boolean;
  /** Whether `text` came from outside the program, and so is never a token. */
  isData?: ((text: string) => boolean) | undefined;
  /** Gives the site of the declaration that is being made, by its number in the run. */
  siteAt?: ((index: number) => Site) | undefined;
  /** Called for every field access, to check or replace its result. */
  access?(object: Expr, key: string | number, result: Expr): unknown;
}

interface Shared {
  readonly exprs: WeakMap<object, Expr>;
  readonly groups: WeakMap<object, readonly string[]>;
  /** The random part that all tokens of this process have in common. */
  readonly mark: string;
  run: Run | undefined;
}

const twelveDigits = (): string => String(Math.floor(1e11 + Math.random() * 9e11));

export const shared: Shared = singleton('tracking.v1', () => ({
  exprs: new WeakMap(),
  groups: new WeakMap(),
  mark: twelveDigits(),
  run: undefined,
}));

/** All runs count on from one time, so that nothing which an earlier run left behind can pass for new. */
const latest = singleton('time.v1', () => ({ time: 0 }));

export const createRun = (): Run => ({ nonce: twelveDigits(), tokens: [], clock: ++latest.time, replayable: true });

/** Moves the run's clock on, and gives the new time. */
export function tick(run: Run): number {
  latest.time = Math.max(latest.time, run.clock) + 1;
  run.clock = latest.time;
  return run.clock;
}

export const currentRun = (): Run | undefined => shared.run;

/** Calls the synchronous `fn` as part of `run`, or of no run. A refusal that `fn` swallowed is thrown again. */
export function within<Result>(run: Run | undefined, fn: () => Result): Result {
  const outer = shared.run;
  shared.run = run;
  try {
    const result = fn();
    if (run?.refusal) throw run.refusal;
    return result;
  } catch (error) {
    throw run?.refusal ?? error;
  } finally {
    shared.run = outer;
  }
}

/** Stops the body at the line that is running. */
export function refuse(code: string, problem: string, fix: string, id?: string): never {
  const error = new TrivetError(code, problem, { fix, id });
  if (shared.run) shared.run.refusal ??= error;
  throw error;
}
