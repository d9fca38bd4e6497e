import { hasStatus, type KubeObject } from '@trivet/client';
import { isBookkeeping } from '../cluster/in-use.js';
import { survey } from '../cluster/survey.js';
import { decideRemoval, type Leave, type RemoveOptions } from '../decide/removal.js';
import { holds } from '../decide/sharing.js';
import { DeletionGate } from '../engine/deletions.js';
import { checkContents, decideRemovals, doomedIn, withContents } from '../engine/removal-plan.js';
import { type Removals, Remover } from '../engine/remove.js';
import type { DeleteOptions } from '../options.js';
import { dropped } from '../releases/decide.js';
import { uninstall } from '../releases/uninstall.js';
import type { Context, Session } from '../session.js';
import type { RecordedMember } from '../state/format.js';
import { sweepSnapshots } from '../state/revisions.js';
import { isOverQuota } from '../state/room.js';
import { RecordStore } from '../state/store.js';
import { checkDeleteOptions } from './checks.js';
import { homeRef, isHome, isPlaceholder } from './home.js';
import { instanceOf, Operation } from './locked.js';
import { orphan } from './orphan.js';

export interface Deleted extends Removals {
  /** False if there was no such instance, which is no error: a delete can always be run again. */
  readonly found: boolean;
  /** Set if the record stays, because a later delete may be able to remove some of what was left. */
  readonly remains?: true;
}

const HOLDS_RECORD: Leave = {
  action: 'leave',
  reason: 'it holds the record of what else was left',
  afterwards: 'retry',
};

export async function deleteInstance(context: Context, options: DeleteOptions): Promise<Deleted> {
  checkDeleteOptions(options);
  const operation = new Operation(context, instanceOf(context, options), options);
  return operation.session((session) => remove(operation, session, options)).finally(() => operation.release());
}

async function remove(operation: Operation, session: Session, options: DeleteOptions): Promise<Deleted> {
  const { client, instance } = session;
  let home: KubeObject | undefined;
  try {
    home = await client.get(homeRef(instance));
    if (!home) return { found: false, deleted: [], left: [] };
  } catch (error) {
    // Rights within a namespace do not include reading it.
    if (!hasStatus(error, 403)) throw error;
  }

  // A namespace that is being deleted accepts no lock, and no deploy either.
  const isDoomed = home?.metadata.deletionTimestamp !== undefined;
  const open = (): Promise<RecordStore> => operation.open(session, async () => {}, { evenIfMoving: options.orphan });
  const store = await (isDoomed ? RecordStore.open(session) : open());
  session.emit({ type: 'started', operation: 'delete' });
  if (options.orphan) return { found: store.existed, deleted: [], left: await orphan(session, store) };

  const removeOptions = { pruneClaims: options.pruneClaims, everything: true };
  const gate = options.confirm && (await askFirst(session, store, removeOptions, options));
  const mayWrite = store.existed && !isDoomed;
  store.beginDeleting();
  if (mayWrite) await saveIfThereIsRoom(session, store);

  const remover = new Remover(session, store, removeOptions, gate);
  const members = [...store.record.members.values()].filter((member) => !isHome(member, instance));
  const releases = dropped(store.record, new Set(), () => false);
  // Nor does a namespace that is being deleted accept a hook.
  const hookOptions = isDoomed ? { hooks: false } : options;
  await uninstall(session, store, remover, { releases, members }, hookOptions);

  const homeMember = home && ownHome(session, store, home);
  if (!homeMember) store.forget(homeRef(instance));
  const found = store.existed || homeMember !== undefined;
  if (homeMember && (await removeHome(operation, session, store, remover, homeMember, home))) {
    return { found, ...remover.result };
  }
  await sweepSnapshots(client, instance, []);
  if (mayWrite && [...store.record.members.values()].some(({ leftover }) => leftover)) {
    store.endDeleting();
    await store.save(client);
    return { found, ...remover.result, remains: true };
  }
  if (store.existed) await store.delete(client);
  return { found, ...remover.result };
}

/** A record that was rebuilt would take a Secret, and a full quota must not stand in the way of making room. */
async function saveIfThereIsRoom({ client }: Session, store: RecordStore): Promise<void> {
  await store.save(client).catch((error) => (isOverQuota(error) ? undefined : Promise.reject(error)));
}

async function askFirst(
  session: Session,
  { record }: RecordStore,
  removeOptions: RemoveOptions,
  { confirm }: DeleteOptions,
): Promise<DeletionGate> {
  const members = [...record.members.values()];
  const decided = await decideRemovals(session, members, await survey(session, members), removeOptions);
  const gate = new DeletionGate(session, { confirm });
  await gate.approve(doomedIn(await withContents(session, decided, (object) => isBookkeeping(session, object))));
  return gate;
}

/** The entry for the instance's namespace, if the instance owns that. */
function ownHome({ instance, setId }: Session, store: RecordStore, home: KubeObject): RecordedMember | undefined {
  const declared = store.member(homeRef(instance));
  if (!holds(setId, home, declared)) return undefined;
  // A crash can leave it without a record: before the first write, or after the last.
  const isUnrecorded = home.metadata.deletionTimestamp !== undefined || isPlaceholder(home);
  return declared ?? (isUnrecorded ? { id: instance.namespace, node: '', ...homeRef(instance) } : undefined);
}

/** Says whether the namespace is gone, and with it the record and the lock. */
async function removeHome(
  operation: Operation,
  session: Session,
  store: RecordStore,
  remover: Remover,
  member: RecordedMember,
  live: KubeObject | undefined,
): Promise<boolean> {
  const decision = decideRemoval({ setId: session.setId, member, live }, {});
  let removal = await checkContents(session, decision, (object) => isBookkeeping(session, object));
  const isRecordNeeded = [...store.record.members.values()].some((other) => other.leftover && other !== member);
  if (removal.action === 'delete' && isRecordNeeded && !live?.metadata.deletionTimestamp) removal = HOLDS_RECORD;
  if (removal.action === 'delete') await operation.release();
  await remover.carryOut({ member, live, removal });
  return removal.action === 'delete';
}
