// What to do about a member that is no longer wanted. `deploy` and `delete` act on these decisions; `diff` shows them.
import type { KubeObject } from '@trivet/client';
import { definesKind, holdsData, isNamespace } from '../kinds.js';
import type { RecordedMember } from '../state/format.js';
import { owns } from './ownership.js';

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
  /** `retry` stays in the record for a later deploy, `forget` leaves the record, and `give-back` also loses our label. */
  readonly afterwards: 'retry' | 'forget' | 'give-back';
}

export type Removal =
  /** There is nothing of ours under that name. */
  | { readonly action: 'forget' }
  | Leave
  /** With `onlyIfEmpty`, what it holds must be read first. */
  | { readonly action: 'delete'; readonly live: KubeObject; readonly onlyIfEmpty: boolean };

export const isContainer = (member: RecordedMember): boolean => isNamespace(member) || definesKind(member);

/** Why an object must stay, as far as its entry in the record tells. */
export function protectionOf(member: RecordedMember, { pruneClaims, everything }: RemoveOptions): Leave | undefined {
  if (member.adopted) {
    return { action: 'leave', reason: 'it was adopted by a deploy that did not succeed', afterwards: 'give-back' };
  }
  if (member.keep) return { action: 'leave', reason: 'it has `keep`', afterwards: 'forget' };

  const goesWithInstance = everything && !member.leftover;
  if (!holdsData(member) || pruneClaims || goesWithInstance) return undefined;
  if (everything) return { action: 'leave', reason: 'it may hold data; kubectl deletes it', afterwards: 'retry' };
  const reason = 'it may hold data, which `pruneClaims: true` deletes with it';
  return { action: 'leave', reason, options: ['pruneClaims: true'], afterwards: 'retry' };
}

export function decideRemoval(
  { setId, member, live }: { setId: string; member: RecordedMember; live: KubeObject | undefined },
  options: RemoveOptions,
): Removal {
  if (!live) return { action: 'forget' };
  if (!owns(setId, live, member)) {
    if (!member.uid) return { action: 'forget' };
    return { action: 'leave', reason: 'it belongs to somebody else by now', afterwards: 'forget' };
  }
  const onlyIfEmpty = isContainer(member) && !live.metadata.deletionTimestamp;
  return protectionOf(member, options) ?? { action: 'delete', live, onlyIfEmpty };
}
