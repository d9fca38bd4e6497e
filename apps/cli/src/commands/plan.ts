import { plan } from '@trivet/fleet';
import { backendNames, loadBackend, loadBackends } from '../backends.js';
import { conflictFlags, conflictOptions, engineFlags, withEngine } from '../direct/engine.js';
import { painter } from '../direct/style.js';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { flag } from '../frame/flag.js';
import { load } from '../frame/load.js';
import { print, printData } from '../frame/output.js';
import { planAsMarkdown } from '../plan/markdown.js';
import { planAsText } from '../plan/text.js';

export default defineCommand({
  description:
    'Evaluates the code for every live instance of its kind, whoever applied it, and compares with their objects.\n' +
    'It only reads, and masks secret values. It exits with 0 for no changes, 1 for changes, and 2 for a failure.',
  args: ['FILE'],
  flags: {
    via: flag.choice(backendNames, 'The back end; by default each that has instances'),
    namespace: flag.string('NAMESPACE', "Where the instances are; by default the context's", { short: 'n' }),
    allNamespaces: flag.boolean('Plan for the instances in every namespace', { short: 'A' }),
    ...conflictFlags,
    ...engineFlags,
    output: flag.choice(['markdown', 'json', 'yaml'], 'Print in this format', { short: 'o' }),
  },
  examples: [
    ['See what an edit would do to every composite', 'trivet plan network.ts --via crossplane -A'],
    ['Write a comment for a pull request', 'trivet plan app.ts -A -o markdown'],
  ],
  failureCode: 2,
  async run(invocation) {
    const { args, flags } = invocation;
    const { namespace, allNamespaces, output } = flags;
    if (namespace !== undefined && allNamespaces) {
      throw new CliError('usage', '--namespace and --all-namespaces contradict each other.', 'Give one.');
    }
    const options = { ...conflictOptions(flags), namespace, allNamespaces };
    const composition = await load(args[0]);
    const via = await (flags.via ? loadBackend(flags.via) : loadBackends());
    const result = await withEngine(invocation, (cluster, common) =>
      plan(cluster, via, composition, { ...options, ...common }),
    );
    if (output === 'markdown') print(planAsMarkdown(result));
    else if (output) await printData(result, output);
    else print(planAsText(result, painter(process.stdout)));
    return result.changed ? 1 : 0;
  },
});
