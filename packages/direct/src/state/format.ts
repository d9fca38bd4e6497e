import type { KubeObject, ObjectRef } from '@trivet/client';
import type { Path } from '@trivet/core';

/** Raised when a reader of the previous format would misread, and so might damage, what is stored. */
export const FORMAT = 1;

/** Keeps the record within one Secret. */
export const MAX_OBJECTS = 12_000;

/** An object that the instance owns, or is about to create. */
export interface Member extends ObjectRef {
  readonly id: string;
  /** The declaration that it came from: a key of the record's `graph`. */
  readonly node: string;
  readonly keep?: true | undefined;
  /** Absent for the kind's own rule. A custom rule is code, so only its last verdict is stored, as `ready`. */
  readonly readyWhen?: 'exists' | 'custom' | undefined;
  uid?: string | undefined;
  /** Digests of the manifest last applied and of the fields owned then. While both hold, there is nothing to write. */
  hash?: string | undefined;
  fields?: string | undefined;
  /** The fields that held secret values. */
  sensitive?: readonly Path[] | undefined;
  ready?: boolean | undefined;
  /** The last status of a finished Job that its TTL will remove. */
  finalStatus?: unknown;
  /** Somebody else made it, and no deploy has succeeded since it was adopted. It is given back, never deleted. */
  adopted?: true | undefined;
  /** No longer in the composition, but not safe to delete. */
  leftover?: true | undefined;
}

/** One line of an instance's history. */
export interface Revision {
  readonly revision: number;
  /** When it ended, in ISO 8601. */
  readonly time: string;
  readonly outcome: 'deployed' | 'failed';
  readonly description: string;
}

export interface StoredRevision extends Revision {
  /** How many Secrets hold its manifests, and a digest of those. A failed revision has neither. */
  readonly parts?: number;
  readonly digest?: string;
}

export type StatusValues = Readonly<Record<string, unknown>>;

/** A custom resource's status without what its controller adds, so that it reads the same as a direct deploy's. */
export function statusValuesOf(live: KubeObject | undefined): StatusValues {
  const { conditions, state, crossplane, ...values } = (live?.status ?? {}) as StatusValues;
  return values;
}

/** All that is needed to judge or delete an instance without its source. */
export interface InstanceRecord {
  composition: { readonly apiVersion: string; readonly kind: string };
  /** `deploying` and `deleting` also stay behind when a process dies. */
  phase: 'deploying' | 'deployed' | 'failed' | 'deleting';
  /** By identity. */
  readonly members: Map<string, Member>;
  /** Each declaration with those that it depends on. */
  readonly graph: Map<string, readonly string[]>;
  history: StoredRevision[];
  status: StatusValues;
  /** The id of a member whose live status stands for the instance's. */
  statusFrom?: string | undefined;
}
