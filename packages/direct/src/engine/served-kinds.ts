import { groupKind, isBuiltIn } from '@trivet/core/kubernetes';
import { failure } from '../errors.js';
import { groupBy } from '../group-by.js';
import type { Session } from '../session.js';
import type { RecordedMember } from '../state/format.js';
import type { Goal } from './goal.js';

/** What tells of kinds that a deploy may install. */
export type Installers = Pick<Goal, 'graph' | 'definedKinds'>;

/**
 * Whether an object's kind might yet be installed: by a definition in the instance, or by something that it depends on.
 */
export function mayAppear(member: RecordedMember, { graph, definedKinds }: Installers): boolean {
  if (isBuiltIn(member.apiVersion)) return false;
  return definedKinds.has(groupKind(member)) || Boolean(graph.get(member.node)?.length);
}

/** Refuses a kind that the cluster lacks, or one whose scope is not what the composition took it for. */
export async function checkKind(
  { client }: Session,
  { id, apiVersion, kind, namespace }: RecordedMember,
): Promise<void> {
  const served = await client.resource({ apiVersion, kind });
  if (!served) {
    const fix = 'Check the kind and its version. If this composition installs it, name the installer in dependsOn.';
    throw failure('unknown-kind', `The cluster does not serve ${kind} in ${apiVersion}.`, fix, { id });
  }
  if (served.namespaced !== Boolean(namespace)) {
    const problem = `${kind} is ${served.namespaced ? 'namespaced' : 'cluster-scoped'} in this cluster.`;
    throw failure('wrong-scope', problem, `Give the resource the option \`namespaced: ${served.namespaced}\`.`, { id });
  }
}

/** Checks each kind once, apart from those that may yet appear. */
export async function checkKinds(
  session: Session,
  members: readonly RecordedMember[],
  installers: Installers,
): Promise<void> {
  const certain = members.filter((member) => !mayAppear(member, installers));
  const byKind = groupBy(certain, ({ apiVersion, kind, namespace }) => `${apiVersion} ${kind} ${!namespace}`);
  await Promise.all([...byKind.values()].map(([first]) => first && checkKind(session, first)));
}
