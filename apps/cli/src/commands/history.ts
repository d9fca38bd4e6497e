import { engineFlags, withEngine } from '../direct/engine.js';
import { table } from '../direct/style.js';
import { defineCommand } from '../frame/command.js';
import { print, printData } from '../frame/output.js';
import { dataOutputFlag, namespaceFlag } from '../frame/shared-flags.js';

export default defineCommand({
  args: ['NAME'],
  flags: { ...namespaceFlag, ...engineFlags, ...dataOutputFlag },
  examples: [['Find a revision to go back to', 'trivet history shop -n prod']],
  async run(invocation) {
    const { args, flags } = invocation;
    const history = await withEngine(invocation, (direct, common) =>
      direct.history({ name: args[0], namespace: flags.namespace, ...common }),
    );
    if (flags.output) return printData(history, flags.output);
    const rows = history.map(({ revision, time, outcome, user = '', description, message }) => [
      `${revision}`,
      time,
      outcome,
      user,
      message ? `${description} (${message})` : description,
    ]);
    print(table([['REVISION', 'TIME', 'OUTCOME', 'USER', 'DESCRIPTION'], ...rows]));
  },
});
