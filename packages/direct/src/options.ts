import type { ResolvedMember } from '@trivet/core/backend';
import type { SpecSecrets } from '@trivet/core/secrets';
import type { ProgressEvent, Removed } from './events.js';

/** Names an instance. */
export interface InstanceOptions {
  readonly name: string;
  /** Where its record is, and the default for its objects. Defaults to the context's namespace. */
  readonly namespace?: string | undefined;
}

export interface WaitOptions {
  /** For the whole operation, waiting for the lock included. Default five minutes. */
  readonly timeoutMs?: number | undefined;
  /** Stops the operation, which then releases the lock and rejects with the signal's reason. */
  readonly signal?: AbortSignal | undefined;
  readonly onEvent?: ((event: ProgressEvent) => void) | undefined;
}

export interface PruneOptions {
  /** Also delete volume claims and volumes that are no longer in the composition. Their data goes with them. */
  readonly pruneClaims?: boolean | undefined;
}

export interface HookOptions {
  /** With `false`, no hook of a chart is run. */
  readonly hooks?: boolean | undefined;
}

/** What may be done to objects that are in the way. */
export interface ConflictOptions extends PruneOptions {
  /** For somebody else's object of the same name: `refuse` (the default), `adopt` it, or `skip` it with a warning. */
  readonly foreign?: 'refuse' | 'adopt' | 'skip' | undefined;
  /** Take fields that another applier, or an autoscaler, owns. Edits by hand are drift, and are repaired anyway. */
  readonly force?: boolean | undefined;
  /** Delete and recreate an object when the server proves that a change needs it. */
  readonly replace?: boolean | undefined;
}

/** Guards against deleting more than was meant. They are consulted before anything is written. */
export interface DeletionOptions {
  /**
   * Asked only if something is to be deleted, and again if the deploy finds out about more. Unless it answers `true`,
   * the operation stops.
   */
  readonly confirm?: ((deletes: readonly Removed[]) => boolean | Promise<boolean>) | undefined;
  /** Refuse to delete more objects than this. */
  readonly maxDeletions?: number | undefined;
}

export interface RolloutOptions extends InstanceOptions, WaitOptions, ConflictOptions, DeletionOptions, HookOptions {
  /** Stored with the revision, for `history`. */
  readonly message?: string | undefined;
  /** With `false`, wait only for what other resources read or depend on. */
  readonly wait?: boolean | undefined;
  /** How many revisions to keep. Default 10. */
  readonly historyLimit?: number | undefined;
}

/** The input of a composition. */
export interface SpecOptions extends InstanceOptions {
  readonly spec?: unknown;
  /**
   * Build on the values of the last good revision. `spec` is merged over them: maps merge, lists replace, and `null`
   * removes. A function is then given the result, and returns the spec to use.
   */
  readonly reuseValues?: boolean | ((values: unknown) => unknown) | undefined;
  /** What is secret about the spec, for a composition that only passes it on to a controller. See `specSecretsOf`. */
  readonly secrets?: SpecSecrets | undefined;
  /** What the body sees as `self.labels` and `self.annotations`. */
  readonly labels?: Readonly<Record<string, string>> | undefined;
  readonly annotations?: Readonly<Record<string, string>> | undefined;
}

export interface VetOptions {
  /** Sees each object once all of it is known, and before it is written; perhaps more than once. It throws to refuse one. */
  readonly vet?: ((member: ResolvedMember) => void) | undefined;
}

export interface DeployOptions extends RolloutOptions, SpecOptions, VetOptions {
  /** On a failure or a timeout, go back to the last good revision. That gets a timeout of its own. */
  readonly atomic?: boolean | undefined;
  /** Create the instance's namespace if it is missing. `delete` leaves it in place. */
  readonly createNamespace?: boolean | undefined;
  /** The id of a resource whose live `status` stands for the instance's, now and whenever `status` is asked. */
  readonly statusFrom?: string | undefined;
}

export interface DiffOptions extends SpecOptions, WaitOptions, ConflictOptions, VetOptions, HookOptions {
  /** Kinds, as `Kind.group`, that an earlier deploy is to define or change. The server's word on them does not count. */
  readonly redefinedKinds?: readonly string[] | undefined;
}

export interface RollbackOptions extends RolloutOptions {
  /** Defaults to the last good revision if the latest deploy failed, and otherwise to the one before it. */
  readonly revision?: number | undefined;
}

export interface DeleteOptions
  extends InstanceOptions,
    WaitOptions,
    PruneOptions,
    HookOptions,
    Pick<DeletionOptions, 'confirm'> {
  /** Forget the instance, and leave all its objects. */
  readonly orphan?: boolean | undefined;
}

export interface ValuesOptions extends InstanceOptions, WaitOptions {
  /** Defaults to the last good revision, or to the latest if none has succeeded. */
  readonly revision?: number | undefined;
  readonly showSecrets?: boolean | undefined;
}

export interface ListOptions extends WaitOptions {
  readonly namespace?: string | undefined;
  readonly allNamespaces?: boolean | undefined;
}
