import { type Client, hasStatus, type KubeObject } from '@trivet/client';
import { failure } from '../errors.js';
import { INSTANCE_LABEL, type Instance, recordName } from '../identity.js';
import { dig } from '../json.js';
import { FORMAT, FORMAT_ANNOTATION, type Snapshot, type StoredRevision } from './format.js';
import { pack, secretRef, unpack } from './packing.js';

const REVISION_LABEL = 'trivet.dev/revision';
const PART_BYTES = 900_000;

function partNames(instance: Instance, revision: number, parts = 0): string[] {
  return Array.from({ length: parts }, (_, part) => `${recordName(instance)}.v${revision}.${part}`);
}

/** Stores a snapshot, and gives the number of Secrets that it took. It counts only once the record names it. */
export async function writeSnapshot(
  client: Client,
  instance: Instance,
  revision: number,
  snapshot: Snapshot,
): Promise<number> {
  const bytes = pack(JSON.stringify(snapshot));
  const parts = Math.ceil(bytes.length / PART_BYTES);
  for (const [part, name] of partNames(instance, revision, parts).entries()) {
    const secret: KubeObject = {
      apiVersion: 'v1',
      kind: 'Secret',
      type: 'trivet.dev/revision',
      metadata: {
        name,
        namespace: instance.namespace,
        labels: { [INSTANCE_LABEL]: instance.name, [REVISION_LABEL]: String(revision) },
        annotations: { [FORMAT_ANNOTATION]: String(FORMAT) },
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
  { revision, parts }: StoredRevision,
): Promise<Snapshot> {
  const names = partNames(instance, revision, parts);
  const secrets = await Promise.all(names.map((name) => client.get(secretRef(name, instance))));
  try {
    const pieces = secrets.map((secret) => Buffer.from(dig(secret, 'data', 'part') as string, 'base64'));
    return unpack(Buffer.concat(pieces));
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
  const named = new Set(history.flatMap(({ revision, parts }) => partNames(instance, revision, parts)));
  const labelSelector = `${INSTANCE_LABEL}=${instance.name},${REVISION_LABEL}`;
  const selector = { apiVersion: 'v1', kind: 'Secret', namespace: instance.namespace, labelSelector };
  const { items } = await client.list(selector, { metadataOnly: true });
  const stale = items.map(({ metadata }) => metadata).filter(({ name }) => !named.has(name));
  await Promise.all(stale.map(({ name, uid }) => client.delete(secretRef(name, instance), { preconditions: { uid } })));
}
