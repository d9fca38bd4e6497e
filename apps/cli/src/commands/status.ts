import { statusOf } from '@trivet/fleet';
import { loadBackends } from '../backends.js';
import { engineFlags, withEngine } from '../direct/engine.js';
import { printStatusValues } from '../direct/report.js';
import { named, oneLine, painter, table } from '../direct/style.js';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { print, printData } from '../frame/output.js';
import { dataOutputFlag, namespaceFlag } from '../frame/shared-flags.js';
import { projectFlags } from '../project/flags.js';
import { refuseProjectFlags } from '../project/usage.js';

const COLOURS = { healthy: 'green', degraded: 'yellow', failed: 'red' } as const;

export default defineCommand({
  description:
    'Judges each object as it is now. It needs only what is in the cluster, not the source.\n' +
    'NAME may also be a custom resource of kro or Crossplane that Trivet did not deploy, or KIND/NAME.\n' +
    'Without NAME it lists the instances of the project.',
  args: ['[NAME]'],
  flags: {
    ...namespaceFlag,
    ...projectFlags,
    check: flag.boolean('Exit with 1 unless the instance is healthy'),
    ...engineFlags,
    ...dataOutputFlag,
  },
  examples: [
    ['See how an instance is doing', 'trivet status shop -n prod'],
    ['See what a composite is made of, and what it waits for', 'trivet status network/main -n prod'],
    ['Read its status values in a script', 'trivet status shop -o json'],
  ],
  async run(invocation) {
    const { args, flags } = invocation;
    const [wanted] = args;
    if (wanted === undefined) return (await import('../project/status.js')).statusOfAll(invocation);
    refuseProjectFlags(flags, 'NAME');
    const result = await withEngine(invocation, (direct, common) =>
      statusOf(direct, loadBackends, { name: wanted, namespace: flags.namespace, ...common }),
    );
    const { name, namespace, kind, revision = 'none', phase, health, resources, backend, waits = [] } = result;
    if (flags.output) {
      await printData(result, flags.output);
    } else {
      const verdict = painter(process.stdout)(COLOURS[health], health);
      const origin =
        phase === 'unrecorded'
          ? `${backend ? `on ${backend}, ` : ''}not deployed by Trivet`
          : `revision ${revision}, ${phase}`;
      print(`${name}${namespace && ` in ${namespace}`}: ${verdict} (${kind}, ${origin})\n\n`);
      const rows = resources.map(({ id, object, state, reason, drifted }) => {
        const details = [reason !== state && reason, drifted && 'has drifted'].filter(Boolean);
        return [id, named(object), state, details.join('; ')];
      });
      print(`${table([['ID', 'OBJECT', 'STATE', 'DETAIL'], ...rows])}\n`);
      if (waits.length > 0) print(`${waits.map(oneLine).join('\n')}\n\n`);
      await printStatusValues(result.status);
    }
    return flags.check && health !== 'healthy' ? 1 : 0;
  },
});
