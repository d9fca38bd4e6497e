import { refOf } from '@trivet/client';
import type { Hook, HookEvent, Release, ReleaseInput } from '@trivet/core/backend';
import { keyOf, plainRef } from '../identity.js';
import { dropped, hooksFor, occurrenceOf, releaseKey } from '../releases/decide.js';
import { wasInstalled } from '../releases/installed.js';
import type { Session } from '../session.js';
import type { InstanceRecord } from '../state/format.js';
import type { DiffEntry } from './entry.js';

/** A release as far as it is known. Its digest is missing if a value is yet to be seen. */
export type ForeseenRelease = Release & Partial<ReleaseInput>;

/** Repairing drift is no change to the release, unless the object is gone. */
const isChange = ({ action, drift }: DiffEntry): boolean =>
  action === 'create' || action === 'adopt' || ((action === 'update' || action === 'replace') && !drift);

function entriesFor(hooks: readonly Hook[], events: readonly HookEvent[]): DiffEntry[] {
  return events.flatMap((event) =>
    hooksFor(hooks, event).map(({ id, manifest }): DiffEntry => {
      return { id, object: plainRef(refOf(manifest)), action: 'run', hook: event, note: `${event} hook` };
    }),
  );
}

/** The hooks that a deploy would run, given what it would do to the objects. */
export async function hookEntries(
  session: Session,
  record: InstanceRecord | undefined,
  releases: readonly ForeseenRelease[],
  entries: readonly DiffEntry[],
): Promise<DiffEntry[]> {
  const changed = new Set(entries.filter(isChange).map(({ id }) => id));
  const due: DiffEntry[] = [];
  for (const release of releases) {
    const applied = record?.releases?.[releaseKey(release)]?.digest;
    const isSame = applied !== undefined && applied === release.digest;
    if (isSame && !release.members.some((id) => changed.has(id))) continue;
    const occurrence = occurrenceOf(await wasInstalled(session, record, release), false);
    due.push(...entriesFor(release.hooks ?? [], [`pre-${occurrence}`, `post-${occurrence}`]));
  }

  const staying = identitiesIn(entries);
  const going = dropped(record ?? {}, new Set(releases.map(releaseKey)), (object) => staying.has(object));
  return [...due, ...going.flatMap(([, { hooks }]) => entriesFor(hooks, ['pre-delete', 'post-delete']))];
}

/** The identities of the objects that the instance would have. */
export function identitiesIn(entries: readonly DiffEntry[]): Set<string> {
  const wanted = entries.filter(({ action }) => action !== 'prune' && action !== 'leave');
  return new Set(wanted.flatMap(({ object }) => (object ? keyOf(object) : [])));
}
