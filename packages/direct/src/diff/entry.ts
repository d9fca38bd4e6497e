import type { KubeObject, ObjectRef } from '@trivet/client';

/** Stands in a diff for a value that only a deploy can find out. */
export const UNKNOWN = '(known after deploy)';

export interface DiffEntry {
  readonly id: string;
  /** Absent for a step, and while a name is unknown. */
  readonly object?: ObjectRef | undefined;
  /** `leave` is what would not be pruned, `run` is a step or a chart's hook, and `unknown` waits on a condition, a list or a name. */
  readonly action:
    | 'create'
    | 'update'
    | 'replace'
    | 'adopt'
    | 'skip'
    | 'unchanged'
    | 'prune'
    | 'leave'
    | 'run'
    | 'unknown';
  /** The live object, without status and bookkeeping. Secret values are masked, in a way that shows if they change. */
  readonly before?: KubeObject | undefined;
  /** The object as it would be. A value that only a deploy can find out reads `(known after deploy)`. */
  readonly after?: KubeObject | undefined;
  /** The fields that differ, when there are two sides. */
  readonly fields?: readonly string[];
  /** Somebody has changed or deleted what the instance applied. */
  readonly drift?: boolean;
  /** The event for which a chart's hook would run, such as `pre-upgrade`. */
  readonly hook?: string | undefined;
  readonly note?: string | undefined;
  /** Why a deploy with the same options would stop here, and what to do about it. */
  readonly refusal?: string | undefined;
  /** The options that the note or the refusal names between backticks. */
  readonly options?: readonly string[] | undefined;
}
