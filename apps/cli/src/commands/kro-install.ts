import { install } from '@trivet/fleet';
import { backend } from '@trivet/kro';
import { deliver, deliverFlags } from '../direct/deliver.js';
import { defineCommand } from '../frame/command.js';
import { load } from '../frame/load.js';
import { rgdFlags } from '../kro/flags.js';

export default defineCommand({
  description:
    "It waits until kro has accepted the definition and the server knows its schema, or fails with kro's reason.\n" +
    'The definition becomes an instance in the namespace default, so "trivet list", "rollback" and "delete" work on it.',
  args: ['FILE'],
  flags: { ...rgdFlags, ...deliverFlags },
  examples: [
    ['Install or update a kind', 'trivet kro install app.ts'],
    ['Put the previous definition back if kro refuses this one', 'trivet kro install app.ts --atomic'],
  ],
  async run(invocation) {
    const { args, flags } = invocation;
    const definitions = backend.definitions([await load(args[0])], flags);
    await deliver(invocation, async (cluster, options) =>
      (await install(cluster, backend, definitions, options)).at(-1),
    );
  },
});
