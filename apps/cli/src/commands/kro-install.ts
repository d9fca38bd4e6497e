import { deliver, deliverFlags } from '../direct/deliver.js';
import { defineCommand } from '../frame/command.js';
import { load } from '../frame/load.js';
import { rgdFlags, rgdOf } from '../kro/definition.js';
import { connectToKro, rgdDelivery } from '../kro/deliveries.js';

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
    const composition = await load(args[0]);
    const rgd = rgdOf(composition, flags);
    const client = await connectToKro(flags);
    await deliver(invocation, () => [rgdDelivery(client, composition, rgd)]);
  },
});
