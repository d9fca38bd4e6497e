// The requests that write an object, each of which can also be a dry run.

import { isDeepStrictEqual } from 'node:util';
import { type ApiError, type Client, hasStatus, type KubeObject, type ManagedFields, refOf } from '@trivet/client';
import type { Manifest } from '@trivet/core';
import { foldStringData } from '@trivet/core/kubernetes';
import { isOurPatch } from '../fields/managers.js';
import { withoutPlainNulls, withoutRefusedNulls } from '../fields/nulls.js';
import { withoutShadowedVariables } from '../fields/variables.js';
import { FIELD_MANAGER, PART_OF } from '../identity.js';

/** The manifest without what only a server may say, or an apply would refuse. */
export function sendable(manifest: KubeObject): KubeObject {
  const body = foldStringData(withoutShadowedVariables(withoutPlainNulls(manifest)) as Manifest) as KubeObject;
  const { uid, resourceVersion, managedFields, creationTimestamp, ...metadata } = body.metadata;
  return { ...body, metadata };
}

/** The manifest of a member as it is sent, with the instance's label. */
export function labelled(manifest: KubeObject, setId: string): KubeObject {
  const body = sendable(manifest);
  body.metadata.labels = { ...body.metadata.labels, [PART_OF]: setId };
  return body;
}

/** What a person would call the object's content: no status, and none of the server's bookkeeping. */
export function essence({ status, metadata, ...rest }: KubeObject): KubeObject {
  const { uid, resourceVersion, managedFields, creationTimestamp, generation, ...kept } = metadata;
  return { ...rest, metadata: kept };
}

export interface ApplyMode {
  readonly force?: boolean | undefined;
  readonly dryRun?: boolean | undefined;
}

async function apply(client: Client, body: KubeObject, { force, dryRun }: ApplyMode): Promise<KubeObject> {
  try {
    return await client.apply(body, { fieldManager: FIELD_MANAGER, force, dryRun });
  } catch (error) {
    const withFewerNulls = hasStatus(error, 422, 500) && withoutRefusedNulls(body, error);
    if (!withFewerNulls) throw error;
    return apply(client, withFewerNulls, { force, dryRun });
  }
}

/** Fails with 409 if the object exists: the server ignores a version on creation, and any object's is above 1. */
export function create(client: Client, body: KubeObject, dryRun = false): Promise<KubeObject> {
  const metadata = { resourceVersion: '1', ...body.metadata };
  return apply(client, { ...body, metadata }, { dryRun });
}

/** Creates or updates a hook, of whose fields nobody keeps track. */
export function applyUnowned(client: Client, body: KubeObject): Promise<KubeObject> {
  return apply(client, body, { force: true });
}

/** Applies `body` to the very object `live`. */
export function applyTo(client: Client, body: KubeObject, live: KubeObject, mode: ApplyMode): Promise<KubeObject> {
  return apply(client, { ...body, metadata: { ...body.metadata, uid: live.metadata.uid } }, mode);
}

/** Whether a write to one very object failed because that has been deleted, replaced or changed since it was read. */
export function isStale({ status, causes }: ApiError): boolean {
  const fields = causes.flatMap(({ field }) => field ?? []);
  return status === 409 ? fields.length === 0 : fields.includes('metadata.uid');
}

/** The operations of a JSON patch that turn the fields of `from` into those of `to`. */
function operations(from: object, to: object, prefix: string): object[] {
  const [before, after] = [new Map(Object.entries(from)), new Map(Object.entries(to))];
  return [...new Set([...before.keys(), ...after.keys()])].flatMap((key) => {
    const path = `${prefix}/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
    if (isDeepStrictEqual(before.get(key), after.get(key))) return [];
    return after.has(key) ? { op: 'add', path, value: after.get(key) } : { op: 'remove', path };
  });
}

/** Gives `live` the content of `wanted` in one step, which takes only the right to patch. */
function patchInto(
  client: Client,
  live: KubeObject,
  wanted: KubeObject,
  pins: object,
  dryRun: boolean,
): Promise<KubeObject> {
  const { metadata: liveMetadata, ...liveContent } = essence(live);
  const { metadata, ...content } = essence(wanted);
  const patch = [
    ...operations(liveContent, content, ''),
    ...operations(liveMetadata, { ...metadata, uid: live.metadata.uid, ...pins }, '/metadata'),
  ];
  return client.patch(refOf(live), patch, { type: 'json', fieldManager: FIELD_MANAGER, dryRun });
}

/** What the server would make of `wanted` in the place of `live`. */
export function tryOverwrite(client: Client, live: KubeObject, wanted: KubeObject): Promise<KubeObject> {
  return patchInto(client, live, wanted, {}, true);
}

/** Puts `wanted` in the place of `live`, with these owners. Fails with 409 if that has changed since it was read. */
export function overwrite(
  client: Client,
  live: KubeObject,
  wanted: KubeObject,
  managedFields: readonly ManagedFields[],
): Promise<KubeObject> {
  return patchInto(client, live, wanted, { resourceVersion: live.metadata.resourceVersion, managedFields }, false);
}

/** Takes the entry of our own patch out of `managedFields`, where it would keep fields that a later apply drops. */
export async function forgetOurPatch(client: Client, start: KubeObject): Promise<KubeObject> {
  for (let live: KubeObject | undefined = start; live; live = await client.get(refOf(start))) {
    const { resourceVersion, managedFields: entries = [] } = live.metadata;
    const managedFields = entries.filter((entry) => !isOurPatch(entry));
    if (managedFields.length === entries.length) return live;
    try {
      return await client.patch(refOf(live), { metadata: { resourceVersion, managedFields } });
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
    }
  }
  return start;
}
