import { gunzipSync, gzipSync } from 'node:zlib';
import { type Client, hasStatus, type KubeObject, type ObjectRef } from '@trivet/client';
import { groupKind } from '@trivet/core/backend';
import { failure } from '../errors.js';
import { applySetId, INSTANCE_LABEL, type Instance, keyOf, recordName } from '../identity.js';
import { dig } from '../json.js';
import { FORMAT, type InstanceRecord, MAX_OBJECTS, type Member } from './format.js';

export const RECORD_TYPE = 'trivet.dev/record';
const FORMAT_ANNOTATION = 'trivet.dev/format';
const SECRET_BYTES = 1_048_576;
/** What a member's UID and two digests add once it is applied, compressed. About 58 in practice. */
const APPLIED_BYTES = 64;

export const pack = (value: unknown): Buffer => gzipSync(JSON.stringify(value), { level: 3 });
export const unpack = <Value>(bytes: Buffer): Value => JSON.parse(gunzipSync(bytes).toString());

export function secretRef(name: string, { namespace }: Instance): ObjectRef {
  return { apiVersion: 'v1', kind: 'Secret', name, namespace };
}

export function parseRecord(secret: KubeObject): InstanceRecord {
  const where = `Secret ${secret.metadata.namespace}/${secret.metadata.name}`;
  if (secret.type !== RECORD_TYPE) {
    throw failure('bad-record', `${where} is in the way of this instance's record.`, 'Choose another instance name.');
  }
  const format = secret.metadata.annotations?.[FORMAT_ANNOTATION];
  if (Number(format) > FORMAT) {
    const message = `${where} is a record in format ${format}, and this version of Trivet reads format ${FORMAT}.`;
    throw failure('newer-record', message, 'Upgrade Trivet.');
  }
  try {
    type Stored = Omit<InstanceRecord, 'members' | 'graph'> & { members: Member[]; graph: [string, string[]][] };
    const stored = unpack<Stored>(Buffer.from(String(dig(secret, 'data', 'record')), 'base64'));
    const members = new Map(stored.members.map((member) => [keyOf(member), member]));
    return { ...stored, members, graph: new Map(stored.graph), history: [...stored.history] };
  } catch (cause) {
    const fix = 'Restore it from a backup, or delete it and deploy again: the objects are recognised by their label.';
    throw failure('bad-record', `The record in ${where} is damaged.`, fix, { cause });
  }
}

export async function readRecord(client: Client, instance: Instance): Promise<InstanceRecord | undefined> {
  const secret = await client.get(secretRef(recordName(instance), instance));
  return secret && parseRecord(secret);
}

/**
 * The record as the holder of the lock sees it: change `record`, then `save`. Every write names the version that
 * it replaces, so a holder that has lost the lock without noticing cannot overwrite its successor's work.
 */
export class RecordStore {
  #written: string | undefined;
  #writing: Promise<void> = Promise.resolve();
  #queued: Promise<void> | undefined;
  /** What was sent with no answer, and may have been stored all the same. */
  readonly #unanswered = new Set<unknown>();

  private constructor(
    private readonly instance: Instance,
    private secret: KubeObject | undefined,
    readonly record: InstanceRecord,
  ) {
    if (secret) this.#written = this.#serialize();
  }

  static async open(client: Client, instance: Instance): Promise<RecordStore> {
    const secret = await client.get(secretRef(recordName(instance), instance));
    const record: InstanceRecord = secret
      ? parseRecord(secret)
      : {
          composition: { apiVersion: '', kind: '' },
          phase: 'deploying',
          members: new Map(),
          graph: new Map(),
          history: [],
          status: {},
        };
    return new RecordStore(instance, secret, record);
  }

  get exists(): boolean {
    return this.secret !== undefined || this.#unanswered.size > 0;
  }

  /** Resolves once all changes so far are stored. Calls made during one write share the next. */
  save(client: Client): Promise<void> {
    const write = (): Promise<void> => {
      this.#queued = undefined;
      return this.#write(client);
    };
    if (!this.#queued) this.#writing = this.#queued = this.#writing.then(write, write);
    return this.#queued;
  }

  async delete(client: Client): Promise<void> {
    const preconditions = { uid: this.secret?.metadata.uid };
    await client.delete(secretRef(recordName(this.instance), this.instance), { preconditions });
    this.secret = this.#written = undefined;
    this.#unanswered.clear();
  }

  #serialize(): string {
    return JSON.stringify({
      ...this.record,
      members: [...this.record.members.values()],
      graph: [...this.record.graph],
    });
  }

  async #write(client: Client): Promise<void> {
    const json = this.#serialize();
    if (json === this.#written && this.#unanswered.size === 0) return;
    const bytes = gzipSync(json, { level: 3 });
    this.#checkSize(bytes.length);
    const data = { record: bytes.toString('base64') };
    const previous = this.#parent();
    this.#unanswered.add(data.record);
    try {
      const next = { ...previous, data };
      this.secret = await (this.secret ? client.update(next) : client.create(next));
    } catch (error) {
      if (!hasStatus(error, 404, 409)) throw error;
      const current = await client.get(secretRef(recordName(this.instance), this.instance));
      const stored = dig(current, 'data', 'record');
      if (!current || !(this.#unanswered.has(stored) || stored === dig(this.secret, 'data', 'record'))) {
        const fix = 'Wait for the other deploy to end, and run this one again.';
        throw failure('lock-lost', `Another process changed the record of "${this.instance.name}".`, fix);
      }
      // Only an earlier attempt of ours, or somebody's new label, came between.
      this.secret = current;
      return this.#write(client);
    }
    this.#written = json;
    this.#unanswered.clear();
  }

  /** Counts what each member will come to hold, so that a deploy is refused before it starts and not at its end. */
  #checkSize(bytes: number): void {
    const members = [...this.record.members.values()];
    const expected = bytes + APPLIED_BYTES * members.filter(({ uid }) => !uid).length;
    if (members.length <= MAX_OBJECTS && expected <= SECRET_BYTES) return;
    throw failure(
      'too-large',
      `"${this.instance.name}" would have ${members.length} objects and a record of ${expected} bytes. ` +
        `The limits are ${MAX_OBJECTS} objects and ${SECRET_BYTES} bytes.`,
      'Split it into several instances.',
    );
  }

  #parent(): KubeObject {
    const { name, namespace } = this.instance;
    const members = [...this.record.members.values()];
    const list = (values: string[]): string => [...new Set(values)].sort().join(',');
    const { managedFields: _, ...metadata } = this.secret?.metadata ?? { name: recordName(this.instance), namespace };
    return {
      apiVersion: 'v1',
      kind: 'Secret',
      type: RECORD_TYPE,
      metadata: {
        ...metadata,
        labels: { ...metadata.labels, [INSTANCE_LABEL]: name, 'applyset.kubernetes.io/id': applySetId(this.instance) },
        annotations: {
          ...metadata.annotations,
          [FORMAT_ANNOTATION]: String(FORMAT),
          'applyset.kubernetes.io/tooling': `trivet/v${FORMAT}`,
          'applyset.kubernetes.io/contains-group-kinds': list(members.map(groupKind)),
          'applyset.kubernetes.io/additional-namespaces': list(
            members.flatMap((member) => (member.namespace && member.namespace !== namespace ? member.namespace : [])),
          ),
        },
      },
    };
  }
}
