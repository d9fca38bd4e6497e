import type { Session } from '../session.js';
import type { InstanceRecord } from '../state/format.js';
import { type ReleaseName, releaseKey } from './decide.js';
import { helmRevisionsOf } from './helm-storage.js';

/** A chart that has had no hooks so far has only its objects to show, and one that Helm installed has Helm's records. */
export async function wasInstalled(
  session: Session,
  record: InstanceRecord | undefined,
  release: ReleaseName,
): Promise<boolean> {
  const recorded = record?.releases?.[releaseKey(release)];
  if (recorded) return recorded.isInstalled;
  const members = [...(record?.members.values() ?? [])];
  const hasSucceeded = record?.history.some(({ outcome }) => outcome === 'deployed') && !record.remnant;
  const ofChart = members.filter(
    ({ id, uid, shared, leftover }) => id.startsWith(`${release.id}/`) && uid && !shared && !leftover,
  );
  if (hasSucceeded && ofChart.length > 0) return true;
  return (await helmRevisionsOf(session, release, { metadataOnly: true })).length > 0;
}
