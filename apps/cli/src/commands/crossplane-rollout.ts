import { backend } from '@trivet/crossplane';
import { type RolledOut, rollout } from '@trivet/fleet';
import { engineFlags, withEngine } from '../direct/engine.js';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { load } from '../frame/load.js';
import { print, printData } from '../frame/output.js';
import { dataOutputFlag } from '../frame/shared-flags.js';

function summaryOf(kind: string, { revision, moved, skipped, deleted }: RolledOut): string {
  const counts = `${moved.length} moved${skipped.length > 0 ? `, ${skipped.length} skipped` : ''}`;
  const outcome = revision ? `${kind} is at revision ${revision}: ${counts}.` : `No composite of ${kind} is staged.`;
  return [outcome, ...deleted.map((name) => `Deleted the Function ${name}, which nothing uses.`)].join('\n');
}

export default defineCommand({
  description:
    'Moves the composites that "trivet crossplane install --stage" has left on their code. It waits for each batch, for\n' +
    'up to --timeout, and stops at the first composite that fails or stays unready. Run it again to carry on.',
  args: ['FILE'],
  flags: {
    batch: flag.integer('COUNT', 'How many to move at a time; by default 1, and all with --undo'),
    undo: flag.boolean('Put the composites and the Composition back on the code from before the stage'),
    ...engineFlags,
    ...dataOutputFlag,
  },
  examples: [
    ['Move five at a time', 'trivet crossplane rollout app.ts --batch 5'],
    ['Go back, after it has stopped', 'trivet crossplane rollout app.ts --undo'],
  ],
  async run(invocation) {
    const { args, flags } = invocation;
    const composition = await load(args[0]);
    const result = await withEngine(invocation, (cluster, common) =>
      rollout(cluster, backend, composition, { ...common, batch: flags.batch, undo: flags.undo }),
    );
    if (flags.output) await printData(result, flags.output);
    else print(`${summaryOf(composition.definition.kind, result)}\n`);
  },
});
