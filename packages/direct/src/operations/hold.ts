// An instance's lock, and the record's side of a move between back ends. `@trivet/fleet` does the rest.
import type { Client, KubeObject, ObjectRef } from '@trivet/client';
import type { Composition } from '@trivet/core';
import { survey } from '../cluster/survey.js';
import { ourFields } from '../decide/ownership.js';
import type { Deployed } from '../engine/converge.js';
import type { ProgressEvent } from '../events.js';
import { keyOf, plainRef } from '../identity.js';
import { dig } from '../json.js';
import type { DeployOptions, InstanceOptions, WaitOptions } from '../options.js';
import type { Context, Session } from '../session.js';
import type { InstanceRecord, RecordedMember, UnfinishedMove } from '../state/format.js';
import { RecordStore } from '../state/store.js';
import { deploy } from './deploy.js';
import { instanceOf, notFound, Operation } from './locked.js';

/** An object that a record names. */
export interface HeldMember {
  readonly id: string;
  readonly object: ObjectRef;
  /** A controller has filled in a field that the manifest leaves empty. */
  readonly isFilledIn: boolean;
}

/** An instance whose lock is held, so that it can be moved. */
export interface HeldInstance {
  /** It stops, like `signal`, at the timeout or when the lock is lost. */
  readonly client: Client;
  readonly signal: AbortSignal;
  /** What its record said when the lock was taken. Absent if it has none. */
  readonly record: Pick<InstanceRecord, 'composition' | 'phase' | 'remnant' | 'move'> | undefined;
  members(): Promise<HeldMember[]>;
  /**
   * In one write, forgets the objects and stores `move`. Earlier revisions can no longer be rolled back to. Until `end`,
   * whatever else would change the instance is refused.
   */
  begin(move: UnfinishedMove): Promise<void>;
  /** A deploy under this lock. */
  deploy(composition: Composition, options: DeployOptions): Promise<Deployed>;
  end(): Promise<void>;
  /** Runs a request once fewer than `concurrency` others do. */
  limit<Result>(request: () => Promise<Result>): Promise<Result>;
  emit(event: ProgressEvent): void;
  /** Masks these in every error and event. */
  conceal(secrets: readonly string[]): void;
}

function isFilledIn({ placeholders = [] }: RecordedMember, live: KubeObject | undefined): boolean {
  const ours = live && ourFields(live)?.fieldsV1;
  return ours !== undefined && placeholders.some((steps) => dig(ours, ...steps) === undefined);
}

async function membersOf(session: Session, record: InstanceRecord): Promise<HeldMember[]> {
  const members = [...record.members.values()];
  const withPlaceholders = await survey(
    session,
    members.filter(({ placeholders }) => placeholders),
  );
  return members.map((member) => ({
    id: member.id,
    object: plainRef(member),
    isFilledIn: isFilledIn(member, withPlaceholders.get(keyOf(member))),
  }));
}

function heldInstance(session: Session, store: RecordStore): HeldInstance {
  const { client, signal, context } = session;
  const emit = (event: ProgressEvent): void => session.emit(event);
  return {
    client,
    signal,
    record: store.existed ? store.record : undefined,
    members: () => membersOf(session, store.record),
    async begin(move) {
      store.beginMoving(move);
      await store.save(client);
    },
    deploy(composition, options) {
      const underThisLock = { signal, timeoutMs: Number.POSITIVE_INFINITY, onEvent: emit };
      return deploy({ ...context, isMoving: true }, composition, { ...options, ...underThisLock });
    },
    async end() {
      const deployed = await RecordStore.open(session);
      deployed.endMoving();
      await deployed.save(client);
    },
    limit: session.limit,
    emit,
    conceal: (secrets) => session.masker.conceal(secrets),
  };
}

export function hold<Result>(
  context: Context,
  options: InstanceOptions & WaitOptions,
  work: (instance: HeldInstance) => Promise<Result>,
): Promise<Result> {
  const instance = instanceOf(context, options);
  const operation = new Operation(context, instance, options);
  const locked = async (session: Session): Promise<Result> => {
    const store = await operation.open(session, () => Promise.reject(notFound(instance)), { evenIfMoving: true });
    return work(heldInstance(session, store));
  };
  return operation.session(locked).finally(() => operation.release());
}
