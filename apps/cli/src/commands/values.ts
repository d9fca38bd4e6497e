import { engineFlags, withEngine } from '../direct/engine.js';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { printData } from '../frame/output.js';
import { namespaceFlag } from '../frame/shared-flags.js';

export default defineCommand({
  description:
    "The spec as it was given, without the schema's defaults. Secret fields read ***, and a deploy refuses those.\n" +
    'To change one value and keep the rest, use "trivet deploy --reuse-values".',
  args: ['NAME'],
  flags: {
    ...namespaceFlag,
    revision: flag.integer('REVISION', 'By default the last good one, or the latest if none has succeeded'),
    showSecrets: flag.boolean('Print secret values as they are'),
    ...engineFlags,
    output: flag.choice(['yaml', 'json'], 'The format', { short: 'o', default: 'yaml' }),
  },
  examples: [
    ['See what an instance was deployed with', 'trivet values shop -n prod'],
    ['Print a file for -f, from an earlier revision', 'trivet values shop --revision 3 --show-secrets'],
  ],
  async run(invocation) {
    const { namespace, revision, showSecrets, output } = invocation.flags;
    const { spec } = await withEngine(invocation, (direct, common) =>
      direct.values({ name: invocation.args[0], namespace, revision, showSecrets, ...common }),
    );
    await printData(spec, output);
  },
});
