import type { Client, ObjectRef } from '@trivet/client';
import { type Instance, keyOf } from '../identity.js';
import type { Session } from '../session.js';
import type {
  InstanceRecord,
  RecordedMember,
  RecordedRelease,
  StatusValues,
  StoredRevision,
  UnfinishedMove,
} from './format.js';
import { type Opened, openRecord } from './open.js';
import { RecordSecret } from './record-secret.js';

type Summary = Omit<InstanceRecord, 'members' | 'graph'>;
type Outline = Pick<InstanceRecord, 'composition' | 'graph' | 'statusFrom'>;

const NO_RECORD: InstanceRecord = {
  composition: { apiVersion: '', kind: '' },
  phase: 'deploying',
  members: new Map(),
  graph: new Map(),
  history: [],
  status: {},
};

const WANTED = { leftover: undefined, unsure: undefined };

const withoutSnapshot = (entry: StoredRevision): StoredRevision => ({ ...entry, parts: undefined, digest: undefined });

/** The record as the holder of the lock sees it. Only these methods change it, in memory, until `save`. */
export class RecordStore {
  /** Whether there was a record when this was opened. */
  readonly existed: boolean;
  /** Whether it also had a Secret. One that was lost and rebuilt has none. */
  readonly isStored: boolean;
  readonly #secret: RecordSecret;
  readonly #members: Map<string, RecordedMember>;
  readonly #graph: Map<string, readonly string[]>;
  #summary: Summary;
  #writing: Promise<void> = Promise.resolve();
  #queued: Promise<void> | undefined;

  constructor(instance: Instance, { secret, record, isAsStored }: Opened) {
    const { members, graph, ...summary } = record ?? NO_RECORD;
    this.existed = record !== undefined;
    this.isStored = secret !== undefined;
    this.#members = new Map(members);
    this.#graph = new Map(graph);
    this.#summary = summary;
    this.#secret = new RecordSecret(instance, secret, isAsStored ? this.record : undefined);
    this.#summary = { ...summary, home: instance };
  }

  static async open(session: Session): Promise<RecordStore> {
    return new RecordStore(session.instance, await openRecord(session));
  }

  get record(): InstanceRecord {
    return { ...this.#summary, members: this.#members, graph: this.#graph };
  }

  get origin(): Pick<InstanceRecord, 'home' | 'original'> {
    return this.#summary;
  }

  member(ref: ObjectRef): RecordedMember | undefined {
    return this.#members.get(keyOf(ref));
  }

  /** The old nodes stay in the graph, since their members are still to be deleted in order. */
  beginDeploying({ composition, graph, statusFrom }: Outline): void {
    this.#summary = { ...this.#summary, phase: 'deploying', composition, statusFrom, remnant: undefined };
    for (const [node, dependencies] of graph) this.#graph.set(node, dependencies);
  }

  noteRollback(rollback: InstanceRecord['rollback']): void {
    this.#summary = { ...this.#summary, rollback };
  }

  /** Without a `release`, it is forgotten. */
  noteRelease(key: string, release: RecordedRelease | undefined): void {
    const releases = { ...this.#summary.releases };
    if (release) releases[key] = release;
    else delete releases[key];
    this.#summary = { ...this.#summary, releases: Object.keys(releases).length > 0 ? releases : undefined };
  }

  /** The earlier revisions keep only their lines: going back to one would delete the objects that have moved. */
  beginMoving(move: UnfinishedMove): void {
    const { members, graph, ...blank } = NO_RECORD;
    const history = this.#summary.history.map(withoutSnapshot);
    this.#summary = { ...blank, home: this.#summary.home, history, move };
    this.#members.clear();
    this.#graph.clear();
  }

  endMoving(): void {
    this.#summary = { ...this.#summary, move: undefined };
  }

  beginDeleting(): void {
    this.#summary = { ...this.#summary, phase: 'deleting', rollback: undefined };
  }

  /** All is deleted that can be for now. The record stays for the rest. */
  endDeleting(): void {
    this.#summary = { ...this.#summary, remnant: true, history: [], status: {}, statusFrom: undefined };
  }

  /** Its Secrets are gone. The latest keeps its line, from which the next is numbered. */
  dropRevision(dropped: StoredRevision): void {
    const { history } = this.#summary;
    const stub = withoutSnapshot(dropped);
    const rest = dropped === history.at(-1) ? history.with(-1, stub) : history.filter((entry) => entry !== dropped);
    this.#summary = { ...this.#summary, history: rest };
  }

  /** Enters an object that is about to be applied. What is known of its last apply stays. */
  claim(member: RecordedMember, isAdopted: boolean): void {
    const adopted = isAdopted || undefined;
    this.#members.set(keyOf(member), { ...this.member(member), ...member, adopted, ...WANTED });
  }

  markAdopted(ref: ObjectRef): void {
    this.#change(ref, { adopted: true });
  }

  markApplied(
    ref: ObjectRef,
    applied: Pick<RecordedMember, 'uid' | 'hash' | 'fields' | 'placeholders' | 'sensitive'>,
  ): void {
    const { uid, finalStatus, readyWhen } = this.member(ref) ?? {};
    this.#change(ref, {
      ...applied,
      finalStatus: uid === applied.uid ? finalStatus : undefined,
      ready: readyWhen === 'custom' ? false : undefined,
    });
  }

  markReady(ref: ObjectRef): void {
    if (this.member(ref)?.readyWhen === 'custom') this.#change(ref, { ready: true });
  }

  markFinished(ref: ObjectRef, finalStatus: unknown): void {
    this.#change(ref, { finalStatus });
  }

  markLeftover(ref: ObjectRef): void {
    this.#change(ref, { leftover: true });
  }

  forget(ref: ObjectRef): void {
    this.#members.delete(keyOf(ref));
  }

  fail(status: StatusValues, history: readonly StoredRevision[]): void {
    this.#summary = { ...this.#summary, phase: 'failed', status, history };
  }

  /** What was adopted is now the instance's own, and the nodes that neither `graph` nor a member needs go. */
  succeed(status: StatusValues, history: readonly StoredRevision[], graph: Outline['graph']): void {
    this.#summary = { ...this.#summary, phase: 'deployed', status, history };
    const usedNodes = new Set(graph.keys());
    for (const member of this.#members.values()) {
      usedNodes.add(member.node);
      if (member.adopted) this.#change(member, { adopted: undefined });
    }
    for (const node of this.#graph.keys()) {
      if (!usedNodes.has(node)) this.#graph.delete(node);
    }
  }

  /** Resolves once all changes so far are stored. Calls made during one write share the next. */
  save(client: Client): Promise<void> {
    const write = (): Promise<void> => {
      this.#queued = undefined;
      return this.#secret.write(client, this.record);
    };
    this.#queued ??= this.#writing.then(write, write);
    this.#writing = this.#queued;
    return this.#queued;
  }

  delete(client: Client): Promise<void> {
    return this.#secret.delete(client);
  }

  #change(ref: ObjectRef, changes: Partial<RecordedMember>): void {
    const member = this.member(ref);
    if (member) this.#members.set(keyOf(ref), { ...member, ...changes });
  }
}
