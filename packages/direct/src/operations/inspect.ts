// The operations that only read. They take no lock, and need no source.
import type { KubeObject, ObjectRef } from '@trivet/client';
import { printable } from '@trivet/core/data';
import { assessorFor } from '../cluster/diagnose.js';
import { survey } from '../cluster/survey.js';
import { isIntact } from '../decide/ownership.js';
import { holds } from '../decide/sharing.js';
import { storedReadiness } from '../engine/revision-goal.js';
import { type Instance, keyOf, plainRef } from '../identity.js';
import type { InstanceOptions, WaitOptions } from '../options.js';
import { maskedStatus } from '../secrets.js';
import { type Context, Session } from '../session.js';
import {
  type InstanceRecord,
  type RecordedMember,
  type Revision,
  type StatusValues,
  statusValuesOf,
} from '../state/format.js';
import { isHeld, leaseRef } from '../state/lock.js';
import { readRecord } from '../state/open.js';
import { concealStored } from '../state/stored-secrets.js';
import { instanceOf, notFound } from './locked.js';

export interface Summary extends Instance {
  /** The composition's kind. */
  readonly kind: string;
  /**
   * Of the last operation. A move is `moving` until it has finished. `leftovers` are all that a delete has left. `unreadable` is a record that is lost, damaged,
   * or from a newer version.
   */
  readonly phase: InstanceRecord['phase'] | 'interrupted' | 'moving' | 'leftovers' | 'unreadable';
  readonly revision: number | undefined;
  readonly updated: string | undefined;
}

export interface ResourceStatus {
  readonly id: string;
  readonly object: ObjectRef;
  /** A `leftover` is no longer in the composition, and does not count towards health. */
  readonly state: 'ready' | 'waiting' | 'failed' | 'missing' | 'leftover';
  readonly reason: string;
  /** Somebody has changed a field that the instance sets. */
  readonly drifted: boolean;
}

export interface Status extends Summary {
  /** `failed` if a resource or the last operation has failed; `degraded` if anything else is not ready. */
  readonly health: 'healthy' | 'degraded' | 'failed';
  /** What the composition returned when it was last deployed. */
  readonly status: StatusValues;
  readonly resources: readonly ResourceStatus[];
}

export async function summarize({ client }: Session, instance: Instance, record: InstanceRecord): Promise<Summary> {
  const isBusy = record.phase === 'deploying' || record.phase === 'deleting';
  const isOver = isBusy && !isHeld(await client.get(leaseRef(instance)));
  const phase = isOver ? (record.remnant ? 'leftovers' : 'interrupted') : record.phase;
  const { revision, time } = record.history.at(-1) ?? {};
  return { ...instance, kind: record.composition.kind, phase: record.move ? 'moving' : phase, revision, updated: time };
}

async function withRecord<Result>(
  context: Context,
  options: InstanceOptions & WaitOptions,
  work: (record: InstanceRecord, session: Session) => Promise<Result>,
): Promise<Result> {
  const session = new Session(context, instanceOf(context, options), options);
  return session.run(async () => {
    const record = await readRecord(session);
    if (!record) throw notFound(session.instance);
    return work(record, session);
  });
}

export function history(context: Context, options: InstanceOptions & WaitOptions): Promise<Revision[]> {
  return withRecord(context, options, async (record) =>
    record.history.map(({ revision, time, outcome, description, user, message }) => ({
      revision,
      time,
      outcome,
      description: printable(description),
      ...(user && { user }),
      ...(message && { message }),
    })),
  );
}

function healthOf({ phase }: Summary, resources: readonly ResourceStatus[]): Status['health'] {
  const states = new Set(resources.map(({ state }) => state));
  if (phase === 'failed' || phase === 'interrupted' || states.has('failed')) return 'failed';
  const isSettled = phase === 'deployed' && !states.has('waiting') && !states.has('missing');
  return isSettled ? 'healthy' : 'degraded';
}

export function status(context: Context, options: InstanceOptions & WaitOptions): Promise<Status> {
  return withRecord(context, options, async (record, session) => {
    const members = [...record.members.values()];
    const [found, summary] = await Promise.all([
      survey(session, members),
      summarize(session, session.instance, record),
    ]);
    const assessLive = assessorFor(session);

    const assess = async (
      member: RecordedMember,
      live: KubeObject | undefined,
    ): Promise<Pick<ResourceStatus, 'state' | 'reason'>> => {
      if (member.leftover) return { state: 'leftover', reason: 'is no longer in the composition' };
      if (!live && member.finalStatus) return { state: 'ready', reason: 'finished, and was removed by its TTL' };
      if (!live) return { state: 'missing', reason: member.uid ? 'has been deleted' : 'has not been created' };
      if (!holds(session.setId, live, member))
        return { state: 'missing', reason: "somebody else's object has its name" };
      const verdict = await assessLive(storedReadiness(member), live);
      if (verdict.state !== 'ready' || member.readyWhen !== 'custom') return verdict;
      return member.ready
        ? { state: 'ready', reason: 'as last recorded' }
        : { state: 'waiting', reason: 'not ready when last recorded' };
    };
    const assessed = await Promise.all(
      members.map(async (member): Promise<ResourceStatus> => {
        const live = found.get(keyOf(member));
        const { state, reason } = await assess(member, live);
        const isComparable = record.phase === 'deployed' && state !== 'missing' && member.fields !== undefined;
        const drifted = isComparable && live !== undefined && !isIntact(member, live);
        return { id: member.id, object: plainRef(member), state, reason, drifted };
      }),
    );

    const source = members.find(({ id }) => id === record.statusFrom);
    // A controller may repeat any value that it was given.
    const quotesCluster = source !== undefined || assessed.some(({ state }) => state !== 'ready');
    const secrets = quotesCluster ? await concealStored(session, record) : [];
    const resources = assessed.map((resource) => ({ ...resource, reason: session.show(resource.reason) }));
    const values = source
      ? maskedStatus(statusValuesOf(found.get(keyOf(source))), secrets, members).status
      : record.status;
    return { ...summary, health: healthOf(summary, resources), status: values, resources };
  });
}
