import { hasStatus, type KubeObject } from '@trivet/client';
import { APPLY_SET_ID, applySetId } from '../identity.js';
import type { Session } from '../session.js';
import { asCopy } from './copied.js';
import type { InstanceRecord } from './format.js';
import { nextRevision } from './history.js';
import { parseRecord, recordRef, wasRestored } from './record-secret.js';
import { listParts, REVISION_LABEL } from './revisions.js';

export interface Opened {
  readonly secret: KubeObject | undefined;
  /** Absent if there is no such instance. */
  readonly record: InstanceRecord | undefined;
  /** False if it had to be rebuilt, or was a copy. */
  readonly isAsStored: boolean;
}

/** The one way to an instance's record. It mends one that is lost, damaged, outdated or copied, in memory. */
export async function openRecord(session: Session): Promise<Opened> {
  const secret = await session.client.get(recordRef(session.instance));
  const stored = secret && parseRecord(secret);
  const isSound = stored && !(wasRestored(secret) && (await isOutdated(session, stored)));
  let record = isSound ? stored : await recover(session, secret);
  if (record) record = atHome(session, record, secret);
  if (record?.original && !(await originalExists(session, record))) record = { ...record, original: undefined };
  return { secret, record, isAsStored: stored !== undefined && record === stored };
}

export const readRecord = async (session: Session): Promise<InstanceRecord | undefined> =>
  (await openRecord(session)).record;

/** Whether there are revisions that came after this record. While it is deploying, the next is its own draft. */
async function isOutdated({ client, instance }: Session, { history, phase }: InstanceRecord): Promise<boolean> {
  const firstUnknown = nextRevision(history) + (phase === 'deploying' ? 1 : 0);
  const parts = await listParts(client, instance, { metadataOnly: true });
  return parts.some(({ metadata }) => Number(metadata.labels?.[REVISION_LABEL]) >= firstUnknown);
}

/** A delete takes the revisions before the record, so revisions without a record mean that it was lost. */
async function recover(session: Session, damaged: KubeObject | undefined): Promise<InstanceRecord | undefined> {
  const parts = await listParts(session.client, session.instance).catch((error) =>
    !damaged && hasStatus(error, 403) ? [] : Promise.reject(error),
  );
  if (!damaged && parts.length === 0) return undefined;
  const { rebuildRecord } = await import('./rebuild.js');
  const record = await rebuildRecord(session, parts);
  const state = damaged ? 'damaged or out of date' : 'missing';
  session.warn(`The record of "${session.instance.name}" is ${state}. Going by its revisions and its objects' labels.`);
  return record;
}

function atHome(session: Session, record: InstanceRecord, secret: KubeObject | undefined): InstanceRecord {
  const writtenFor = record.home ? applySetId(record.home) : secret?.metadata.labels?.[APPLY_SET_ID];
  if (writtenFor === undefined || writtenFor === session.setId) return record;
  const copy = asCopy(record, writtenFor, session.instance);
  const from = copy.original?.home?.namespace;
  session.warn(
    `The record of "${session.instance.name}" is a copy${from ? `, from the namespace ${from}` : ''}. ` +
      "The original's objects are left alone. To take up the copies of them, deploy with `foreign: 'adopt'`.",
    undefined,
    ["foreign: 'adopt'"],
  );
  return copy;
}

/** One that cannot be looked for is taken to exist. */
async function originalExists({ client }: Session, { original }: InstanceRecord): Promise<boolean> {
  if (!original?.home) return true;
  try {
    return (await client.get(recordRef(original.home))) !== undefined;
  } catch (error) {
    if (hasStatus(error, 403)) return true;
    throw error;
  }
}
