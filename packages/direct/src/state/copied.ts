// A backup tool can restore a namespace under another name. The record that it brings along still names the original's
// objects, and its revisions still hold their manifests. Acting on either would change or delete the original.
import { type KubeObject, refOf } from '@trivet/client';
import { applySetId, type Instance, keyOf, PART_OF } from '../identity.js';
import type { ConflictOptions } from '../options.js';
import type { InstanceRecord, RecordedMember } from './format.js';

/** The oldest records do not say where they were written, but their label is a digest of that. */
function homeOf({ home, members }: InstanceRecord, setId: string, { name }: Instance): Instance | undefined {
  if (home) return home;
  const namespaces = new Set([...members.values()].flatMap(({ namespace }) => namespace ?? []));
  return [...namespaces].map((namespace) => ({ name, namespace })).find((each) => applySetId(each) === setId);
}

/** The record as one of `here`. It names only the copies, and its revisions cannot be applied. */
export function asCopy(record: InstanceRecord, setId: string, here: Instance): InstanceRecord {
  const home = homeOf(record, setId, here);
  const within = (namespace: string | undefined): RecordedMember[] =>
    [...record.members.values()].filter((member) => namespace !== undefined && member.namespace === namespace);
  const copies = within(home?.namespace).map(
    (member): RecordedMember => ({ ...member, namespace: here.namespace, hash: undefined, fields: undefined }),
  );
  return {
    ...record,
    home: here,
    original: { setId, home, neighbours: within(here.namespace).map(keyOf) },
    members: new Map(copies.map((member) => [keyOf(member), member])),
    history: record.history.map((entry) => ({ ...entry, copied: true })),
    rollback: undefined,
    // Their hooks would act on the original. What they made up is found again in the copies.
    releases: undefined,
  };
}

/** The options for one object. Copies and originals have the same label, but only the copies may be adopted. */
export function sparingOriginal(
  options: ConflictOptions,
  record: Pick<InstanceRecord, 'home' | 'original'> | undefined,
  live: KubeObject | undefined,
): ConflictOptions {
  const { original, home } = record ?? {};
  if (!original || options.foreign !== 'adopt' || live?.metadata.labels?.[PART_OF] !== original.setId) return options;
  const isCopy = live.metadata.namespace === home?.namespace && !original.neighbours.includes(keyOf(refOf(live)));
  return isCopy ? options : { ...options, foreign: 'skip' };
}
