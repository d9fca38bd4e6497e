import { type ApiError, type Client, hasStatus, type KubeObject, refOf } from '@trivet/client';
import type { Path } from '@trivet/core';
import { valueAt } from '@trivet/core/data';
import { bullets, type Refusal } from '../errors.js';
import { describe, FIELD_MANAGER, PART_OF } from '../identity.js';

/** Holds `spec.replicas` between our giving it up and an autoscaler's taking it. */
export const HANDOVER_MANAGER = 'trivet-handover';

/** The manifest with the instance's label, and without what only a server may say. */
export function labelled(manifest: KubeObject, setId: string): KubeObject {
  const { uid, resourceVersion, managedFields, creationTimestamp, ...metadata } = manifest.metadata;
  metadata.labels = { ...metadata.labels, [PART_OF]: setId };
  return { ...manifest, metadata };
}

/** What a person would call the object's content: no status, and none of the server's bookkeeping. */
export function essence({ status, metadata, ...rest }: KubeObject): KubeObject {
  const { uid, resourceVersion, managedFields, creationTimestamp, generation, ...kept } = metadata;
  return { ...rest, metadata: kept };
}

/** Fails with 409 if the object exists: the server ignores a version on creation, and any object's is above 1. */
export function create(client: Client, body: KubeObject, dryRun = false): Promise<KubeObject> {
  const metadata = { resourceVersion: '1', ...body.metadata };
  return client.apply({ ...body, metadata }, { fieldManager: FIELD_MANAGER, dryRun });
}

/** How the server took an update. */
export type Answer =
  | { readonly outcome: 'applied'; readonly object: KubeObject }
  /** Another manager has declared these fields. */
  | { readonly outcome: 'conflict'; readonly refusal: Refusal }
  /** The change to these fields is valid only for a new object. */
  | { readonly outcome: 'immutable'; readonly fields: readonly string[] }
  /** These maps or lists lose their last entry, which the server's merge turns into a null that it then refuses. */
  | { readonly outcome: 'emptied'; readonly patch: readonly object[] }
  /** `live` has been deleted or replaced since it was read. */
  | { readonly outcome: 'stale' };

/** Applies `body` to the very object `live`, and says what stood in the way if it cannot. */
export async function update(
  client: Client,
  id: string,
  body: KubeObject,
  live: KubeObject,
  { force = false, dryRun = false },
): Promise<Answer> {
  try {
    const pinned = { ...body, metadata: { ...body.metadata, uid: live.metadata.uid } };
    const object = await client.apply(pinned, { fieldManager: FIELD_MANAGER, force, dryRun });
    return { outcome: 'applied', object };
  } catch (error) {
    if (!hasStatus(error, 409, 422)) throw error;
    const fields = [...new Set(error.causes.flatMap(({ field }) => field ?? []))];
    if (error.status === 409 ? fields.length === 0 : fields.includes('metadata.uid')) return { outcome: 'stale' };
    if (error.status === 422) {
      const patch = emptied(body, live, error);
      if (patch.length > 0) return { outcome: 'emptied', patch };
      if (await isImmutable(client, body)) return { outcome: 'immutable', fields };
      throw error;
    }
    if (!error.causes.every(({ message = '' }) => isDrift(message))) {
      return { outcome: 'conflict', refusal: conflict(id, body, error) };
    }
    return update(client, id, body, live, { force: true, dryRun });
  }
}

const AUTOSCALER = /"kube-controller-manager" with subresource "scale"/;

/** The server adds "using VERSION" for a manager that edited or patched, as opposed to one that applies. */
const isDrift = (message: string): boolean =>
  message.includes(`"${HANDOVER_MANAGER}"`) || (/" using \S+/.test(message) && !AUTOSCALER.test(message));

function conflict(id: string, body: KubeObject, { causes, message }: ApiError): Refusal {
  const owners = causes.map(({ field, message = '' }) => `${field} (${/"[^"]*"/.exec(message)?.[0] ?? message})`);
  const fix = AUTOSCALER.test(message)
    ? 'An autoscaler sets the replicas: leave them out of the composition.'
    : 'Leave those fields out of the composition, or take them with `force: true`.';
  const problem = `Another manager owns fields of ${describe(refOf(body))}:${bullets(owners)}`;
  return { code: 'conflict', problem, fix, id, options: ['force: true'] };
}

/** The JSON patch that empties what the server complains is null, where the manifest has an empty map or list. */
function emptied(body: KubeObject, live: KubeObject, { causes }: ApiError): object[] {
  const nulls = causes.flatMap(({ field = '', message }) =>
    message?.includes('"null"') ? field.replace(/\[(.*?)\]/g, '.$1') : [],
  );
  const search = (value: unknown, path: Path): object[] => {
    if (typeof value !== 'object' || value === null) return [];
    const entries = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
    if (entries.length > 0) return entries.flatMap(([key, inner]) => search(inner, [...path, key]));
    if (!nulls.includes(path.join('.')) || Object.keys(valueAt(live, path) ?? {}).length === 0) return [];
    const pointer = path.map((key) => `/${String(key).replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
    return [{ op: 'replace', path: pointer, value }];
  };
  return nulls.length > 0 ? search(body, []) : [];
}

/**
 * Wording cannot tell an immutable field from a wrong value, or from a bad merge. Two dry runs can: the manifest is
 * valid for a new object ("already exists" comes after validation), and invalid even as a whole in this one's place.
 */
async function isImmutable(client: Client, body: KubeObject): Promise<boolean> {
  const statusOf = (request: Promise<unknown>): Promise<number> =>
    request.then(
      () => 200,
      (error) => (hasStatus(error, 400, 403, 404, 409, 422) ? error.status : Promise.reject(error)),
    );
  if (![200, 409].includes(await statusOf(client.create(body, { dryRun: true })))) return false;
  for (let live = await client.get(refOf(body)); live; live = await client.get(refOf(body))) {
    const whole = { ...body, metadata: { ...body.metadata, resourceVersion: live.metadata.resourceVersion } };
    const status = await statusOf(client.update(whole, { dryRun: true }));
    // A user who may patch but not update has only the first proof.
    if (status !== 409) return status !== 200;
  }
  return false;
}
