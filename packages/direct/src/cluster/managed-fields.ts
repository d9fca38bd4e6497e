import { type Client, hasStatus, type KubeObject, type ManagedFields, refOf } from '@trivet/client';
import { type FieldSet, isLeaf, mapParts, unionOf } from '@trivet/core/kubernetes';
import { isOurs, ourFields } from '../decide/ownership.js';

/** Tools that wrote an object whole. Controllers, and edits of single fields, keep what is theirs. */
const PREDECESSORS = /^(kubectl(-client-side-apply|-create|-replace|-last-applied)?|helm|before-first-apply|trivet)$/;

export const inheritable = (live: KubeObject): ManagedFields[] =>
  (live.metadata.managedFields ?? []).filter(
    (entry) => PREDECESSORS.test(entry.manager) && !entry.subresource && !isOurs(entry),
  );

export const fieldsOf = (entries: readonly ManagedFields[]): FieldSet =>
  unionOf(entries.flatMap(({ fieldsV1 }) => fieldsV1 ?? []));

/** Makes the fields of earlier tools ours, so that the next apply removes those that the manifest does not have. */
export async function inherit(client: Client, start: KubeObject): Promise<KubeObject> {
  for (let live: KubeObject | undefined = start; live; live = await client.get(refOf(start))) {
    const [ours, theirs] = [ourFields(live), inheritable(live)];
    if (!ours || theirs.length === 0) return live;
    const managedFields = [
      { ...ours, fieldsV1: fieldsOf([ours, ...theirs]) },
      ...(live.metadata.managedFields ?? []).filter((entry) => entry !== ours && !theirs.includes(entry)),
    ];
    try {
      return await client.patch(refOf(live), {
        metadata: { resourceVersion: live.metadata.resourceVersion, managedFields },
      });
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
    }
  }
  return start;
}

/** A copy of `value` without the fields that `dropped` names, except those that `kept` names too. */
export function without(value: unknown, dropped: FieldSet | undefined, kept: FieldSet | undefined): unknown {
  if (!dropped || typeof value !== 'object' || value === null) return value;
  return mapParts(value, dropped, ({ value: part, step = '' }) => {
    const below = dropped[step];
    const isDropped = below && ('.' in below || isLeaf(below)) && !kept?.[step];
    return isDropped ? undefined : without(part, below, kept?.[step]);
  });
}
