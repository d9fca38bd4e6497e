import { isBuiltIn } from '@trivet/core/kubernetes';
import { failure } from '../errors.js';
import { groupBy } from '../group-by.js';
import type { Session } from '../session.js';
import type { InstanceRecord, RecordedMember } from '../state/format.js';

/** Whether something that an object depends on might yet install its kind. */
export function mayAppear({ apiVersion, node }: RecordedMember, graph: InstanceRecord['graph']): boolean {
  return !isBuiltIn(apiVersion) && Boolean(graph.get(node)?.length);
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
  graph: InstanceRecord['graph'],
): Promise<void> {
  const certain = members.filter((member) => !mayAppear(member, graph));
  const byKind = groupBy(certain, ({ apiVersion, kind, namespace }) => `${apiVersion} ${kind} ${!namespace}`);
  await Promise.all([...byKind.values()].map(([first]) => first && checkKind(session, first)));
}
