import { hasStatus, type KubeObject } from '@trivet/client';
import { destroy } from '../cluster/destroy.js';
import { isBookkeeping } from '../cluster/in-use.js';
import { owns } from '../decide/ownership.js';
import { decideRemoval } from '../decide/removal.js';
import { checkContents, type Removals, Remover } from '../engine/remove.js';
import type { DeleteOptions } from '../options.js';
import type { Context, Session } from '../session.js';
import type { RecordedMember } from '../state/format.js';
import { sweepSnapshots } from '../state/revisions.js';
import { RecordStore } from '../state/store.js';
import { homeRef, isHome, isPlaceholder } from './home.js';
import { instanceOf, Operation } from './locked.js';

export interface Deleted extends Removals {
  /** False if there was no such instance, which is no error: a delete can always be run again. */
  readonly found: boolean;
}

export async function deleteInstance(context: Context, options: DeleteOptions): Promise<Deleted> {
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
  const store = await (isDoomed ? RecordStore.open(client, instance) : operation.open(session, async () => {}));
  session.emit({ type: 'started', operation: 'delete' });
  store.beginDeleting();
  if (store.existed && !isDoomed) await store.save(client);

  const remover = new Remover(session, store, { pruneClaims: options.pruneClaims, everything: true });
  await remover.remove([...store.record.members.values()].filter((member) => !isHome(member, instance)));
  await sweepSnapshots(client, instance, []);

  const homeMember = home && ownHome(session, store, home);
  const wentWithHome = homeMember && (await removeHome(operation, session, remover, homeMember, home));
  if (store.existed && !wentWithHome) await store.delete(client);
  return { found: store.existed || homeMember !== undefined, ...remover.result };
}

/** The entry for the instance's namespace, if the instance owns that. */
function ownHome({ instance, setId }: Session, store: RecordStore, home: KubeObject): RecordedMember | undefined {
  const declared = store.member(homeRef(instance));
  if (!owns(setId, home, declared)) return undefined;
  // A crash can leave it without a record: before the first write, or after the last.
  const isUnrecorded = home.metadata.deletionTimestamp !== undefined || isPlaceholder(home);
  return declared ?? (isUnrecorded ? { id: instance.namespace, node: '', ...homeRef(instance) } : undefined);
}

/** Says whether the namespace is gone, and with it the record and the lock. */
async function removeHome(
  operation: Operation,
  session: Session,
  remover: Remover,
  member: RecordedMember,
  live: KubeObject | undefined,
): Promise<boolean> {
  const decision = decideRemoval({ setId: session.setId, member, live }, {});
  const removal = await checkContents(session, decision, (object) => isBookkeeping(session, object));
  if (removal.action === 'leave') remover.reportLeft(member, removal);
  if (removal.action !== 'delete') return false;

  await operation.release();
  await destroy(session, member.id, removal.live);
  remover.reportDeleted(member);
  return true;
}
