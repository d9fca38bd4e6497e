import type { ObjectRef } from '@trivet/client';

/** What a deploy did to one object. `skipped` is somebody else's object, left as it was. */
export type Change = 'created' | 'updated' | 'replaced' | 'adopted' | 'unchanged' | 'skipped';

/** Progress, as it happens. No event holds a secret value. `id` is the resource's id in the composition. */
export type ProgressEvent =
  /** A deploy, a rollback, the restoring after an atomic deploy failed, or a delete has the lock and begins. */
  | { readonly type: 'started'; readonly operation: 'deploy' | 'rollback' | 'restore' | 'delete' }
  /** Another process holds the instance's lock. */
  | { readonly type: 'locked'; readonly holder: string }
  /** Something cannot start, or is not yet ready or gone. Sent again whenever the reason changes. */
  | { readonly type: 'waiting'; readonly id: string; readonly object?: ObjectRef; readonly reason: string }
  | { readonly type: 'applied'; readonly id: string; readonly object: ObjectRef; readonly change: Change }
  /** An object is ready, or a step or an external is done. */
  | { readonly type: 'ready'; readonly id: string; readonly object?: ObjectRef }
  | { readonly type: 'failed'; readonly id: string; readonly object?: ObjectRef; readonly reason: string }
  | { readonly type: 'deleted'; readonly id: string; readonly object: ObjectRef }
  /** From the server, from a Warning event in the cluster, or about something that was left in place. */
  | { readonly type: 'warning'; readonly id?: string; readonly message: string };
