import { install } from '@trivet/fleet';
import { backend } from '@trivet/kro';
import { deliver, deliverFlags } from '../direct/deliver.js';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { flag } from '../frame/flag.js';
import { load } from '../frame/load.js';
import { rgdFlags } from '../kro/flags.js';

export default defineCommand({
  description:
    'All instances of the kind change at once: kro has no staged rollout.\n' +
    "It waits until kro has accepted the definition and the server knows its schema, or fails with kro's reason.\n" +
    'The definition becomes an instance in the namespace default, so "trivet list", "rollback" and "delete" work on it.',
  args: ['FILE'],
  flags: { ...rgdFlags, stage: flag.boolean('Refused: on kro, all instances change at once'), ...deliverFlags },
  examples: [
    ['Install or update a kind', 'trivet kro install app.ts'],
    ['Put the previous definition back if kro refuses this one', 'trivet kro install app.ts --atomic'],
  ],
  async run(invocation) {
    const { args, flags } = invocation;
    if (flags.stage) {
      const fix = 'See what would happen to each with "trivet plan FILE -A", and install without --stage.';
      throw new CliError(
        'unsupported',
        'kro cannot keep an instance on older code, so all instances change at once.',
        fix,
      );
    }
    const definitions = backend.definitions([await load(args[0])], flags);
    await deliver(invocation, async (cluster, options) =>
      (await install(cluster, backend, definitions, options)).at(-1),
    );
  },
});
