import type { JsonObject, Path, Scalar } from '@trivet/tracking';

/** A constant, a field with the value to assume when it is missing, or a sum. */
export type Operand = Scalar | { readonly path: Path; readonly or: Scalar } | { readonly sum: readonly Operand[] };

/** A question about a live object. It is data, so that it can be answered here and also be printed as CEL. */
export type Test =
  | { readonly is: 'equal' | 'atLeast'; readonly left: Operand; readonly right: Operand }
  | { readonly is: 'present'; readonly path: Path }
  /** Some item of the list at `path` passes. Inside, a path that starts with `ITEM` is read from that item. */
  | { readonly is: 'some'; readonly path: Path; readonly test: Test }
  | { readonly is: 'all' | 'any'; readonly tests: readonly Test[] }
  | { readonly is: 'not'; readonly test: Test };

export const ITEM = '@';

export interface Check {
  readonly test: Test;
  readonly reason: (object: JsonObject) => string;
}

export interface Failure extends Check {
  /** Narrows `test` by what only the controller's wording tells. No back end prints a failure, so this may be code. */
  readonly isFinal?: (object: JsonObject) => boolean;
}

/** An object is ready when it is `current` and meets every requirement. Short of that, a failure may be final. */
export interface Rule {
  /** The status describes this generation of the object. Until it does, nothing else in it counts. */
  readonly current?: Test;
  readonly requirements: readonly Check[];
  readonly failures: readonly Failure[];
}

/** A rule from the table, and the user's own function where that replaces the rule's requirements. */
export interface Readiness extends Rule {
  readonly custom?: ((live: never) => unknown) | undefined;
}

export interface Verdict {
  readonly state: 'ready' | 'waiting' | 'failed';
  readonly reason: string;
}

export const READY: Verdict = { state: 'ready', reason: 'ready' };

export const waiting = (reason: string): Verdict => ({ state: 'waiting', reason });

const split = (path: string): Path => path.split('.').map((key) => (key === '0' ? 0 : key));

export const field = (path: string, or: Scalar): Operand => ({ path: split(path), or });
export const equal = (left: Operand, right: Operand): Test => ({ is: 'equal', left, right });
export const atLeast = (left: Operand, right: Operand): Test => ({ is: 'atLeast', left, right });
export const present = (path: string): Test => ({ is: 'present', path: split(path) });
export const some = (path: string, test: Test): Test => ({ is: 'some', path: split(path), test });
export const all = (...tests: Test[]): Test => ({ is: 'all', tests });
export const any = (...tests: Test[]): Test => ({ is: 'any', tests });
export const not = (test: Test): Test => ({ is: 'not', test });

export const rule = (requirements: Check[], failures: Check[] = []): Rule => ({ requirements, failures });
