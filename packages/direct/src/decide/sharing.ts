// Objects that several instances declare. One of them has its label on the object, and writes it. The others are listed
// in an annotation. All of that is on the object, as no instance may be able to read another's record.
import type { KubeObject } from '@trivet/client';
import { applySetId, type Instance, PART_OF } from '../identity.js';
import type { RecordedMember } from '../state/format.js';
import { ourFields, owns } from './ownership.js';

/** The instance that writes the object has invited others. */
const SHARED = 'trivet.dev/shared';
/** The others, as `namespace/name` with commas between. It stays, empty, when they have all left. */
export const SHARED_BY = 'trivet.dev/shared-by';

export const sharerName = ({ namespace, name }: Instance): string => `${namespace}/${name}`;

export function setIdOf(sharer: string): string {
  const [namespace = '', name = ''] = sharer.split('/');
  return applySetId({ namespace, name });
}

export const sharersOf = ({ metadata }: KubeObject): string[] =>
  (metadata.annotations?.[SHARED_BY] ?? '').split(',').filter(Boolean);

export const otherSharersOf = (live: KubeObject, setId: string): string[] =>
  sharersOf(live).filter((sharer) => setIdOf(sharer) !== setId);

export const isListed = (live: KubeObject, setId: string): boolean =>
  sharersOf(live).some((sharer) => setIdOf(sharer) === setId);

/** Whether the instance writes this object, or shares it. */
export const holds = (setId: string, live: KubeObject, member: RecordedMember | undefined): boolean =>
  owns(setId, live, member) || isListed(live, setId);

export const hasBeenShared = ({ metadata: { annotations = {} } }: KubeObject): boolean =>
  SHARED in annotations || SHARED_BY in annotations;

/** The manifest as its writer applies it. */
export function withInvitation(manifest: KubeObject, shared: RecordedMember['shared']): KubeObject {
  if (shared !== true) return manifest;
  const annotations = { ...manifest.metadata.annotations, [SHARED]: 'true' };
  return { ...manifest, metadata: { ...manifest.metadata, annotations } };
}

/** What an instance that declares an object as shared may do with one that it does not write, if anything. */
export function decideSharing(shared: RecordedMember['shared'], live: KubeObject): 'join' | 'take-up' | undefined {
  if (!shared) return undefined;
  const hasWriter = live.metadata.labels?.[PART_OF] !== undefined;
  if (!hasWriter) return hasBeenShared(live) ? 'take-up' : undefined;
  const isInvited = live.metadata.annotations?.[SHARED] !== undefined;
  // kro and kubectl use the same label, and would not honour the list.
  const isDirect = ourFields(live) !== undefined;
  return isInvited || (shared === 'if-needed' && isDirect) ? 'join' : undefined;
}
