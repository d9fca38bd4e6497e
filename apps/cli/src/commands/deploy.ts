import { deployVia, move } from '@trivet/fleet';
import { loadBackend, loadBackends, viaFlag } from '../backends.js';
import { deliver, deliverFlags } from '../direct/deliver.js';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { hasValues, loadInstance } from '../frame/load.js';
import { breakingFlag, instanceFlags, reuseFlag } from '../frame/shared-flags.js';
import { projectFlags } from '../project/flags.js';
import { refuseProjectFlags } from '../project/usage.js';

export default defineCommand({
  description:
    'Applies each resource as soon as the values that it needs exist, waits until all are ready, and then prunes\n' +
    'what is no longer in the composition, which it lists beforehand. It is always safe to run again.\n' +
    'Without FILE it deploys the instances of the project.',
  args: ['[FILE]'],
  flags: {
    ...instanceFlags,
    ...reuseFlag,
    ...projectFlags,
    ...viaFlag,
    move: flag.boolean('Hand the live instance to that back end; without values, it keeps its own'),
    ...breakingFlag,
    ...deliverFlags,
  },
  examples: [
    ['Deploy an instance', 'trivet deploy app.ts --name shop -n prod --set image=shop:1.4'],
    ['Change one value and keep the rest', 'trivet deploy app.ts --name shop --reuse-values --set image=shop:1.5'],
    ['Delete nothing, as a guard in CI', 'trivet deploy app.ts --name shop -f prod.yaml --max-deletions 0'],
    ['Go back by itself if the new version fails', 'trivet deploy app.ts --name shop -f prod.yaml --atomic'],
    ['Hand it to kro, without touching a pod', 'trivet deploy app.ts --name shop --via kro --move'],
    ['Deploy some instances of the project', 'trivet deploy --select env=prod'],
  ],
  async run(invocation) {
    const { args, flags } = invocation;
    if (args[0] === undefined) return (await import('../project/deploy.js')).deployAll(invocation);
    refuseProjectFlags(flags, 'FILE');
    const reuseValues = flags.reuseValues || (flags.move && !hasValues(flags));
    const { composition, instance } = await loadInstance(args[0], { ...flags, reuseValues });
    const backend = await loadBackend(flags.via);
    await deliver(invocation, async (cluster, common) => {
      const options = { ...common, ...instance, allowBreakingChanges: flags.allowBreakingChanges };
      if (!flags.move) return deployVia(cluster, backend, composition, options);
      const backends = await loadBackends();
      return move(cluster, backend, composition, { ...options, backends });
    });
    return 0;
  },
});
