import type { JsonObject, Path, Scalar } from '@trivet/tracking';

/** A constant, a field with the value to assume when it is missing, a sum, joined text, or a number that may be text. */
export type Operand =
  | Scalar
  | { readonly path: Path; readonly or: Scalar }
  | { readonly sum: readonly Operand[] }
  | { readonly text: readonly Operand[] }
  | { readonly number: Operand };

/** A question about a live object. It is data, so that it can be answered here and also be printed as CEL. */
export type Test =
  | { readonly is: 'equal' | 'atLeast'; readonly left: Operand; readonly right: Operand }
  | { readonly is: 'among'; readonly value: Operand; readonly values: readonly Scalar[] }
  | { readonly is: 'present'; readonly path: Path }
  /** Some item of the list at `path` passes. Inside, a path that starts with `ITEM` is read from that item. */
  | { readonly is: 'some'; readonly path: Path; readonly test: Test }
  /** One of these fields of the status is there, and passes. Inside, `ITEM` is its value as text. */
  | { readonly is: 'someField'; readonly keys: readonly string[]; readonly test: Test }
  /** The text is one of `words`, or contains one, in either case. The words are plain letters and spaces. */
  | { readonly is: 'word' | 'containing'; readonly text: Operand; readonly words: readonly string[] }
  /** Both pass, or neither does. */
  | { readonly is: 'alike'; readonly left: Test; readonly right: Test }
  | { readonly is: 'all' | 'any'; readonly tests: readonly Test[] }
  | { readonly is: 'not'; readonly test: Test };

export const ITEM = '@';

export interface Check {
  readonly test: Test;
  readonly reason: (object: JsonObject) => string;
}

export interface Failure extends Check {
  /** Narrows `test` by what only the controller's wording tells. It is code, so a GitOps tool waits instead. */
  readonly isFinal?: (object: JsonObject) => boolean;
}

/** An object is ready when it is `current` and meets every requirement. Short of that, a failure may be final. */
export interface Rule {
  /** The status describes this generation of the object. Until it does, nothing else in it counts. */
  readonly current?: Test;
  readonly requirements: readonly Check[];
  readonly failures: readonly Failure[];
  /** It is the general rule, which a kind gets that the table does not list. */
  readonly isGuess?: true;
}

/** A rule from the table, and the user's own function where that replaces the rule's requirements. */
export interface Readiness extends Rule {
  readonly custom?: ((live: never) => unknown) | undefined;
}

/** What a user may put in the place of a kind's rule. The function gets the plain live object. */
export type ReadyWhen<Live = never> = 'exists' | ((live: Live) => unknown);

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
export const among = (value: Operand, values: readonly Scalar[]): Test => ({ is: 'among', value, values });
export const present = (path: string): Test => ({ is: 'present', path: split(path) });
export const some = (path: string, test: Test): Test => ({ is: 'some', path: split(path), test });
export const someField = (keys: readonly string[], test: Test): Test => ({ is: 'someField', keys, test });
export const word = (text: Operand, words: readonly string[]): Test => ({ is: 'word', text, words });
export const containing = (text: Operand, words: readonly string[]): Test => ({ is: 'containing', text, words });
export const alike = (left: Test, right: Test): Test => ({ is: 'alike', left, right });
export const all = (...tests: Test[]): Test => ({ is: 'all', tests });
export const any = (...tests: Test[]): Test => ({ is: 'any', tests });
export const not = (test: Test): Test => ({ is: 'not', test });

export const rule = (requirements: Check[], failures: Check[] = []): Rule => ({ requirements, failures });
