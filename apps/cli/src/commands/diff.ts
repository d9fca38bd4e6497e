import { diffVia } from '@trivet/fleet';
import { loadBackend, viaFlag } from '../backends.js';
import { tallyOf } from '../direct/diff-lines.js';
import { conflictFlags, conflictOptions, engineFlags, withEngine } from '../direct/engine.js';
import { fitMarkdown, sectionOfDiff } from '../direct/markdown.js';
import { showDiff } from '../direct/show-diff.js';
import { painter } from '../direct/style.js';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { loadInstance } from '../frame/load.js';
import { print, printData } from '../frame/output.js';
import { instanceFlags, reuseFlag } from '../frame/shared-flags.js';
import { projectFlags } from '../project/flags.js';
import { refuseProjectFlags } from '../project/usage.js';

export default defineCommand({
  description:
    'Compares with the cluster by server dry run. It writes nothing, runs no step, and masks secret values.\n' +
    'Like kubectl diff, it exits with 0 for no changes, 1 for changes, and 2 for a failure.\n' +
    'Without FILE it compares the instances of the project.',
  args: ['[FILE]'],
  flags: {
    ...instanceFlags,
    ...reuseFlag,
    ...projectFlags,
    ...viaFlag,
    ...conflictFlags,
    ...engineFlags,
    output: flag.choice(['yaml', 'json', 'markdown'], 'Print data, or a comment for a pull request', { short: 'o' }),
  },
  examples: [
    ['See what a new image would change', 'trivet diff app.ts --name shop --set image=shop:1.5'],
    ['Comment on a pull request to the project', 'trivet diff -o markdown > comment.md'],
  ],
  failureCode: 2,
  async run(invocation) {
    const { args, flags } = invocation;
    if (args[0] === undefined) return (await import('../project/diff.js')).diffAll(invocation);
    refuseProjectFlags(flags, 'FILE');
    const options = conflictOptions(flags);
    const { composition, instance } = await loadInstance(args[0], flags);
    const backend = await loadBackend(flags.via);
    const plan = await withEngine(invocation, (cluster, common) =>
      diffVia(cluster, backend, composition, { ...instance, ...options, ...common }),
    );
    if (flags.output === 'markdown') {
      const section = sectionOfDiff(tallyOf(plan.entries) || 'no objects', plan.entries);
      print(fitMarkdown(`${plan.name} in ${plan.namespace}`, [section]));
    } else if (flags.output) await printData(plan, flags.output);
    else print(showDiff(plan, painter(process.stdout)));
    return plan.changed ? 1 : 0;
  },
});
