import type { KubeObject, ManagedFields } from '@trivet/client';
import { ownersOf } from '../fields/owners.js';
import { isUndisturbed, placeholdersIn, type Steps, withoutField } from '../fields/placeholders.js';
import { FIELD_MANAGER, PART_OF } from '../identity.js';
import { digest } from '../json.js';
import type { RecordedMember } from '../state/format.js';

/** The instance's label proves it. So does the recorded UID, when the label was removed but no one has put theirs. */
export function owns(setId: string, { metadata }: KubeObject, member: RecordedMember | undefined): boolean {
  const label = metadata.labels?.[PART_OF];
  return label ? label === setId : metadata.uid === member?.uid;
}

export const isOurs = ({ manager, operation }: ManagedFields): boolean =>
  manager === FIELD_MANAGER && operation === 'Apply';

export const ourFields = (live: KubeObject): ManagedFields | undefined => live.metadata.managedFields?.find(isOurs);

/**
 * Whoever changes or removes a field takes it out of its owner's entry. So while this digest stays the same, every
 * field that we applied is as we left it, whatever else has happened to the object.
 */
export function fingerprint(live: KubeObject, placeholders: readonly Steps[] = []): string | undefined {
  const entry = ourFields(live);
  if (!entry?.fieldsV1) return undefined;
  return digest([live.metadata.uid, { ...entry, fieldsV1: placeholders.reduce(withoutField, entry.fieldsV1) }]);
}

/** What the record keeps of the fields that were just applied. A controller is welcome to take the placeholders. */
export function appliedFields(manifest: KubeObject, live: KubeObject): Pick<RecordedMember, 'fields' | 'placeholders'> {
  const ours = ourFields(live);
  const placeholders = ours ? placeholdersIn(manifest, ownersOf([ours])) : [];
  return { fields: fingerprint(live, placeholders), placeholders: placeholders.length > 0 ? placeholders : undefined };
}

/**
 * Whether every field last applied to this object is still as it was applied, or has been filled in by a controller.
 */
export function isIntact({ fields, placeholders = [] }: RecordedMember, live: KubeObject): boolean {
  if (live.metadata.deletionTimestamp || fields === undefined) return false;
  if (fields !== fingerprint(live, placeholders)) return false;
  return placeholders.every((steps) => isUndisturbed(live, steps, ourFields(live)));
}
