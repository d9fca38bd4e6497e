import { type Readiness, readinessFor, valueAt } from '@trivet/core/backend';
import { verdictOf } from '../cluster/diagnose.js';
import { allSettledOrThrow } from '../concurrency.js';
import { groupBy } from '../group-by.js';
import type { Session } from '../session.js';
import type { Member } from '../state/format.js';
import type { Snapshot } from '../state/revisions.js';
import type { Plan } from './plan.js';
import { memberOf } from './rollout.js';

/** A custom rule is code, which is not stored. Without the source, such an object counts as ready once it exists. */
export const storedReadiness = (member: Member): Readiness => readinessFor(member, member.readyWhen && 'exists');

/** The plan that applies a revision's manifests as they were stored. Steps and externals only keep their place. */
export function storedPlan(session: Session, { composition, objects, graph, status, statusFrom }: Snapshot): Plan {
  for (const { manifest, sensitive } of objects) {
    if (manifest.kind === 'Secret') session.masker.concealSecret({ data: manifest.data });
    for (const path of sensitive) session.masker.conceal(valueAt(manifest, path));
  }
  const byNode = groupBy(objects, ({ node }) => node);
  return {
    composition,
    statusFrom,
    graph: new Map(graph),
    expected: objects.map(memberOf),
    status: () => status,
    async run(node, rollout) {
      const placing = (byNode.get(node) ?? []).map((resolved) => {
        if (resolved.readyWhen === 'custom')
          session.warn('Its own readiness rule is not stored, and is not waited for.', resolved.id);
        const readiness = storedReadiness(memberOf(resolved));
        return rollout.place(resolved, (live) => verdictOf(readiness, live));
      });
      await allSettledOrThrow(placing, session.stop);
    },
  };
}
