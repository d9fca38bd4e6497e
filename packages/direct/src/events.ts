import type { ObjectRef } from '@trivet/client';

/** What a deploy did to one object. `skipped` is somebody else's object, left as it was. */
export type Change = 'created' | 'updated' | 'replaced' | 'adopted' | 'unchanged' | 'skipped';

/** An object that is deleted, with its id in the composition. */
export interface Removed {
  readonly id: string;
  readonly object: ObjectRef;
}

/** Something cannot start, or is not yet ready or gone. Sent again whenever the reason changes. */
export interface Waiting {
  readonly type: 'waiting';
  readonly id: string;
  readonly object?: ObjectRef | undefined;
  /**
   * Its `turn`, after the resources in `on`; a `value` of those; the `server`, to accept it; its own `readiness` or
   * `deletion`; or the end of a `step` or of a chart's `hook`. Branch on this, and show `reason`.
   */
  readonly cause?: 'turn' | 'value' | 'server' | 'readiness' | 'deletion' | 'step' | 'hook';
  readonly on?: readonly string[];
  readonly reason: string;
}

/** Progress, as it happens. No event holds a secret value. `id` is the resource's id in the composition. */
export type ProgressEvent =
  /** A deploy, a rollback, the restoring after an atomic deploy failed, or a delete has the lock and begins. */
  | { readonly type: 'started'; readonly operation: 'deploy' | 'rollback' | 'restore' | 'delete' }
  /** Another process holds the instance's lock. */
  | { readonly type: 'locked'; readonly holder: string }
  | Waiting
  | { readonly type: 'applied'; readonly id: string; readonly object: ObjectRef; readonly change: Change }
  /** An object is ready, or a step or an external is done. With `hook`, such as `pre-install`, a chart's hook has run. */
  | { readonly type: 'ready'; readonly id: string; readonly object?: ObjectRef; readonly hook?: string }
  | { readonly type: 'failed'; readonly id: string; readonly object?: ObjectRef; readonly reason: string }
  | { readonly type: 'deleted'; readonly id: string; readonly object: ObjectRef }
  /** From the server, from a Warning event in the cluster, or about something that was left in place. See `TrivetError.options`. */
  | {
      readonly type: 'warning';
      readonly id?: string;
      readonly message: string;
      readonly options?: readonly string[];
      /** What is about to be deleted, if that is what it warns of. */
      readonly deletes?: readonly Removed[];
    };
