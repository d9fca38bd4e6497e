import { unlabel } from '../cluster/give-back.js';
import { survey } from '../cluster/survey.js';
import { allSettledOrThrow } from '../concurrency.js';
import { hasBeenShared, holds } from '../decide/sharing.js';
import type { Left } from '../engine/remove.js';
import { about } from '../errors.js';
import { describe, keyOf, plainRef } from '../identity.js';
import type { Session } from '../session.js';
import type { RecordedMember } from '../state/format.js';
import { sweepSnapshots } from '../state/revisions.js';
import type { RecordStore } from '../state/store.js';

/**
 * Forgets an instance, and gives the objects that it had. They lose their label, or a later instance of the same name
 * would take them for its own. The record goes last, so that this can be run again.
 */
export async function orphan(session: Session, store: RecordStore): Promise<Left[]> {
  const { client, instance, setId } = session;
  const members = [...store.record.members.values()];
  const objects = await survey(session, members);
  const release = async (member: RecordedMember): Promise<Left[]> => {
    const live = objects.get(keyOf(member));
    if (!live || !holds(setId, live, member)) return [];
    // Its mark stays on what it shares, or the last of the other instances would delete that.
    if (!hasBeenShared(live)) {
      await unlabel(session, live).catch((error) =>
        Promise.reject(about(member.id, `release ${describe(member)}`, error)),
      );
    }
    return [{ id: member.id, object: plainRef(member), reason: 'it was orphaned' }];
  };
  const left = (await allSettledOrThrow(members.map(release), session.stop)).flat();
  await sweepSnapshots(client, instance, []);
  if (store.existed) await store.delete(client);
  return left;
}
