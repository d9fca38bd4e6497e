import { engineFlags, withEngine } from '../direct/engine.js';
import { table } from '../direct/style.js';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { note, print, printData } from '../frame/output.js';
import { dataOutputFlag, namespaceFlag } from '../frame/shared-flags.js';

export default defineCommand({
  args: [],
  flags: {
    ...namespaceFlag,
    allNamespaces: flag.boolean('List in every namespace', { short: 'A' }),
    ...engineFlags,
    ...dataOutputFlag,
  },
  examples: [['List every instance in the cluster', 'trivet list -A']],
  async run(invocation) {
    const { namespace, allNamespaces, output } = invocation.flags;
    const instances = await withEngine(invocation, (direct, common) =>
      direct.list({ namespace, allNamespaces, ...common }),
    );
    if (output) return printData(instances, output);
    if (instances.length === 0) return note(allNamespaces ? 'No instances.' : 'No instances in this namespace.');
    const rows = instances.map((each) => [
      each.namespace,
      each.name,
      each.kind,
      `${each.revision ?? ''}`,
      each.phase,
      each.updated ?? '',
    ]);
    print(table([['NAMESPACE', 'NAME', 'KIND', 'REVISION', 'PHASE', 'UPDATED'], ...rows]));
  },
});
