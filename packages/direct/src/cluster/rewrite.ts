// Puts a repaired object in the place of the live one, and makes its fields ours as if it had simply been applied.
import { isDeepStrictEqual } from 'node:util';
import { type Client, hasStatus, type KubeObject, type ManagedFields, refOf } from '@trivet/client';
import { unionOf } from '@trivet/core/kubernetes';
import { sharedWith } from '../fields/owners.js';
import { FIELD_MANAGER } from '../identity.js';
import { applyTo, essence, forgetOurPatch, overwrite } from './write.js';

export interface Rewrite {
  readonly live: KubeObject;
  /** The manifest as it is sent. */
  readonly body: KubeObject;
  /** The manifest, with what stays of the live object. */
  readonly wanted: KubeObject;
  /** Our entries in `managedFields`, and those that are about to become ours. */
  readonly ours: readonly ManagedFields[];
  /** The server cannot read the object in the versions that the other entries name, so they get the manifest's. */
  readonly movesVersions: boolean;
}

const isSameManager = (a: ManagedFields, b: ManagedFields): boolean =>
  a.manager === b.manager && a.operation === b.operation && a.subresource === b.subresource;

/** One entry of ours, with those of its predecessors' fields that the manifest has, and then everybody else's. */
function managedFieldsFor(current: KubeObject, { body, ours, movesVersions }: Rewrite): ManagedFields[] {
  const { apiVersion } = body;
  const entry: ManagedFields = { manager: FIELD_MANAGER, operation: 'Apply', apiVersion, fieldsType: 'FieldsV1' };
  const set = unionOf(ours.flatMap(({ fieldsV1 }) => fieldsV1 ?? []));
  const fieldsV1 = sharedWith(body, { entry, set }) ?? {};

  const entries = current.metadata.managedFields ?? [];
  const others = entries.filter((other) => !ours.some((our) => isSameManager(our, other)));
  return [{ ...entry, fieldsV1 }, ...others.map((other) => (movesVersions ? { ...other, apiVersion } : other))];
}

/** A controller may write a status many times a second. That is no reason to look for a repair anew. */
async function overwriteDespiteStatus(client: Client, plan: Rewrite): Promise<KubeObject> {
  for (let live = plan.live; ; ) {
    try {
      return await overwrite(client, live, plan.wanted, managedFieldsFor(live, plan));
    } catch (error) {
      const current = hasStatus(error, 409) ? await client.get(refOf(live)) : undefined;
      if (!current || current.metadata.uid !== live.metadata.uid) throw error;
      if (!isDeepStrictEqual(essence(current), essence(live))) throw error;
      live = current;
    }
  }
}

/**
 * The first request makes the whole change, so a workload rolls out once. If the process dies after it, the next
 * deploy finds the entry of our patch and does the rest. Fails with 409 if the object was edited since it was read.
 */
export async function rewrite(client: Client, plan: Rewrite): Promise<KubeObject> {
  const overwritten = await overwriteDespiteStatus(client, plan);
  const applied = await applyTo(client, plan.body, overwritten, { force: true });
  return forgetOurPatch(client, applied);
}
