// Makes a lost or damaged record anew, from the revisions and from the label that every member has.
import { type KubeObject, refOf } from '@trivet/client';
import { findLabelled } from '../cluster/labelled.js';
import { firstOf } from '../errors.js';
import { groupBy } from '../group-by.js';
import { describe, keyOf, plainRef } from '../identity.js';
import { digest } from '../json.js';
import { holdsData } from '../kinds.js';
import type { Session } from '../session.js';
import { type InstanceRecord, memberOf, type RecordedMember, type Snapshot, type StoredRevision } from './format.js';
import { checkFormat } from './record-secret.js';
import { REVISION_LABEL, snapshotIn } from './revisions.js';

interface Recovered {
  readonly entry: StoredRevision;
  readonly snapshot: Snapshot;
  /** When its first Secret was made, on the server's clock. */
  readonly created: string;
}

const partNumber = ({ metadata }: KubeObject): number => Number(metadata.name.split('.').at(-1));

/** Oldest first, without those that are damaged too. */
function recoverRevisions(parts: readonly KubeObject[]): Recovered[] {
  const byRevision = groupBy(parts, ({ metadata }) => metadata.labels?.[REVISION_LABEL] ?? '');
  const recovered = [...byRevision].flatMap(([label, secrets]): Recovered[] => {
    secrets.sort((a, b) => partNumber(a) - partNumber(b));
    const snapshot = snapshotIn(secrets);
    if (!snapshot || !/^\d+$/.test(label)) return [];
    const created = secrets[0]?.metadata.creationTimestamp ?? '';
    const known = snapshot.backup?.entry ?? {
      time: created,
      outcome: 'deployed',
      description: 'Deployed',
      digest: digest(snapshot.objects),
    };
    return [{ entry: { ...known, revision: Number(label), parts: secrets.length }, snapshot, created }];
  });
  return recovered.sort((a, b) => a.entry.revision - b.entry.revision);
}

/** Without the proof that nothing has changed, since a later deploy may have been lost with the record. */
function membersOf({ backup, objects }: Snapshot): RecordedMember[] {
  if (backup) return backup.members.map((member) => ({ ...member, fields: undefined }));
  return objects.map((desired) => ({ ...memberOf(desired), sensitive: desired.sensitive, ready: true }));
}

/**
 * The entries for the labelled objects that the latest revision does not name. One that is older than that revision
 * was left on purpose, as for `keep`, and stays out. A newer one is from a deploy that did not succeed.
 */
function strayMembers(
  session: Session,
  strays: readonly KubeObject[],
  latest: Recovered | undefined,
): RecordedMember[] {
  const wasLeft = ({ metadata }: KubeObject): boolean => (metadata.creationTimestamp ?? '') <= (latest?.created ?? '');
  const left = strays.filter(wasLeft).map((object) => describe(refOf(object)));
  if (left.length > 0) session.warn(`Left by an earlier operation, and so not taken up: ${firstOf(left, 10)}.`);

  return strays
    .filter((object) => !wasLeft(object))
    .map((object) => ({
      id: object.metadata.name,
      node: '',
      ...plainRef(refOf(object)),
      uid: object.metadata.uid,
      leftover: holdsData(object) || undefined,
      unsure: !latest || undefined,
    }));
}

export async function rebuildRecord(session: Session, parts: readonly KubeObject[]): Promise<InstanceRecord> {
  for (const part of parts) checkFormat(part);
  const revisions = recoverRevisions(parts);
  const latest = revisions.at(-1);
  const { composition, graph, status, statusFrom, backup } = latest?.snapshot ?? {};

  const known = latest ? membersOf(latest.snapshot) : [];
  const members = new Map(known.map((member) => [keyOf(member), member]));
  const labelled = await findLabelled(session, known);
  const strays = labelled.filter((object) => !members.has(keyOf(refOf(object))));
  for (const member of strayMembers(session, strays, latest)) members.set(keyOf(member), member);

  const isForeign = ({ snapshot }: Recovered): boolean =>
    backup?.original !== undefined && digest(snapshot.backup?.home ?? null) !== digest(backup.home ?? null);
  return {
    composition: composition ?? { apiVersion: '', kind: '' },
    phase: latest?.entry.outcome ?? 'failed',
    members,
    graph: new Map(graph),
    history: revisions.map((each) => (isForeign(each) ? { ...each.entry, copied: true } : each.entry)),
    status: status ?? {},
    statusFrom,
    home: backup?.home,
    original: backup?.original,
    rollback: backup?.rollback,
    releases: backup?.releases,
  };
}
