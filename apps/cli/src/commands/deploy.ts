import { deliver, deliverFlags } from '../direct/deliver.js';
import { loadDeliveries, viaFlag } from '../direct/via.js';
import { defineCommand } from '../frame/command.js';
import { instanceFlags } from '../frame/shared-flags.js';

export default defineCommand({
  description:
    'Applies each resource as soon as the values that it needs exist, waits until all are ready, and then prunes\n' +
    'what is no longer in the composition. It is always safe to run again.',
  args: ['FILE'],
  flags: {
    ...instanceFlags,
    ...viaFlag,
    ...deliverFlags,
  },
  examples: [
    ['Deploy an instance', 'trivet deploy app.ts --name shop -n prod --set image=shop:1.4'],
    ['Go back by itself if the new version fails', 'trivet deploy app.ts --name shop -f prod.yaml --atomic'],
  ],
  async run(invocation) {
    await deliver(invocation, await loadDeliveries(invocation.args[0], invocation.flags));
  },
});
