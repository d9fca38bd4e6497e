import { backend } from '@trivet/kro';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { load } from '../frame/load.js';
import { printManifests } from '../frame/output.js';
import { manifestOutputFlag } from '../frame/shared-flags.js';
import { rgdFlags } from '../kro/flags.js';

export default defineCommand({
  description: 'No cluster is contacted. Whatever kro cannot do as the other back ends do is refused.',
  args: ['FILE'],
  flags: {
    ...rgdFlags,
    rbac: flag.boolean('Add the ClusterRole that kro needs if its rbac.mode is aggregation'),
    ...manifestOutputFlag,
  },
  examples: [['Write it for review, or for a GitOps tool', 'trivet kro emit app.ts > app.yaml']],
  async run({ args: [file], flags }) {
    const definitions = backend.definitions([await load(file)], flags);
    const emitted = definitions.flatMap(({ objects, grants = [] }) => (flags.rbac ? [...objects, ...grants] : objects));
    const manifests = emitted.map(({ manifest }) => manifest);
    await printManifests(manifests, flags.output);
  },
});
