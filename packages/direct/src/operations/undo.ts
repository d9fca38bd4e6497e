// What an atomic deploy does after it has failed.
import { Remover } from '../engine/remove.js';
import type { Rollout } from '../engine/rollout.js';
import { keyOf } from '../identity.js';
import type { DeployOptions } from '../options.js';
import { uninstall } from '../releases/uninstall.js';
import type { Session } from '../session.js';
import type { RecordedMember } from '../state/format.js';
import { lastRestorable } from '../state/history.js';
import { sweepSnapshots } from '../state/revisions.js';
import { RecordStore } from '../state/store.js';
import { restore } from './rollback.js';

/** Gives back what was adopted. Then goes to the last good revision, or else takes away what was added, and says which. */
export async function undo(session: Session, failed: Rollout, options: DeployOptions): Promise<string> {
  session.emit({ type: 'started', operation: 'restore' });
  const store = await RecordStore.open(session);
  const members = (): RecordedMember[] => [...store.record.members.values()];
  const adopted = await new Remover(session, store, {}).remove(members().filter((member) => member.adopted));
  await store.save(session.client);
  const givenBack = adopted.left.length > 0 ? ` What was adopted has been given back: ${idsOf(adopted.left)}.` : '';

  const good = lastRestorable(store.record.history);
  if (good) {
    // What the flags allowed the deploy, they do not allow its undoing: it takes nothing over, and deletes no claim.
    const cautious = { foreign: 'skip', pruneClaims: false, confirm: undefined, maxDeletions: undefined } as const;
    await restore(session, store, good, { ...options, ...cautious, message: undefined });
    return `Restored revision ${good.revision}.${givenBack}`;
  }

  // What was there before may have been in use for long, although no deploy of it ever succeeded.
  const created = members().filter((member) => failed.isNew(member));
  const older = new Set(
    members()
      .filter((member) => !failed.isNew(member))
      .map(keyOf),
  );
  const releases = Object.entries(store.record.releases ?? {}).filter(
    ([, { objects }]) => !objects.some((object) => older.has(object)),
  );
  const remover = new Remover(session, store, options);
  // The delete hooks of a chart that was never whole may well fail, and must not keep the rest from going.
  const { left } = await uninstall(session, store, remover, { releases, members: created }, { hooks: false });
  await forgetIfEmpty(session, store);
  const except = left.length > 0 ? `, except ${idsOf(left)}` : '';
  return `There was no earlier revision, so what was created has been removed${except}.${givenBack}`;
}

const idsOf = (objects: readonly { id: string }[]): string => objects.map(({ id }) => id).join(', ');

/** A copied record stays, since it tells the copies from the originals. */
async function forgetIfEmpty({ client, instance }: Session, store: RecordStore): Promise<void> {
  const { members, original } = store.record;
  if (members.size > 0 || original) return store.save(client);
  await sweepSnapshots(client, instance, []);
  await store.delete(client);
}
