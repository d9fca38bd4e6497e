import { diffVia } from '@trivet/fleet';
import { loadBackend, viaFlag } from '../backends.js';
import { conflictFlags, conflictOptions, engineFlags, withEngine } from '../direct/engine.js';
import { showDiff } from '../direct/show-diff.js';
import { painter } from '../direct/style.js';
import { defineCommand } from '../frame/command.js';
import { loadInstance } from '../frame/load.js';
import { print, printData } from '../frame/output.js';
import { dataOutputFlag, instanceFlags, reuseFlag } from '../frame/shared-flags.js';

export default defineCommand({
  description:
    'Compares with the cluster by server dry run. It writes nothing, runs no step, and masks secret values.\n' +
    'Like kubectl diff, it exits with 0 for no changes, 1 for changes, and 2 for a failure.',
  args: ['FILE'],
  flags: { ...instanceFlags, ...reuseFlag, ...viaFlag, ...conflictFlags, ...engineFlags, ...dataOutputFlag },
  examples: [['See what a new image would change', 'trivet diff app.ts --name shop --set image=shop:1.5']],
  failureCode: 2,
  async run(invocation) {
    const { args, flags } = invocation;
    const options = conflictOptions(flags);
    const { composition, instance } = await loadInstance(args[0], flags);
    const backend = await loadBackend(flags.via);
    const plan = await withEngine(invocation, (cluster, common) =>
      diffVia(cluster, backend, composition, { ...instance, ...options, ...common }),
    );
    if (flags.output) await printData(plan, flags.output);
    else print(showDiff(plan, painter(process.stdout)));
    return plan.changed ? 1 : 0;
  },
});
