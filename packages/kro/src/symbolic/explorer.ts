import type { Frame, Tracer } from '@trivet/core/tracing';
import { type Expr, FALSE, here, locate, raiseFence, refuse, type Site, TRUE } from '@trivet/tracking';
import type { Facts } from './facts.js';
import { mergeOutcomes, type Outcome, type Traced } from './outcome.js';

/** The most paths through one body, loop or callback. */
const PATH_LIMIT = 2048;
const DEPTH_LIMIT = 64;

/** A piece of the user's code that is run once for each path through it. */
export interface Region {
  readonly frame?: Frame;
  /** What holds inside it. */
  readonly facts: Facts;
  /** Called when it is about to change something older than itself. Only the body itself has none. */
  readonly breach?: () => never;
  readonly isStatus?: boolean;
}

/** How one run ended. */
export type Ending = { readonly value: Expr } | { readonly error: unknown };

interface Decision {
  readonly test: Expr;
  readonly facts: Facts;
}

/** Finds every path through a region by running it again with each condition decided the other way, and merges them. */
export class Explorer {
  private decisions: Decision[] = [];
  private forks = new Map<string, Site>();

  constructor(
    private readonly tracer: Tracer,
    public facts: Facts,
    /** Completes a declaration at the end of the path that made it. */
    private readonly finish: (declaration: Traced) => Traced,
  ) {}

  /** Which way `test` goes on this path. The first time that it is open, the path forks. */
  decide(test: Expr): boolean {
    const known = this.facts.truth(test);
    if (known !== undefined) return known;
    if (this.decisions.length >= DEPTH_LIMIT) {
      const fix =
        'If this is a loop, its length must be known: loop over a list in the spec, or up to a constant with an if inside.';
      refuse('too-many-paths', `More than ${DEPTH_LIMIT} conditions on the spec lie on one path.`, fix);
    }
    if (this.forks.size < DEPTH_LIMIT)
      this.forks.set(
        JSON.stringify(test, (key, value) => (key === 'site' ? undefined : value)),
        here(),
      );
    this.decisions.push({ test, facts: this.facts });
    this.facts = this.facts.given(test);
    return true;
  }

  /** Yields once for each path; the caller runs the code and says how it ended. Declarations are left in the tracer. */
  *paths(region: Region): Generator<void, Outcome, Ending> {
    const outcome = yield* this.search(region, region.facts, { paths: 0 });
    for (const declaration of outcome.declarations) {
      this.tracer.ids.push(declaration.id);
      this.tracer.declarations.set(declaration.id, declaration);
    }
    return outcome;
  }

  /** Runs `code` on every path. */
  explore(region: Region, code: () => Ending): Outcome {
    const paths = this.paths(region);
    try {
      for (let step = paths.next({ error: undefined }); ; step = paths.next(code())) if (step.done) return step.value;
    } finally {
      paths.return(undefined as never);
    }
  }

  private *search(region: Region, facts: Facts, count: { paths: number }): Generator<void, Outcome, Ending> {
    if (++count.paths > PATH_LIMIT) this.refuseTooMany();
    const decisions: Decision[] = [];
    let outcome = yield* this.once(region, facts, decisions);
    const depth = this.tracer.frames.length + (region.frame ? 1 : 0);
    for (const decision of decisions.toReversed()) {
      const other = yield* this.search(region, decision.facts.given(decision.test, false), count);
      outcome = mergeOutcomes(decision.test, outcome, other, {
        facts: decision.facts,
        depth,
        isStatus: region.isStatus === true,
      });
    }
    return outcome;
  }

  private *once({ frame, breach }: Region, facts: Facts, decisions: Decision[]): Generator<void, Outcome, Ending> {
    const { tracer } = this;
    const outer = { facts: this.facts, decisions: this.decisions, frames: tracer.frames };
    const mark = tracer.ids.length;
    const lowerFence = breach && raiseFence(tracer.run, breach);
    this.facts = facts;
    this.decisions = decisions;
    if (frame) tracer.frames = [...outer.frames, frame];
    try {
      const ending = yield;
      if ('error' in ending) return { declarations: [], value: undefined, violation: TRUE, error: ending.error };
      return { declarations: tracer.declaredSince(mark).map(this.finish), value: ending.value, violation: FALSE };
    } finally {
      tracer.retract(mark);
      lowerFence?.();
      tracer.frames = outer.frames;
      this.facts = outer.facts;
      this.decisions = outer.decisions;
    }
  }

  private refuseTooMany(): never {
    const lines = new Set([...this.forks.values()].map(locate).map((source) => `${source?.file}:${source?.line}`));
    return refuse(
      'too-many-paths',
      `There are more than ${PATH_LIMIT} paths through these conditions on the spec:\n  ${[...lines].join('\n  ')}`,
      'Write some as when(condition, () => …), or as expressions with ?:, ?? or &&. Those add no paths.',
    );
  }
}
