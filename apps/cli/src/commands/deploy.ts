import { deliver, deliverFlags } from '../direct/deliver.js';
import { backends } from '../direct/via.js';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { loadInstance } from '../frame/load.js';
import { instanceFlags } from '../frame/shared-flags.js';

export default defineCommand({
  description:
    'Applies each resource as soon as the values that it needs exist, waits until all are ready, and then prunes\n' +
    'what is no longer in the composition. It is always safe to run again.',
  args: ['FILE'],
  flags: {
    ...instanceFlags,
    via: flag.choice(Object.keys(backends) as (keyof typeof backends)[], 'The back end', { default: 'direct' }),
    ...deliverFlags,
  },
  examples: [
    ['Deploy an instance', 'trivet deploy app.ts --name shop -n prod --set image=shop:1.4'],
    ['Go back by itself if the new version fails', 'trivet deploy app.ts --name shop -f prod.yaml --atomic'],
  ],
  async run(invocation) {
    const [file] = invocation.args;
    const { composition, instance } = await loadInstance(file, invocation.flags);
    const via = await backends[invocation.flags.via]();
    const { kubeconfig, context, insecureSkipTlsVerify } = invocation.flags;
    const request = { file, composition, cluster: { kubeconfig, context, insecureSkipTlsVerify } };
    await deliver(invocation, (namespace) =>
      via({ ...request, instance: { ...instance, namespace: instance.namespace ?? namespace } }),
    );
  },
});
