import { hasStatus, type KubeObject, refOf } from '@trivet/client';
import type { Path } from '@trivet/core';
import { valueAt } from '@trivet/core/data';
import { ownedPart } from '@trivet/core/kubernetes';
import { isIntact, ourFields } from '../decide/ownership.js';
import { decideWrite, type Write } from '../decide/write.js';
import { about } from '../errors.js';
import { withoutPlainNulls } from '../fields/nulls.js';
import { withValue } from '../fields/paths.js';
import { describe, keyOf, PART_OF, plainRef } from '../identity.js';
import { digest } from '../json.js';
import type { ConflictOptions } from '../options.js';
import type { Session } from '../session.js';
import { sparingOriginal } from '../state/copied.js';
import type { Desired, InstanceRecord, RecordedMember } from '../state/format.js';
import { disagreementOn } from './disagreement.js';
import { type DiffEntry, UNKNOWN } from './entry.js';
import type { Forecast, Forecaster } from './forecast.js';
import { differ, present } from './present.js';

/** What is the same for every object of one diff. */
export interface Setting {
  readonly session: Session;
  readonly record: InstanceRecord | undefined;
  readonly expected: readonly RecordedMember[];
  readonly options: ConflictOptions;
}

export interface Subject {
  /** As far as it is known. */
  readonly desired: Desired;
  readonly unknown: readonly Path[];
  readonly live: KubeObject | undefined;
  /** The same deploy changes its CRD first, so the server's present schema is not the one that counts. */
  readonly isRedefined: boolean;
}

export interface Compared {
  readonly action: DiffEntry['action'];
  /** The object after the deploy, if that can be told now. */
  readonly outlook: KubeObject | undefined;
  /** To be called last, when every secret value has been met. */
  entry(): DiffEntry;
}

export async function compareObject(setting: Setting, forecaster: Forecaster, subject: Subject): Promise<Compared> {
  const { session, record, options } = setting;
  const { desired, unknown, live } = subject;
  const { id, manifest } = desired;
  const object = plainRef(refOf(manifest));
  const member = record?.members.get(keyOf(object));
  for (const path of member?.sensitive ?? []) session.masker.conceal(valueAt(live, path));

  const hash = unknown.length === 0 ? digest(manifest) : undefined;
  const isRecordCurrent = record?.phase === 'deployed';
  const write = decideWrite(
    { id, setId: session.setId, hash, shared: desired.shared, member, live, isRecordCurrent },
    sparingOriginal(options, record, live),
  );
  const untouched = (action: DiffEntry['action']): Compared => ({
    action,
    outlook: live,
    entry: () => ({ id, object, action }),
  });
  if (write.action === 'unchanged' || write.action === 'skip') return untouched(write.action);
  if (write.action === 'join') {
    const refusal = unknown.length === 0 ? await disagreementOn(session, desired, write.live) : undefined;
    if (refusal && desired.shared === true) {
      const entry = (): DiffEntry => ({
        id,
        object,
        action: 'update',
        refusal: session.show(`${refusal.problem}\n${refusal.fix}`),
      });
      return { action: 'update', outlook: undefined, entry };
    }
    if (refusal) session.warn(`${refusal.problem} It would be left as it is.`, id);
    return untouched('unchanged');
  }
  if (write.action === 'finished') {
    const entry = (): DiffEntry => ({ id, object, action: 'unchanged', note: 'finished, and was removed by its TTL' });
    return { action: 'unchanged', outlook: { ...manifest, status: write.status }, entry };
  }

  const { action, after: predicted, note, refusal } = await forecast(session, forecaster, subject, write);
  const before = predicted ? live : live && declaredPart(live);
  const after = unknown.reduce(
    (rest, path) => withValue(rest, path, UNKNOWN),
    predicted ?? withoutPlainNulls(manifest),
  );
  const isLabelled = live?.metadata.labels?.[PART_OF] === session.setId;
  if (action === 'update' && isLabelled && !refusal && before && !differ(before, after)) return untouched('unchanged');

  const entry = (): DiffEntry => ({
    id,
    object,
    action,
    drift: isRecordCurrent && member?.uid !== undefined && !(live && isIntact(member, live)),
    note: note && session.show(note),
    refusal: refusal && session.show(`${refusal.problem}\n${refusal.fix}`),
    options: refusal?.options,
    ...present(before, after, [...desired.sensitive, ...(member?.sensitive ?? [])], session.mask),
  });
  return { action, outlook: unknown.length === 0 ? predicted : undefined, entry };
}

async function forecast(
  session: Session,
  forecaster: Forecaster,
  { desired, unknown, live, isRedefined }: Subject,
  write: Extract<Write, { action: 'create' | 'update' | 'adopt' }>,
): Promise<Forecast> {
  if (write.action === 'create' && write.leaving) return { action: 'create' };
  // The server is asked with the present value in place of each unknown one.
  const manifest = unknown.reduce((rest, path) => withValue(rest, path, valueAt(live, path)), desired.manifest);
  try {
    if (write.action === 'create') return await session.limit(() => forecaster.create({ ...desired, manifest }));
    return await session.limit(() => forecaster.update({ ...desired, manifest }, write));
  } catch (error) {
    const mayBeRight = (unknown.length > 0 || isRedefined) && hasStatus(error, 400, 422, 500);
    if (!mayBeRight) throw about(desired.id, `apply ${describe(refOf(manifest))}`, error);
    return write;
  }
}

/** The live object without the server's defaults, which a manifest that has had no dry run lacks too. */
function declaredPart(live: KubeObject): KubeObject {
  const { apiVersion, kind } = live;
  const { name, namespace } = live.metadata;
  const declared = ownedPart(live, ourFields(live)?.fieldsV1 ?? {}) as Partial<KubeObject>;
  return { apiVersion, kind, ...declared, metadata: { name, ...(namespace && { namespace }), ...declared.metadata } };
}
