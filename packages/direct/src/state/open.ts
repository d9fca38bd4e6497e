import { hasStatus, type KubeObject } from '@trivet/client';
import { APPLY_SET_ID, applySetId } from '../identity.js';
import type { Session } from '../session.js';
import { asCopy } from './copied.js';
import type { InstanceRecord } from './format.js';
import { parseRecord, recordRef } from './record-secret.js';
import { listParts } from './revisions.js';

export interface Opened {
  readonly secret: KubeObject | undefined;
  /** Absent if there is no such instance. */
  readonly record: InstanceRecord | undefined;
  /** False if it had to be rebuilt, or was a copy. */
  readonly isAsStored: boolean;
}

/** The one way to an instance's record. It mends one that is lost, damaged or copied, in memory. */
export async function openRecord(session: Session): Promise<Opened> {
  const secret = await session.client.get(recordRef(session.instance));
  const stored = secret && parseRecord(secret);
  let record = stored ?? (await recover(session, secret));
  if (record) record = atHome(session, record, secret);
  if (record?.original && !(await originalExists(session, record))) record = { ...record, original: undefined };
  return { secret, record, isAsStored: stored !== undefined && record === stored };
}

export const readRecord = async (session: Session): Promise<InstanceRecord | undefined> =>
  (await openRecord(session)).record;

/** A delete takes the revisions before the record, so revisions without a record mean that it was lost. */
async function recover(session: Session, damaged: KubeObject | undefined): Promise<InstanceRecord | undefined> {
  const parts = await listParts(session.client, session.instance).catch((error) =>
    !damaged && hasStatus(error, 403) ? [] : Promise.reject(error),
  );
  if (!damaged && parts.length === 0) return undefined;
  const { rebuildRecord } = await import('./rebuild.js');
  const record = await rebuildRecord(session, parts);
  const state = damaged ? 'damaged' : 'missing';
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
