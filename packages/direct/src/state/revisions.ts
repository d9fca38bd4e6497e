import { type Client, hasStatus, type KubeObject } from '@trivet/client';
import type { Path } from '@trivet/core';
import { failure } from '../errors.js';
import { INSTANCE_LABEL, type Instance, recordName } from '../identity.js';
import { dig } from '../json.js';
import { FORMAT, type InstanceRecord, type Member, type StatusValues, type StoredRevision } from './format.js';
import { pack, secretRef, unpack } from './record.js';

const REVISION_LABEL = 'trivet.dev/revision';
const PART_BYTES = 900_000;

/** An object that is ready to be applied. */
export interface Resolved extends Pick<Member, 'id' | 'node' | 'keep' | 'readyWhen'> {
  readonly manifest: KubeObject;
  /** The fields that hold secret values. */
  readonly sensitive: readonly Path[];
  readonly replaceable?: true | undefined;
}

/** What a successful deploy applied: enough to apply it again without the source. */
export interface Snapshot {
  readonly composition: InstanceRecord['composition'];
  readonly objects: readonly Resolved[];
  readonly graph: readonly (readonly [string, readonly string[]])[];
  readonly status: StatusValues;
  readonly statusFrom?: string | undefined;
}

const partName = (instance: Instance, revision: number, part: number): string =>
  `${recordName(instance)}.v${revision}.${part}`;

/** Stores a snapshot, and gives the number of Secrets that it took. It counts only once the record names it. */
export async function writeSnapshot(
  client: Client,
  instance: Instance,
  revision: number,
  snapshot: Snapshot,
): Promise<number> {
  const bytes = pack(snapshot);
  const parts = Math.ceil(bytes.length / PART_BYTES);
  for (let part = 0; part < parts; part++) {
    const secret: KubeObject = {
      apiVersion: 'v1',
      kind: 'Secret',
      type: 'trivet.dev/revision',
      metadata: {
        name: partName(instance, revision, part),
        namespace: instance.namespace,
        labels: { [INSTANCE_LABEL]: instance.name, [REVISION_LABEL]: String(revision) },
        annotations: { 'trivet.dev/format': String(FORMAT) },
      },
      data: { part: bytes.subarray(part * PART_BYTES, (part + 1) * PART_BYTES).toString('base64') },
    };
    // One that exists is from a deploy that died. The server refuses to overwrite a Secret of another type.
    await client
      .create(secret)
      .catch((error) => (hasStatus(error, 409) ? client.update(secret) : Promise.reject(error)));
  }
  return parts;
}

export async function readSnapshot(
  client: Client,
  instance: Instance,
  { revision, parts = 0 }: StoredRevision,
): Promise<Snapshot> {
  const secrets = await Promise.all(
    Array.from({ length: parts }, (_, part) => client.get(secretRef(partName(instance, revision, part), instance))),
  );
  try {
    return unpack(Buffer.concat(secrets.map((secret) => Buffer.from(dig(secret, 'data', 'part') as string, 'base64'))));
  } catch (cause) {
    const message = `The Secrets that hold revision ${revision} of "${instance.name}" are missing or damaged.`;
    throw failure('bad-revision', message, 'Choose another revision, or deploy from the source.', { cause });
  }
}

/** Deletes every stored part that this history does not name, which includes any that a crash left behind. */
export async function sweepSnapshots(
  client: Client,
  instance: Instance,
  history: readonly StoredRevision[],
): Promise<void> {
  const named = new Set(
    history.flatMap(({ revision, parts = 0 }) =>
      Array.from({ length: parts }, (_, part) => partName(instance, revision, part)),
    ),
  );
  const labelSelector = `${INSTANCE_LABEL}=${instance.name},${REVISION_LABEL}`;
  const selector = { apiVersion: 'v1', kind: 'Secret', namespace: instance.namespace, labelSelector };
  const { items } = await client.list(selector, { metadataOnly: true });
  const stale = items.map(({ metadata }) => metadata).filter(({ name }) => !named.has(name));
  await Promise.all(stale.map(({ name, uid }) => client.delete(secretRef(name, instance), { preconditions: { uid } })));
}

export const lastDeployed = (history: readonly StoredRevision[]): StoredRevision | undefined =>
  history.findLast(({ outcome }) => outcome === 'deployed');

/** The newest entries. However many deploys have failed since, the last good one stays. */
export function trimHistory(history: readonly StoredRevision[], most: number): StoredRevision[] {
  const good = lastDeployed(history);
  return history.filter((entry, index) => entry === good || index >= history.length - most);
}
