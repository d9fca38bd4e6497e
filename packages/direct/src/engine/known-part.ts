import type { KubeObject } from '@trivet/client';
import type { Member } from '@trivet/core/backend';

/** As much of a member's manifest as is known. */
export function knownPartOf(member: Member): KubeObject | undefined {
  if (member.state === 'excluded') return undefined;
  return (member.state === 'resolved' ? member.manifest : member.preview) as KubeObject | undefined;
}
