import { mergePatch } from '@trivet/core/data';
import { failure } from '../errors.js';
import type { SpecOptions, ValuesOptions, WaitOptions } from '../options.js';
import { maskedSpec } from '../secrets.js';
import { type Context, Session } from '../session.js';
import type { InstanceRecord, StoredValues } from '../state/format.js';
import { lastDeployed, nextRevision } from '../state/history.js';
import { readRecord } from '../state/open.js';
import { findSnapshot } from '../state/revisions.js';
import { instanceOf, notFound } from './locked.js';

/** The values that a revision was deployed with. */
export interface Values {
  readonly revision: number;
  /** As it was given, without the schema's defaults. Secret fields read `***`, unless they were asked for. */
  readonly spec: unknown;
}

/** The last good revision, else the last failed one, else the draft of a first deploy that was killed. */
function valuesRevisionOf({ history }: InstanceRecord): number {
  return (lastDeployed(history) ?? history.at(-1))?.revision ?? nextRevision(history);
}

async function readValues(
  { client, instance }: Session,
  record: InstanceRecord,
  revision: number,
): Promise<StoredValues> {
  const entry = record.history.find((each) => each.revision === revision);
  if (!entry && revision !== valuesRevisionOf(record)) {
    const fix = `Its revisions: ${record.history.map((each) => each.revision).join(', ') || 'none'}.`;
    throw failure('bad-revision', `"${instance.name}" has no revision ${revision}.`, fix);
  }
  const snapshot = await findSnapshot(client, instance, entry ?? { revision });
  if (snapshot?.values) return snapshot.values;
  const why = snapshot
    ? 'the version of Trivet that deployed it did not store them'
    : 'its Secrets are missing or damaged';
  const problem = `The values of revision ${revision} of "${instance.name}" are not known: ${why}.`;
  throw failure('no-values', problem, 'Deploy once with all of its values. They are remembered from then on.');
}

export function values(context: Context, options: ValuesOptions): Promise<Values> {
  const session = new Session(context, instanceOf(context, options), options);
  return session.run(async () => {
    const record = await readRecord(session);
    if (!record || record.remnant) throw notFound(session.instance);
    const revision = options.revision ?? valuesRevisionOf(record);
    const stored = await readValues(session, record, revision);
    return { revision, spec: options.showSecrets ? stored.spec : maskedSpec(stored) };
  });
}

/** What a delete has left, or the record of a first deploy that was killed before it had stored a draft. */
async function isBlank({ client, instance }: Session, record: InstanceRecord): Promise<boolean> {
  if (record.remnant) return true;
  if (record.history.length > 0 || record.phase !== 'deploying') return false;
  return (await findSnapshot(client, instance, { revision: 1 })) === undefined;
}

/** The spec that `reuseValues` stands for, given this record. A new instance has nothing to build on. */
export async function reusedSpec(
  session: Session,
  record: InstanceRecord | undefined,
  { spec = {}, reuseValues }: SpecOptions,
): Promise<unknown> {
  const isNew = !record || (await isBlank(session, record));
  const stored = isNew ? {} : (await readValues(session, record, valuesRevisionOf(record))).spec;
  const merged = mergePatch(stored, spec);
  return typeof reuseValues === 'function' ? reuseValues(merged) : merged;
}

export function specFor(context: Context, options: SpecOptions & WaitOptions): Promise<unknown> {
  if (!options.reuseValues) return Promise.resolve(options.spec);
  const session = new Session(context, instanceOf(context, options), { ...options, onEvent: undefined });
  return session.run(async () => reusedSpec(session, await readRecord(session), options));
}
