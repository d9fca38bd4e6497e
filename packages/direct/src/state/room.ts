// Each revision takes a Secret, and a namespace may have a quota on those. Old revisions then give way.
import { hasStatus, type KubeObject } from '@trivet/client';
import { sleep } from '../concurrency.js';
import { failure } from '../errors.js';
import { dig } from '../json.js';
import type { Session } from '../session.js';
import type { StoredRevision } from './format.js';
import { deleteSnapshot } from './revisions.js';
import type { RecordStore } from './store.js';

/** A quota counts a Secret until its controller has seen it go: one that was deleted a moment ago, or by us. */
const FIRST_PATIENCE_MS = 1500;
const PATIENCE_MS = 30_000;

export const isOverQuota = (error: unknown): boolean => hasStatus(error, 403) && /exceeded quota/.test(error.message);

function roomUnder(quota: KubeObject): number[] {
  return ['secrets', 'count/secrets'].flatMap((key) => {
    const room = Number(dig(quota, 'status', 'hard', key)) - Number(dig(quota, 'status', 'used', key));
    return Number.isNaN(room) ? [] : room;
  });
}

/** How many more Secrets the instance's namespace may have. Gives nothing if no quota that we may read limits them. */
export async function roomForSecrets({ client, instance }: Session): Promise<number | undefined> {
  const quotas = await client
    .list({ apiVersion: 'v1', kind: 'ResourceQuota', namespace: instance.namespace })
    .catch((error) => (hasStatus(error, 403) ? undefined : Promise.reject(error)));
  const rooms = quotas?.items.flatMap(roomUnder) ?? [];
  return rooms.length > 0 ? Math.min(...rooms) : undefined;
}

/** The first of these revisions that free `count` Secrets, or nothing if all of them would not. */
function enoughOf(revisions: readonly StoredRevision[], count: number): StoredRevision[] | undefined {
  let freed = 0;
  for (const [index, { parts = 0 }] of revisions.entries()) {
    freed += parts;
    if (freed >= count) return revisions.slice(0, index + 1);
  }
  return undefined;
}

/**
 * Repeats `attempt`, which gives the number of Secrets that it lacks room for, until that is none. It deletes the
 * `expendable` revisions that this takes. If they are too few it deletes none, and gives the number that is lacking.
 */
export async function makeRoom(
  session: Session,
  store: RecordStore,
  expendable: () => readonly StoredRevision[],
  attempt: () => Promise<number>,
): Promise<number> {
  let patientUntil = performance.now() + FIRST_PATIENCE_MS;
  for (let lacking = await attempt(); lacking > 0; lacking = await attempt()) {
    if (performance.now() < patientUntil) {
      await sleep(150, session.signal);
      continue;
    }
    const going = enoughOf(expendable(), lacking);
    if (!going) return lacking;
    for (const entry of going) {
      await deleteSnapshot(session.client, session.instance, entry);
      store.dropRevision(entry);
      session.warn(`Revision ${entry.revision} was deleted, to make room under the quota on Secrets.`);
    }
    patientUntil = performance.now() + PATIENCE_MS;
  }
  return 0;
}

export function quotaIsFull({ instance }: Session, lacking: number): Error {
  const problem = `The quota on Secrets in ${instance.namespace} is full. This revision and the Secrets that it creates need ${lacking} more.`;
  return failure('quota', problem, 'Raise the quota, or delete a Secret that is not needed.');
}
