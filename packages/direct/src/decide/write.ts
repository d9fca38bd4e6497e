// What to do about one desired object. `deploy` acts on these decisions, and `diff` shows them.
import type { KubeObject } from '@trivet/client';
import type { Refusal } from '../errors.js';
import { isUnclaimedDefault } from '../fields/managers.js';
import type { ConflictOptions } from '../options.js';
import type { RecordedMember } from '../state/format.js';
import { isIntact, owns } from './ownership.js';
import { refuseForeign } from './refusals.js';
import { decideSharing } from './sharing.js';

/** All that has been read about one desired object. */
export interface Situation {
  readonly id: string;
  readonly setId: string;
  /** The digest of its manifest. Absent while a part of that is unknown. */
  readonly hash: string | undefined;
  readonly shared?: RecordedMember['shared'];
  readonly member: RecordedMember | undefined;
  readonly live: KubeObject | undefined;
  /** After an unfinished deploy, an object may be newer than the record says. */
  readonly isRecordCurrent: boolean;
}

export type Write =
  /** The record proves that there is nothing to do. */
  | { readonly action: 'unchanged'; readonly live: KubeObject }
  /** A Job that has run, and that its TTL has removed. */
  | { readonly action: 'finished'; readonly status: unknown }
  /** An apply to an object that is `leaving` would succeed, and it would vanish all the same. So it is waited out. */
  | { readonly action: 'create'; readonly leaving: KubeObject | undefined }
  | { readonly action: 'skip'; readonly live: KubeObject }
  /** It is shared, and another instance writes it. */
  | { readonly action: 'join'; readonly live: KubeObject }
  | Update;

export interface Update {
  readonly action: 'update' | 'adopt';
  readonly live: KubeObject;
  /** Whether the fields of the tool that wrote it before become ours. That goes on until a deploy has succeeded. */
  readonly inherit: boolean;
  /** A deploy stops with this. A diff shows it, and what would happen otherwise. */
  readonly refusal?: Refusal | undefined;
}

export function decideWrite(situation: Situation, { foreign = 'refuse' }: ConflictOptions): Write {
  const { id, setId, hash, shared, member, live, isRecordCurrent } = situation;
  const isAsApplied = hash !== undefined && hash === member?.hash;

  if (!live || live.metadata.deletionTimestamp) {
    if (isAsApplied && member.finalStatus) return { action: 'finished', status: member.finalStatus };
    return { action: 'create', leaving: live };
  }
  if (isAsApplied && isRecordCurrent && isIntact(member, live)) return { action: 'unchanged', live };
  if (owns(setId, live, member)) return { action: 'update', live, inherit: member?.adopted === true };
  const sharing = decideSharing(shared, live);
  if (sharing === 'join') return { action: 'join', live };
  if (sharing === 'take-up') return { action: 'update', live, inherit: false };
  // As Helm does with a chart's CRDs.
  const isGoodEnough = shared === 'if-needed' && foreign !== 'adopt';
  if (foreign === 'skip' || isGoodEnough) return { action: 'skip', live };
  if (isUnclaimedDefault(live)) return { action: 'update', live, inherit: false };
  const refusal = foreign === 'adopt' ? undefined : refuseForeign([{ id, live }]);
  return { action: 'adopt', live, inherit: true, refusal };
}
