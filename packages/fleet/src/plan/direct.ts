// A plan for direct instances: a diff of each, with the spec that it was last deployed with.
import type { Composition } from '@trivet/core';
import type { Backend } from '@trivet/core/backend';
import type { Direct, Summary } from '@trivet/direct';
import { foreseeDeploy } from '@trivet/direct/reading';
import { readerFor } from '../live.js';
import { foresee, planEach } from './each-instance.js';
import type { Scoped } from './options.js';
import type { Findings, InstancePlan } from './types.js';

/** A record or its values cannot be read, so not even its kind may be known. */
const UNREADABLE = ['no-values', 'newer-record', 'bad-revision'];

function unknown({ name, namespace }: Summary, note: string): InstancePlan {
  return { name, namespace, problems: [], entries: [], unchanged: 0, notes: [note], isUnknown: true };
}

export async function planDirect(
  cluster: Direct,
  backend: Backend,
  composition: Composition,
  options: Scoped,
): Promise<Findings> {
  const { namespace, signal, timeoutMs, foreign, force, replace, pruneClaims } = options;
  const all = await cluster.list({ namespace, allNamespaces: namespace === undefined, signal, timeoutMs });
  const candidates = all.filter(({ kind, phase }) => kind === composition.definition.kind || phase === 'unreadable');
  const reader = readerFor(cluster.client.with({ signal }), backend, candidates);
  const common = { signal, timeoutMs, foreign, force, replace, pruneClaims };

  const instances = await planEach(candidates, async (summary) => {
    if (summary.phase === 'moving') return unknown(summary, 'It is being moved to another back end.');
    const instance = { name: summary.name, namespace: summary.namespace };
    const found = await foresee((onEvent) => foreseeDeploy(reader, composition, instance, { ...common, onEvent }));
    const unreadable = found?.problems.find(({ code }) => UNREADABLE.includes(code));
    if (!unreadable) return found && { ...instance, ...found };
    // Without the instance's name in it, all with the same fate make one group.
    const why = unreadable.problem.replace(/(revision \d+ of )?".*?"/, 'this instance');
    return unknown(summary, `${why} ${unreadable.fix}`);
  });
  return { problems: [], instances };
}
