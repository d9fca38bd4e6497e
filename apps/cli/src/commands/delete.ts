import { engineFlags, pruneFlag, withEngine } from '../direct/engine.js';
import { tally } from '../direct/style.js';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { flag } from '../frame/flag.js';
import { print, printData } from '../frame/output.js';
import { dataOutputFlag, namespaceFlag } from '../frame/shared-flags.js';

export default defineCommand({
  description:
    'Deletes dependents first and waits until everything is gone, volume claims included. It needs no source.\n' +
    'It leaves resources with `keep`, and a Namespace or CRD that still holds other objects.',
  args: ['NAME'],
  flags: {
    ...namespaceFlag,
    ignoreNotFound: flag.boolean('Succeed if there is no such instance'),
    ...pruneFlag,
    ...engineFlags,
    ...dataOutputFlag,
  },
  examples: [['Delete an instance', 'trivet delete shop -n prod']],
  async run(invocation) {
    const { namespace, pruneClaims, ignoreNotFound, output } = invocation.flags;
    const [name] = invocation.args;
    const result = await withEngine(invocation, async (direct, common) => {
      const result = await direct.delete({ name, namespace, pruneClaims, ...common });
      if (result.found || ignoreNotFound) return result;
      const problem = `There is no instance "${name}" in the namespace ${namespace ?? direct.namespace}.`;
      throw new CliError('not-found', problem, 'Check the name with "trivet list -A", or use --ignore-not-found.');
    });
    if (output) return printData(result, output);
    const counts = tally([...result.deleted.map(() => 'deleted'), ...result.left.map(() => 'left')]);
    if (result.found) print(`${name} is gone: ${counts || 'no objects'}.\n`);
  },
});
