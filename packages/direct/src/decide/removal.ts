// What to do about a member that is no longer wanted. `deploy` and `delete` act on these decisions; `diff` shows them.
import type { KubeObject } from '@trivet/client';
import { HOW_TO_UNPROTECT, isProtected } from '@trivet/core/kubernetes';
import { firstOf } from '../errors.js';
import { dig } from '../json.js';
import { definesKind, holdsData, isNamespace } from '../kinds.js';
import type { RecordedMember } from '../state/format.js';
import { ourFields, owns } from './ownership.js';
import { hasBeenShared, holds, otherSharersOf } from './sharing.js';

export interface RemoveOptions {
  readonly pruneClaims?: boolean | undefined;
  /** The whole instance is going, so the claims that it still declares go too. */
  readonly everything?: boolean;
}

export interface Leave {
  readonly action: 'leave';
  readonly reason: string;
  /** The options that the reason names between backticks. */
  readonly options?: readonly string[];
  /**
   * `retry` stays in the record for a later deploy, and `forget` leaves the record. `release` also loses our label, and
   * `give-back` all that we have changed. `unshare` leaves it to the other instances that declare it.
   */
  readonly afterwards: 'retry' | 'forget' | 'release' | 'give-back' | 'unshare';
  readonly isProtected?: true;
}

export type Removal =
  /** There is nothing of ours under that name. */
  | { readonly action: 'forget' }
  | Leave
  /** With `onlyIfEmpty`, what it holds must be read first. */
  | { readonly action: 'delete'; readonly live: KubeObject; readonly onlyIfEmpty: boolean };

export interface Candidate {
  readonly setId: string;
  readonly member: RecordedMember;
  readonly live: KubeObject | undefined;
  /** The UIDs of the objects that are deleted along with it. */
  readonly going?: ReadonlySet<string | undefined>;
}

export const isContainer = (member: RecordedMember): boolean => isNamespace(member) || definesKind(member);

/** Whether the data that a member holds, or that its claims hold, may go with it. */
export const mayLoseData = ({ leftover }: RecordedMember, { pruneClaims, everything }: RemoveOptions): boolean =>
  Boolean(pruneClaims || (everything && !leftover));

export function leaveForData(what: string): Leave {
  const reason = `${what} may hold data, which \`pruneClaims: true\` deletes with it`;
  return { action: 'leave', reason, options: ['pruneClaims: true'], afterwards: 'retry' };
}

/**
 * A database's claim is of no use without the password that it was set up with. So while a removal leaves data, it
 * leaves the generated Secrets too, and a later deploy takes both up again.
 */
export const UNLOCKS_DATA: Leave = {
  action: 'leave',
  reason: 'its random values may be the password of data that was left; `pruneClaims: true` deletes them with that',
  options: ['pruneClaims: true'],
  afterwards: 'retry',
};

export function leaveProtected(what: string): Leave {
  return {
    action: 'leave',
    reason: `${what} is protected; to delete it, ${HOW_TO_UNPROTECT}`,
    afterwards: 'retry',
    isProtected: true,
  };
}

/** Why an object must stay, as far as its mark and its entry in the record tell. */
function protectionOf(member: RecordedMember, live: KubeObject, options: RemoveOptions): Leave | undefined {
  if (member.adopted) {
    return { action: 'leave', reason: 'it was adopted by a deploy that did not succeed', afterwards: 'give-back' };
  }
  if (member.keep) return { action: 'leave', reason: 'it has `keep`', afterwards: 'forget' };
  if (isProtected(live)) return leaveProtected('it');
  if (member.unsure) {
    const reason = 'only the lost record could tell whether it has `keep`; deploy its source again, or use kubectl';
    return { action: 'leave', reason, afterwards: 'retry' };
  }
  return holdsData(member) && !mayLoseData(member, options) ? leaveForData('it') : undefined;
}

/** A controller reference that the manifest did not declare, to an owner that stays. */
function takenOver(live: KubeObject, going: Candidate['going']): Leave | undefined {
  const owner = live.metadata.ownerReferences?.find(({ controller }) => controller);
  if (!owner || going?.has(owner.uid)) return undefined;
  const isDeclared = dig(ourFields(live), 'fieldsV1', 'f:metadata', 'f:ownerReferences', `k:{"uid":"${owner.uid}"}`);
  if (isDeclared) return undefined;
  return { action: 'leave', reason: `the ${owner.kind} ${owner.name} controls it by now`, afterwards: 'release' };
}

/** A shared object goes only with the last instance. A CRD stays even then: nobody can tell who else relies on it. */
function leaveShared(setId: string, member: RecordedMember, live: KubeObject): Leave | undefined {
  const unshare = (reason: string): Leave => ({ action: 'leave', reason, afterwards: 'unshare' });
  if (!owns(setId, live, member)) return unshare('it is shared with the instance that writes it');
  const others = otherSharersOf(live, setId);
  if (others.length > 0) return unshare(`it is shared with ${firstOf(others, 3)}`);
  return definesKind(member) && hasBeenShared(live) ? unshare('a shared definition stays') : undefined;
}

export function decideRemoval({ setId, member, live, going }: Candidate, options: RemoveOptions): Removal {
  if (!live) return { action: 'forget' };
  if (!holds(setId, live, member)) {
    if (!member.uid) return { action: 'forget' };
    return { action: 'leave', reason: 'it belongs to somebody else by now', afterwards: 'forget' };
  }
  const shared = member.adopted || member.keep ? undefined : leaveShared(setId, member, live);
  if (shared) return shared;
  const onlyIfEmpty = isContainer(member) && !live.metadata.deletionTimestamp;
  return protectionOf(member, live, options) ?? takenOver(live, going) ?? { action: 'delete', live, onlyIfEmpty };
}
