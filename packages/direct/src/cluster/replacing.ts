import { type Client, type KubeObject, refOf } from '@trivet/client';
import { isProtected } from '@trivet/core/kubernetes';
import { refuseRecreating } from '../decide/protection.js';
import { refuseReplace } from '../decide/refusals.js';
import { sharersOf } from '../decide/sharing.js';
import { firstOf, type Refusal } from '../errors.js';
import { describe } from '../identity.js';
import type { ConflictOptions } from '../options.js';
import type { Desired } from '../state/format.js';
import { claimsGoingWith } from './owned-claims.js';
import { protectedWithin } from './protected-within.js';
import type { Unchangeable } from './update.js';

/** Reads what would be deleted along with `live`, and says why it must not be recreated, if it must not. */
export async function whyNotReplace(
  client: Client,
  desired: Desired,
  change: Unchangeable,
  options: ConflictOptions,
  live: KubeObject,
): Promise<Refusal | undefined> {
  const marked = isProtected(live) ? live : await protectedWithin(client, live);
  if (marked) return refuseRecreating(marked, desired.id, change.reason);
  const sharers = sharersOf(live);
  if (sharers.length > 0) {
    const problem = `${describe(refOf(live))} is shared with ${firstOf(sharers, 3)}, so it is never recreated: ${change.reason}`;
    return { code: 'shared', problem, fix: 'Undo the change, or give it a new name.', id: desired.id };
  }
  return refuseReplace(desired, change, options, await claimsGoingWith(client, live));
}
