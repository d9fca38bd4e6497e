import { confirmFlag, engineFlags, hooksFlag, pruneFlag, withEngine } from '../direct/engine.js';
import { tally } from '../direct/style.js';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { flag } from '../frame/flag.js';
import { print, printData } from '../frame/output.js';
import { dataOutputFlag, namespaceFlag } from '../frame/shared-flags.js';

export default defineCommand({
  description:
    'Deletes dependents first and waits until everything is gone, volume claims included. It needs no source.\n' +
    'It leaves resources with `keep`, and a Namespace or CRD that still holds other objects. For the latter its\n' +
    'record stays, so that it can be run again.',
  args: ['NAME'],
  flags: {
    ...namespaceFlag,
    ignoreNotFound: flag.boolean('Succeed if there is no such instance'),
    orphan: flag.boolean('Forget the instance, and leave all its objects'),
    ...pruneFlag,
    ...hooksFlag,
    ...confirmFlag,
    ...engineFlags,
    ...dataOutputFlag,
  },
  examples: [
    ['Delete an instance', 'trivet delete shop -n prod'],
    ['Stop managing its objects', 'trivet delete shop -n prod --orphan'],
  ],
  async run(invocation) {
    const { namespace, pruneClaims, orphan, noHooks, ignoreNotFound, output } = invocation.flags;
    const [name] = invocation.args;
    const result = await withEngine(invocation, async (direct, common) => {
      const result = await direct.delete({ name, namespace, pruneClaims, orphan, hooks: !noHooks, ...common });
      if (result.found || ignoreNotFound) return result;
      const problem = `There is no instance "${name}" in the namespace ${namespace ?? direct.namespace}.`;
      throw new CliError('not-found', problem, 'Check the name with "trivet list -A", or use --ignore-not-found.');
    });
    if (output) return printData(result, output);
    const counts = tally([...result.deleted.map(() => 'deleted'), ...result.left.map(() => 'left')]);
    if (result.remains) {
      const advice = 'Its record stays. Run this again once the rest can go, or forget it with --orphan.';
      print(`${name} is not quite gone: ${counts}.\n${advice}\n`);
    } else if (result.found) {
      print(`${name} is ${orphan ? 'forgotten' : 'gone'}: ${counts || 'no objects'}.\n`);
    }
  },
});
