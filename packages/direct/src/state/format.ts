import type { KubeObject, ObjectRef } from '@trivet/client';
import type { Path } from '@trivet/core';
import type { Hook, MadeUp, Release, ReleaseInput } from '@trivet/core/backend';
import type { SpecSecrets } from '@trivet/core/secrets';
import type { Instance } from '../identity.js';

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
  /** Other instances may declare it too. */
  readonly shared?: true | 'if-needed' | undefined;
  /** A Secret with random values, which cannot be made again. */
  readonly generated?: true | undefined;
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
  /** Found by its label alone after the record was lost, so that it may have had `keep`. */
  readonly unsure?: true | undefined;
}

/** One line of an instance's history. */
export interface Revision {
  readonly revision: number;
  /** When it ended, in ISO 8601. */
  readonly time: string;
  readonly outcome: 'deployed' | 'failed';
  readonly description: string;
  /** Who made it, as the cluster knows them. */
  readonly user?: string | undefined;
  readonly message?: string | undefined;
}

export interface StoredRevision extends Revision {
  /** How many Secrets hold its snapshot, if it has one. */
  readonly parts?: number | undefined;
  /** Digests of a good revision's manifests, and of its values if those are stored. */
  readonly digest?: string | undefined;
  readonly valuesDigest?: string | undefined;
  /** It came with a copied record, so its manifests name the original's objects. */
  readonly copied?: true | undefined;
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
  /** The instance that it was written for. Anywhere else it is a copy. */
  readonly home?: Instance | undefined;
  readonly original?: Original | undefined;
  /** Set if the last operation was a rollback: where to, and the holder of the lock that made it. */
  readonly rollback?: { readonly to: number; readonly holder: string } | undefined;
  /** The instance has been deleted, apart from these members. */
  readonly remnant?: true | undefined;
  readonly move?: UnfinishedMove | undefined;
  /** The charts with hooks or made-up values, by `namespace/name` of their releases. */
  readonly releases?: Readonly<Record<string, RecordedRelease>> | undefined;
}

/** What outlasts a deploy of a chart. */
export interface RecordedRelease {
  readonly id: string;
  readonly namespace: string;
  readonly madeUp: MadeUp;
  /** The delete hooks that have yet to run. */
  readonly hooks: readonly Hook[];
  /** The identities of its objects. */
  readonly objects: readonly string[];
  /** The objects that its hooks have left in the cluster, in words. */
  readonly leftByHooks?: readonly string[] | undefined;
  /** The hooks of its installation have all succeeded. */
  readonly isInstalled: boolean;
  /** Of the chart and its values. Absent while hooks are due or running. */
  readonly digest?: string | undefined;
}

/** A release as a deploy carries it out, and as a revision keeps it. */
export interface DesiredRelease extends Release, ReleaseInput {
  /** Its nodes in the graph. */
  readonly start: string;
  readonly end: string | undefined;
}

/** A move between back ends that has begun. */
export interface UnfinishedMove {
  /** The names of the back ends. */
  readonly from: string;
  readonly to: string;
  /** What the mover needs in order to carry on, as JSON. */
  readonly note: unknown;
}

/** The instance whose record this one's was copied from. */
export interface Original {
  readonly setId: string;
  /** Absent if the copy does not tell. */
  readonly home: Instance | undefined;
  /** The identities of those of its objects that are in the copy's namespace, and so are no copies. */
  readonly neighbours: readonly string[];
}

/** An object that is ready to be applied. */
export interface Desired extends Pick<RecordedMember, 'id' | 'node' | 'keep' | 'shared' | 'generated' | 'readyWhen'> {
  readonly manifest: KubeObject;
  /** The fields that hold secret values. */
  readonly sensitive: readonly Path[];
  readonly replaceable?: true | undefined;
}

/** The spec as it was given, without its defaults. */
export interface StoredValues {
  readonly spec: unknown;
  readonly secrets: SpecSecrets;
}

/**
 * What a successful deploy applied: enough to apply it again without the source. A deploy that has not succeeded has
 * one too, without `objects`. The optional fields are missing from the oldest.
 */
export interface Snapshot {
  readonly composition: InstanceRecord['composition'];
  readonly objects: readonly Desired[];
  readonly graph: readonly (readonly [string, readonly string[]])[];
  readonly status: StatusValues;
  readonly statusFrom?: string | undefined;
  readonly values?: StoredValues | undefined;
  readonly releases?: readonly DesiredRelease[] | undefined;
  /** The adopted objects as they were found, until a deploy has succeeded. */
  readonly found?: readonly KubeObject[] | undefined;
  /** In a draft, which has no objects: the values of its Secrets, which copies in the cluster may have even so. */
  readonly secrets?: readonly string[] | undefined;
  /** Enough of the record to rebuild it. */
  readonly backup?: Backup | undefined;
}

export interface Backup extends Pick<InstanceRecord, 'home' | 'original' | 'rollback' | 'releases'> {
  readonly entry: StoredRevision;
  readonly members: readonly RecordedMember[];
}

/** The record's entry for an object that has not been applied yet. */
export function memberOf({ id, node, keep, shared, generated, readyWhen, manifest }: Desired): RecordedMember {
  const { apiVersion, kind, metadata } = manifest;
  return {
    id,
    node,
    apiVersion,
    kind,
    namespace: metadata.namespace,
    name: metadata.name,
    keep,
    shared,
    generated,
    readyWhen,
  };
}
