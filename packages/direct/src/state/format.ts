import type { KubeObject, ObjectRef } from '@trivet/client';
import type { Path } from '@trivet/core';

/** Raised when a reader of the previous format would misread, and so might damage, what is stored. */
export const FORMAT = 1;
export const FORMAT_ANNOTATION = 'trivet.dev/format';

/** Keeps the record within one Secret. */
export const MAX_OBJECTS = 12_000;

/** What the record keeps of an object that the instance owns, or is about to create. */
export interface RecordedMember extends ObjectRef {
  readonly id: string;
  /** The declaration that it came from: a key of the record's `graph`. */
  readonly node: string;
  readonly keep?: true | undefined;
  /** Absent for the kind's own rule. A custom rule is code, so only its last verdict is stored, as `ready`. */
  readonly readyWhen?: 'exists' | 'custom' | undefined;
  readonly uid?: string | undefined;
  /** Digests of the manifest last applied and of the fields owned then. While both hold, there is nothing to write. */
  readonly hash?: string | undefined;
  readonly fields?: string | undefined;
  /** The empty fields that a controller may fill in, as steps in `managedFields`. They do not count in `fields`. */
  readonly placeholders?: readonly (readonly string[])[] | undefined;
  /** The fields that held secret values. */
  readonly sensitive?: readonly Path[] | undefined;
  readonly ready?: boolean | undefined;
  /** The last status of a finished Job that its TTL will remove. */
  readonly finalStatus?: unknown;
  /** Somebody else made it, and no deploy has succeeded since it was adopted. It is given back, never deleted. */
  readonly adopted?: true | undefined;
  /** No longer in the composition, but not safe to delete. */
  readonly leftover?: true | undefined;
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
  readonly composition: { readonly apiVersion: string; readonly kind: string };
  /** `deploying` and `deleting` also stay behind when a process dies. */
  readonly phase: 'deploying' | 'deployed' | 'failed' | 'deleting';
  /** By identity. */
  readonly members: ReadonlyMap<string, RecordedMember>;
  /** Each declaration with those that it depends on. */
  readonly graph: ReadonlyMap<string, readonly string[]>;
  readonly history: readonly StoredRevision[];
  readonly status: StatusValues;
  /** The id of a member whose live status stands for the instance's. */
  readonly statusFrom?: string | undefined;
}

/** An object that is ready to be applied. */
export interface Desired extends Pick<RecordedMember, 'id' | 'node' | 'keep' | 'readyWhen'> {
  readonly manifest: KubeObject;
  /** The fields that hold secret values. */
  readonly sensitive: readonly Path[];
  readonly replaceable?: true | undefined;
}

/** What a successful deploy applied: enough to apply it again without the source. */
export interface Snapshot {
  readonly composition: InstanceRecord['composition'];
  readonly objects: readonly Desired[];
  readonly graph: readonly (readonly [string, readonly string[]])[];
  readonly status: StatusValues;
  readonly statusFrom?: string | undefined;
}

/** The record's entry for an object that has not been applied yet. */
export function memberOf({ id, node, keep, readyWhen, manifest }: Desired): RecordedMember {
  const { apiVersion, kind, metadata } = manifest;
  return { id, node, apiVersion, kind, namespace: metadata.namespace, name: metadata.name, keep, readyWhen };
}
