// The mark of `protect` stops a replacement of either sort: under the same name, or under a new one.
import { type KubeObject, refOf } from '@trivet/client';
import { HOW_TO_UNPROTECT } from '@trivet/core/kubernetes';
import type { Refusal } from '../errors.js';
import { describe } from '../identity.js';
import type { RecordedMember } from '../state/format.js';

/** For a resource that now names `successor`, which does not exist yet, in the place of the protected `live`. */
export function refuseSuccessor(live: KubeObject, successor: RecordedMember): Refusal {
  return {
    code: 'protected',
    problem: `${describe(refOf(live))} is protected, and would be replaced by ${describe(successor)}.`,
    fix: `Keep its name. To replace it, ${HOW_TO_UNPROTECT}.`,
    id: successor.id,
  };
}

/** For a change that only recreating an object could make, which would delete `marked`. */
export function refuseRecreating(marked: KubeObject, id: string, reason: string): Refusal {
  return {
    code: 'protected',
    problem: `${describe(refOf(marked))} is protected, and this change cannot be made without deleting it: ${reason}`,
    fix: `Undo the change. To recreate it, first ${HOW_TO_UNPROTECT}.`,
    id,
  };
}
