import { type Client, hasStatus, type KubeObject } from '@trivet/client';
import { failure } from '../errors.js';
import { INSTANCE_LABEL, type Instance, recordName } from '../identity.js';
import { dig } from '../json.js';
import { FORMAT, FORMAT_ANNOTATION, type Snapshot, type StoredRevision } from './format.js';
import { pack, secretRef, unpack } from './packing.js';

export const REVISION_TYPE = 'trivet.dev/revision';
export const REVISION_LABEL = 'trivet.dev/revision';
const PART_BYTES = 900_000;

const partName = (instance: Instance, revision: number, part: number): string =>
  `${recordName(instance)}.v${revision}.${part}`;

function partNames(instance: Instance, revision: number, parts = 0): string[] {
  return Array.from({ length: parts }, (_, part) => partName(instance, revision, part));
}

/** The Secrets that hold a snapshot. It counts as a revision only once the record names it. */
export function secretsFor(instance: Instance, revision: number, snapshot: Snapshot): KubeObject[] {
  const bytes = pack(JSON.stringify(snapshot));
  return partNames(instance, revision, Math.ceil(bytes.length / PART_BYTES)).map((name, part) => ({
    apiVersion: 'v1',
    kind: 'Secret',
    type: REVISION_TYPE,
    metadata: {
      name,
      namespace: instance.namespace,
      labels: { [INSTANCE_LABEL]: instance.name, [REVISION_LABEL]: String(revision) },
      annotations: { [FORMAT_ANNOTATION]: String(FORMAT) },
    },
    data: { part: bytes.subarray(part * PART_BYTES, (part + 1) * PART_BYTES).toString('base64') },
  }));
}

/** Creates or overwrites one part. The server refuses to overwrite a Secret of another type. */
export async function writePart(client: Client, secret: KubeObject, { mayExist = false } = {}): Promise<void> {
  try {
    await (mayExist ? client.update(secret) : client.create(secret));
  } catch (error) {
    if (mayExist && hasStatus(error, 404)) await client.create(secret);
    else if (mayExist || !hasStatus(error, 403, 409)) throw error;
    // A quota refuses before the server sees that the name is taken.
    else await client.update(secret).catch((other) => Promise.reject(hasStatus(other, 404) ? error : other));
  }
}

/** Gives nothing if the parts are damaged. What follows the end of the data, from a longer draft, is passed over. */
export function snapshotIn(secrets: readonly KubeObject[]): Snapshot | undefined {
  try {
    const pieces = secrets.map((secret) => Buffer.from(dig(secret, 'data', 'part') as string, 'base64'));
    const snapshot = unpack<Snapshot>(Buffer.concat(pieces));
    return Array.isArray(snapshot.objects) && Array.isArray(snapshot.graph) ? snapshot : undefined;
  } catch {
    return undefined;
  }
}

/** Without a number of `parts`, it reads on until one is missing. Gives nothing if they are missing or damaged. */
export async function findSnapshot(
  client: Client,
  instance: Instance,
  { revision, parts = Number.POSITIVE_INFINITY }: Pick<StoredRevision, 'revision' | 'parts'>,
): Promise<Snapshot | undefined> {
  const secrets: KubeObject[] = [];
  while (secrets.length < parts) {
    const secret = await client.get(secretRef(partName(instance, revision, secrets.length), instance));
    if (!secret) break;
    secrets.push(secret);
  }
  return snapshotIn(secrets);
}

export async function readSnapshot(client: Client, instance: Instance, entry: StoredRevision): Promise<Snapshot> {
  const snapshot = await findSnapshot(client, instance, entry);
  if (snapshot) return snapshot;
  const message = `The Secrets that hold revision ${entry.revision} of "${instance.name}" are missing or damaged.`;
  throw failure('bad-revision', message, 'Choose another revision, or deploy from the source.');
}

/** Every stored part, whether or not the record names it. */
export async function listParts(
  client: Client,
  instance: Instance,
  { metadataOnly = false } = {},
): Promise<KubeObject[]> {
  const labelSelector = `${INSTANCE_LABEL}=${instance.name},${REVISION_LABEL}`;
  const selector = { apiVersion: 'v1', kind: 'Secret', namespace: instance.namespace, labelSelector };
  return (await client.list(selector, { metadataOnly })).items;
}

export async function deleteSnapshot(client: Client, instance: Instance, entry: StoredRevision): Promise<void> {
  const names = partNames(instance, entry.revision, entry.parts);
  await Promise.all(names.map((name) => client.delete(secretRef(name, instance))));
}

/** Deletes every stored part that this history does not name, which includes any that a crash left behind. */
export async function sweepSnapshots(
  client: Client,
  instance: Instance,
  history: readonly StoredRevision[],
): Promise<void> {
  const named = new Set(history.flatMap(({ revision, parts }) => partNames(instance, revision, parts)));
  const stored = await listParts(client, instance, { metadataOnly: true });
  const stale = stored.map(({ metadata }) => metadata).filter(({ name }) => !named.has(name));
  await Promise.all(stale.map(({ name, uid }) => client.delete(secretRef(name, instance), { preconditions: { uid } })));
}
