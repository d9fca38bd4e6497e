import type { KubeObject, ManagedFields } from '@trivet/client';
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
export function fingerprint(live: KubeObject): string | undefined {
  const entry = ourFields(live);
  return entry && digest([live.metadata.uid, entry]);
}

/** Whether every field last applied to this object is still as it was applied. */
export function isIntact(member: RecordedMember, live: KubeObject): boolean {
  if (live.metadata.deletionTimestamp || member.fields === undefined) return false;
  return member.fields === fingerprint(live);
}
