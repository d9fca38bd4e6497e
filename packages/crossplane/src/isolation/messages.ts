// What the server and its worker processes say to each other.
import type { Source } from '@trivet/core';
import type { FirstValuesChange } from '../pipeline/first-values.js';
import type { Answer } from '../server/answer.js';

/** Marks a worker process, and holds the most memory that it may have, in bytes. */
export const WORKER_VARIABLE = 'TRIVET_WORKER_MEMORY';

/** Where each composition is defined, by `Kind.group`. */
export type Sources = ReadonlyMap<string, Source | undefined>;

export type ToWorker =
  | { readonly type: 'call'; readonly request: Buffer }
  | { readonly type: 'remember'; readonly changes: readonly FirstValuesChange[] };

export interface Answered {
  readonly type: 'answered';
  readonly answer: Answer;
  /** What the other workers must learn before they answer for the same composite. */
  readonly changes: readonly FirstValuesChange[];
}

export type FromWorker = { readonly type: 'started'; readonly sources: Sources } | Answered;
