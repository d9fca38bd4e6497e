import { type Client, hasStatus, type KubeObject, type ObjectRef } from '@trivet/client';
import { isPlainObject } from '@trivet/core/data';
import { groupKind } from '@trivet/core/kubernetes';
import { failure } from '../errors.js';
import {
  APPLY_SET_ID,
  applySetId,
  FIELD_MANAGER,
  INSTANCE_LABEL,
  type Instance,
  keyOf,
  recordName,
} from '../identity.js';
import { dig } from '../json.js';
import { FORMAT, FORMAT_ANNOTATION, type InstanceRecord, MAX_OBJECTS, type RecordedMember } from './format.js';
import { pack, secretRef, unpack } from './packing.js';

export const RECORD_TYPE = 'trivet.dev/record';
/** The UID of the Secret itself. A backup restores this annotation, but not the UID. */
const WRITTEN_TO = 'trivet.dev/uid';
const SECRET_BYTES = 1_048_576;
/** What a member's UID and two digests add once it is applied, compressed. About 58 in practice. */
const APPLIED_BYTES = 64;

type StoredRecord = Omit<InstanceRecord, 'members' | 'graph'> & {
  members: RecordedMember[];
  graph: [string, string[]][];
};

export const recordRef = (instance: Instance): ObjectRef => secretRef(recordName(instance), instance);

const contentOf = (secret: KubeObject | undefined): unknown => dig(secret, 'data', 'record');

const serialize = (record: InstanceRecord): string =>
  JSON.stringify({ ...record, members: [...record.members.values()], graph: [...record.graph] });

/** Whether somebody else has put this record here, as from a backup, so that it may be out of date. */
export function wasRestored({ metadata }: KubeObject): boolean {
  const { uid, annotations = {}, managedFields = [] } = metadata;
  if ((annotations[WRITTEN_TO] ?? uid) !== uid) return true;
  return managedFields.some(
    ({ manager, fieldsV1 }) => manager !== FIELD_MANAGER && dig(fieldsV1, 'f:data', 'f:record'),
  );
}

const whereIs = ({ metadata }: KubeObject): string => `Secret ${metadata.namespace}/${metadata.name}`;

/** Refuses a record or a revision that a later version wrote. */
export function checkFormat(secret: KubeObject): void {
  const format = secret.metadata.annotations?.[FORMAT_ANNOTATION];
  if (!(Number(format) > FORMAT)) return;
  const message = `${whereIs(secret)} is in format ${format}, and this version of Trivet reads format ${FORMAT}.`;
  throw failure('newer-record', message, 'Upgrade Trivet.');
}

function isWhole({ composition, phase, status, members, history }: StoredRecord): boolean {
  const texts = members.flatMap(({ id, node, apiVersion, kind, name }) => [id, node, apiVersion, kind, name]);
  return (
    [composition.kind, phase, ...texts].every((text) => typeof text === 'string') &&
    history.every(({ revision }) => Number.isInteger(revision)) &&
    isPlainObject(status)
  );
}

/** Gives nothing if the record is damaged. */
export function parseRecord(secret: KubeObject): InstanceRecord | undefined {
  if (secret.type !== RECORD_TYPE) {
    const problem = `${whereIs(secret)} is in the way of this instance's record.`;
    throw failure('bad-record', problem, 'Choose another instance name.');
  }
  checkFormat(secret);
  try {
    const stored = unpack<StoredRecord>(Buffer.from(String(contentOf(secret)), 'base64'));
    const members = new Map(stored.members.map((member) => [keyOf(member), member]));
    return isWhole(stored) ? { ...stored, members, graph: new Map([...stored.graph]) } : undefined;
  } catch {
    return undefined;
  }
}

/**
 * The Secret that holds a record. Every write names the version that it replaces, so a process that has lost the lock
 * without noticing cannot overwrite its successor's work.
 */
export class RecordSecret {
  #written: string | undefined;
  /** What was sent with no answer, and may have been stored all the same. */
  readonly #unanswered = new Set<unknown>();

  constructor(
    private readonly instance: Instance,
    private secret: KubeObject | undefined,
    /** What the Secret holds now. */
    record: InstanceRecord | undefined,
  ) {
    this.#written = record && serialize(record);
  }

  async write(client: Client, record: InstanceRecord): Promise<void> {
    const json = serialize(record);
    if (json === this.#written && this.#unanswered.size === 0) return;
    const members = [...record.members.values()];
    const bytes = pack(json);
    this.#checkSize(members, bytes.length);

    const data = { record: bytes.toString('base64') };
    const next = { ...this.#applySetParent(members), data };
    this.#unanswered.add(data.record);
    try {
      this.secret = await (this.secret ? client.update(next) : client.create(next));
    } catch (error) {
      if (!hasStatus(error, 404, 409)) throw error;
      await this.#catchUp(client);
      return this.write(client, record);
    }
    this.#written = json;
    this.#unanswered.clear();
  }

  async delete(client: Client): Promise<void> {
    await client.delete(recordRef(this.instance), { preconditions: { uid: this.secret?.metadata.uid } });
    this.secret = undefined;
    this.#written = undefined;
    this.#unanswered.clear();
  }

  /** After a conflict. It is harmless if only an earlier attempt of ours, or somebody's new label, came between. */
  async #catchUp(client: Client): Promise<void> {
    const current = await client.get(recordRef(this.instance));
    const isOurContent = this.#unanswered.has(contentOf(current)) || contentOf(current) === contentOf(this.secret);
    if (!current || !isOurContent) {
      const fix = 'Wait for the other deploy to end, and run this one again.';
      throw failure('lock-lost', `Another process changed the record of "${this.instance.name}".`, fix);
    }
    this.secret = current;
  }

  /** Counts what each member will come to hold, so that a deploy is refused before it starts and not at its end. */
  #checkSize(members: readonly RecordedMember[], bytes: number): void {
    const expected = bytes + APPLIED_BYTES * members.filter(({ uid }) => !uid).length;
    if (members.length <= MAX_OBJECTS && expected <= SECRET_BYTES) return;
    throw failure(
      'too-large',
      `"${this.instance.name}" would have ${members.length} objects and a record of ${expected} bytes. ` +
        `The limits are ${MAX_OBJECTS} objects and ${SECRET_BYTES} bytes.`,
      'Split it into several instances.',
    );
  }

  #applySetParent(members: readonly RecordedMember[]): KubeObject {
    const { name, namespace } = this.instance;
    const list = (values: string[]): string => [...new Set(values)].sort().join(',');
    const otherNamespaces = members.flatMap((member) => member.namespace ?? []).filter((other) => other !== namespace);
    const { managedFields: _, ...metadata } = this.secret?.metadata ?? { name: recordName(this.instance), namespace };
    const labels = {
      ...metadata.labels,
      [INSTANCE_LABEL]: name,
      [APPLY_SET_ID]: applySetId(this.instance),
    };
    const annotations = {
      ...metadata.annotations,
      [FORMAT_ANNOTATION]: String(FORMAT),
      ...(metadata.uid && { [WRITTEN_TO]: metadata.uid }),
      'applyset.kubernetes.io/tooling': `trivet/v${FORMAT}`,
      'applyset.kubernetes.io/contains-group-kinds': list(members.map(groupKind)),
      'applyset.kubernetes.io/additional-namespaces': list(otherNamespaces),
    };
    return { apiVersion: 'v1', kind: 'Secret', type: RECORD_TYPE, metadata: { ...metadata, labels, annotations } };
  }
}
