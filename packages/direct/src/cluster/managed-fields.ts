import { type Client, type FieldSet, hasStatus, type KubeObject, type ManagedFields, refOf } from '@trivet/client';
import { FIELD_MANAGER } from '../identity.js';
import { dig, digest } from '../json.js';
import type { Member } from '../state/format.js';

const isOurs = ({ manager, operation }: ManagedFields): boolean => manager === FIELD_MANAGER && operation === 'Apply';

export const ourFields = (live: KubeObject): ManagedFields | undefined => live.metadata.managedFields?.find(isOurs);

/**
 * Whoever changes or removes a field takes it out of its owner's entry. So while this digest stays the same, every
 * field that we applied is as we left it, whatever else has happened to the object.
 */
export function fingerprint(live: KubeObject): string | undefined {
  const entry = ourFields(live);
  return entry && digest([live.metadata.uid, entry]);
}

/** Whether every field last applied to this object is still as it was applied. */
export function isIntact(member: Member, live: KubeObject): boolean {
  return !live.metadata.deletionTimestamp && member.fields !== undefined && member.fields === fingerprint(live);
}

/** Tools that wrote an object whole. Controllers, and edits of single fields, keep what is theirs. */
const PREDECESSORS = /^(kubectl(-client-side-apply|-create|-replace|-last-applied)?|helm|before-first-apply|trivet)$/;

export const inheritable = (live: KubeObject): ManagedFields[] =>
  (live.metadata.managedFields ?? []).filter(
    (entry) => PREDECESSORS.test(entry.manager) && !entry.subresource && !isOurs(entry),
  );

export function union(sets: readonly (FieldSet | undefined)[]): FieldSet {
  const steps = new Set(sets.flatMap((set) => Object.keys(set ?? {})));
  return Object.fromEntries([...steps].map((step) => [step, union(sets.map((set) => set?.[step]))]));
}

/** Makes the fields of earlier tools ours, so that the next apply removes those that the manifest does not have. */
export async function inherit(client: Client, start: KubeObject): Promise<KubeObject> {
  for (let live: KubeObject | undefined = start; live; live = await client.get(refOf(start))) {
    const [ours, theirs] = [ourFields(live), inheritable(live)];
    if (!ours || theirs.length === 0) return live;
    const managedFields = [
      { ...ours, fieldsV1: union([ours, ...theirs].map(({ fieldsV1 }) => fieldsV1)) },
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

/** A copy of a map or a list with each field or item replaced by what `visit` gives, or left out for `undefined`. */
function rebuild(value: object, set: FieldSet, visit: (item: unknown, step: string) => unknown): unknown {
  const stepOf = (item: unknown): string | undefined => {
    const matches = ([field, wanted]: [string, unknown]): boolean => dig(item, field) === wanted;
    return Object.keys(set).find((step) =>
      step.startsWith('k:')
        ? Object.entries(JSON.parse(step.slice(2))).every(matches)
        : step === `v:${JSON.stringify(item)}`,
    );
  };
  if (Array.isArray(value))
    return value.map((item) => visit(item, stepOf(item) ?? '')).filter((item) => item !== undefined);
  const entries = Object.entries(value).map(([key, item]) => [key, visit(item, `f:${key}`)]);
  return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
}

const isLeaf = (set: FieldSet): boolean => Object.keys(set).length === 0;

/** A copy of `value` without the fields that `dropped` names, except those that `kept` names too. */
export function without(value: unknown, dropped: FieldSet | undefined, kept: FieldSet | undefined): unknown {
  if (!dropped || typeof value !== 'object' || value === null) return value;
  return rebuild(value, dropped, (item, step) => {
    const below = dropped[step];
    return below && ('.' in below || isLeaf(below)) && !kept?.[step] ? undefined : without(item, below, kept?.[step]);
  });
}

/** A copy of `value` with just the fields that `set` names. */
export function only(value: unknown, set: FieldSet | undefined): unknown {
  if (!set || isLeaf(set) || typeof value !== 'object' || value === null) return value;
  return rebuild(value, set, (item, step) => set[step] && only(item, set[step]));
}
