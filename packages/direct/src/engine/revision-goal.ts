import { type Readiness, readinessFor } from '@trivet/core/readiness';
import { verdictOf } from '../cluster/diagnose.js';
import { allSettledOrThrow } from '../concurrency.js';
import { groupBy } from '../group-by.js';
import { definedKind, definesKind } from '../kinds.js';
import type { Session } from '../session.js';
import { type DesiredRelease, memberOf, type RecordedMember, type Snapshot } from '../state/format.js';
import { concealSnapshot } from '../state/stored-secrets.js';
import type { Goal } from './goal.js';

/** A custom rule is code, which is not stored. Without the source, such an object counts as ready once it exists. */
export const storedReadiness = (member: RecordedMember): Readiness =>
  readinessFor(member, member.readyWhen && 'exists');

function stagesOf(releases: readonly DesiredRelease[]): Goal['stages'] {
  const starts = releases.map(({ start }) => [start, 'start'] as const);
  const ends = releases.flatMap(({ end }) => (end ? [[end, 'end'] as const] : []));
  return new Map<string, 'start' | 'end'>([...starts, ...ends]);
}

/** The goal that applies a revision's manifests as they were stored. Steps and externals only keep their place. */
export function revisionGoal(session: Session, snapshot: Snapshot): Goal {
  const { composition, objects, graph, status, statusFrom, releases = [] } = snapshot;
  concealSnapshot(session, snapshot);
  const byNode = groupBy(objects, ({ node }) => node);
  return {
    composition,
    statusFrom,
    goesBack: true,
    graph: new Map(graph),
    definedKinds: new Set(objects.flatMap(({ manifest }) => (definesKind(manifest) ? definedKind(manifest) : []))),
    expected: objects.map(memberOf),
    stages: stagesOf(releases),
    mayName: () => false,
    status: () => status,
    async run(node, placer) {
      const release = releases.find(({ start }) => start === node);
      if (release) return placer.start(release);
      const placing = (byNode.get(node) ?? []).map((desired) => {
        if (desired.readyWhen === 'custom')
          session.warn('Its own readiness rule is not stored, and is not waited for.', desired.id);
        const readiness = storedReadiness(memberOf(desired));
        return placer.place(desired, (live) => verdictOf(session.rules.refine(readiness, live), live));
      });
      await allSettledOrThrow(placing, session.stop);
    },
  };
}
