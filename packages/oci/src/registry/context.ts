import type { OciError } from '../errors.js';
import type { Repository } from '../reference.js';
import type { Session } from './session.js';

/** What a client tells of its work. */
export type RegistryEvent =
  /** Part of a blob has gone over the network. After a retry, `done` starts again. */
  | { readonly type: 'transfer'; readonly digest: string; readonly size: number; readonly done: number }
  /** A blob of a push is in the repository. */
  | { readonly type: 'blob'; readonly digest: string; readonly size: number; readonly outcome: BlobOutcome }
  | { readonly type: 'retry'; readonly error: OciError; readonly delayMs: number };

/** It was there before, it was linked from another repository of the registry, or it was sent. */
export type BlobOutcome = 'present' | 'mounted' | 'uploaded';

/** What pulling and pushing need of a client. */
export interface Context {
  sessionFor(repository: Repository): Session;
  /** Runs a step, and again from its start while it fails in a way that may pass. */
  retrying<Result>(step: () => Promise<Result>): Promise<Result>;
  report(event: RegistryEvent): void;
}
