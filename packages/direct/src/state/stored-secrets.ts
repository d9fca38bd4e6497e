import { valueAt } from '@trivet/core/data';
import type { Session } from '../session.js';
import type { InstanceRecord, Snapshot } from './format.js';
import { lastDeployed, nextRevision } from './history.js';
import { findSnapshot } from './revisions.js';

/** Masks the secret values of a revision. */
export function concealSnapshot(session: Session, { objects, values, secrets, releases = [] }: Snapshot): void {
  session.masker.conceal([values?.secrets.values, secrets, releases.map((release) => release.secrets)]);
  for (const { manifest, sensitive } of objects) {
    session.concealSecret(manifest);
    for (const path of sensitive) session.masker.conceal(valueAt(manifest, path));
  }
}

/**
 * Masks every secret value that the instance's objects may still hold. After a deploy that stopped half-way, a Secret
 * has the new password while a copy has the old, or the reverse, and only the revisions know the other one.
 * Gives those that came from a spec.
 */
export async function concealStored(session: Session, { history, phase }: InstanceRecord): Promise<string[]> {
  const since = lastDeployed(history)?.revision ?? 0;
  const unfinished = phase === 'deploying' ? [{ revision: nextRevision(history) }] : [];
  const revisions = [...history.filter(({ revision }) => revision >= since), ...unfinished];
  const snapshots = await Promise.all(revisions.map((entry) => findSnapshot(session.client, session.instance, entry)));
  for (const snapshot of snapshots) if (snapshot) concealSnapshot(session, snapshot);
  return snapshots.flatMap((snapshot) => snapshot?.values?.secrets.values ?? []);
}
