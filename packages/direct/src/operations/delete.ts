import { hasStatus, type KubeObject } from '@trivet/client';
import { awaitGone, startDeleting } from '../cluster/destroy.js';
import { isBookkeeping, whyInUse } from '../cluster/in-use.js';
import { type Removal, Remover, whyProtected } from '../engine/remove.js';
import type { DeleteOptions } from '../options.js';
import type { Context, Session } from '../session.js';
import { isNamespace } from '../special-kinds.js';
import type { Member } from '../state/format.js';
import { RecordStore } from '../state/record.js';
import { sweepSnapshots } from '../state/revisions.js';
import { PLACEHOLDER } from './deploy.js';
import { instanceOf, Operation } from './locked.js';

export interface Deleted extends Removal {
  /** False if there was no such instance, which is no error: a delete can always be run again. */
  readonly found: boolean;
}

export async function deleteInstance(context: Context, options: DeleteOptions): Promise<Deleted> {
  const operation = new Operation(context, instanceOf(context, options), options);
  return operation.session((session) => remove(operation, session, options)).finally(() => operation.release());
}

async function remove(operation: Operation, session: Session, options: DeleteOptions): Promise<Deleted> {
  const { client, instance } = session;
  const homeRef = { apiVersion: 'v1', kind: 'Namespace', name: instance.namespace };
  const home = await client.get(homeRef).catch((error) => (hasStatus(error, 403) ? 'hidden' : Promise.reject(error)));
  if (!home) return { found: false, deleted: [], left: [] };
  const namespace = home === 'hidden' ? undefined : home;

  // A namespace that is being deleted accepts no lock, and no deploy either.
  const isDoomed = namespace?.metadata.deletionTimestamp !== undefined;
  const store = await (isDoomed ? RecordStore.open(client, instance) : operation.open(session, async () => {}));
  const { record, exists } = store;
  session.emit({ type: 'started', operation: 'delete' });
  record.phase = 'deleting';
  if (exists && !isDoomed) await store.save(client);

  const members = [...record.members.values()];
  const declared = members.find((member) => isNamespace(member) && member.name === instance.namespace);
  const remover = new Remover(session, record, { pruneClaims: options.pruneClaims, everything: true });
  await remover.remove(members.filter((member) => member !== declared));
  await sweepSnapshots(client, instance, []);

  // A crash can leave the instance's own namespace without a record: before the first write, or after the last.
  const isOrphan = isDoomed || namespace?.metadata.annotations?.[PLACEHOLDER] !== undefined;
  const member = declared ?? (isOrphan ? { id: instance.namespace, node: '', ...homeRef } : undefined);
  const isOurs = namespace !== undefined && member !== undefined && session.owns(namespace, member);
  if (isOurs && (isDoomed || (await isFree(session, remover, member, namespace)))) {
    // The record and the lock go with the namespace.
    await operation.release();
    const lingering = isDoomed ? namespace : await startDeleting(session, member.id, namespace);
    if (lingering) await awaitGone(session, member.id, lingering);
    remover.deleted(member);
  } else if (exists) {
    await store.delete(client);
  }
  return { found: exists || isOurs, ...remover.result };
}

async function isFree(session: Session, remover: Remover, member: Member, namespace: KubeObject): Promise<boolean> {
  const reason =
    whyProtected(member, {}) ?? (await whyInUse(session, namespace, (object) => isBookkeeping(session, object)));
  if (reason) remover.leave(member, reason);
  return !reason;
}
