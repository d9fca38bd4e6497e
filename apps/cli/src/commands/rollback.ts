import { engineFlags, rolloutFlags, rolloutOptions, withEngine } from '../direct/engine.js';
import { printDeployed } from '../direct/report.js';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { dataOutputFlag, namespaceFlag } from '../frame/shared-flags.js';

export default defineCommand({
  description:
    'Applies the stored manifests of a revision, and prunes the rest, as a new revision. Without REVISION it goes\n' +
    'to the last good one if the latest deploy failed, and otherwise to the one before. A rollback that did not\n' +
    'finish is finished.',
  args: ['NAME', '[REVISION]'],
  flags: { ...namespaceFlag, ...rolloutFlags, ...engineFlags, ...dataOutputFlag },
  examples: [
    ['Undo the last deploy', 'trivet rollback shop -n prod'],
    ['Go back to revision 3', 'trivet rollback shop 3'],
  ],
  async run(invocation) {
    const { flags } = invocation;
    const [name, number] = invocation.args;
    if (number !== undefined && !/^\d+$/.test(number)) {
      throw new CliError('usage', `"${number}" is not a revision.`, `Give a number from "trivet history ${name}".`);
    }
    const options = {
      name,
      namespace: flags.namespace,
      revision: number ? Number(number) : undefined,
      ...rolloutOptions(flags),
    };
    await printDeployed(
      await withEngine(invocation, (direct, common) => direct.rollback({ ...options, ...common })),
      flags.output,
    );
  },
});
