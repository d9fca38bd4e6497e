import { engineFlags, withEngine } from '../direct/engine.js';
import { printStatusValues } from '../direct/report.js';
import { named, painter, table } from '../direct/style.js';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { print, printData } from '../frame/output.js';
import { dataOutputFlag, namespaceFlag } from '../frame/shared-flags.js';

const COLOURS = { healthy: 'green', degraded: 'yellow', failed: 'red' } as const;

export default defineCommand({
  description: 'Judges each object as it is now. It needs only the record in the cluster, not the source.',
  args: ['NAME'],
  flags: {
    ...namespaceFlag,
    check: flag.boolean('Exit with 1 unless the instance is healthy'),
    ...engineFlags,
    ...dataOutputFlag,
  },
  examples: [
    ['See how an instance is doing', 'trivet status shop -n prod'],
    ['Read its status values in a script', 'trivet status shop -o json'],
  ],
  async run(invocation) {
    const { args, flags } = invocation;
    const result = await withEngine(invocation, (direct, common) =>
      direct.status({ name: args[0], namespace: flags.namespace, ...common }),
    );
    const { name, namespace, kind, revision = 'none', phase, health, resources } = result;
    if (flags.output) {
      await printData(result, flags.output);
    } else {
      const verdict = painter(process.stdout)(COLOURS[health], health);
      print(`${name} in ${namespace}: ${verdict} (${kind}, revision ${revision}, ${phase})\n\n`);
      const rows = resources.map(({ id, object, state, reason, drifted }) => {
        const details = [reason !== state && reason, drifted && 'has drifted'].filter(Boolean);
        return [id, named(object), state, details.join('; ')];
      });
      print(`${table([['ID', 'OBJECT', 'STATE', 'DETAIL'], ...rows])}\n`);
      await printStatusValues(result.status);
    }
    return flags.check && health !== 'healthy' ? 1 : 0;
  },
});
