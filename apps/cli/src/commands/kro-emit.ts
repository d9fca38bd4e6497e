import { defineCommand } from '../frame/command.js';
import { load } from '../frame/load.js';
import { printManifests } from '../frame/output.js';
import { manifestOutputFlag } from '../frame/shared-flags.js';
import { rgdFlags, rgdOf } from '../kro/definition.js';

export default defineCommand({
  description: 'No cluster is contacted. Whatever kro cannot do as the other back ends do is refused.',
  args: ['FILE'],
  flags: { ...rgdFlags, ...manifestOutputFlag },
  examples: [['Write it for review, or for a GitOps tool', 'trivet kro emit app.ts > app.yaml']],
  async run({ args: [file], flags }) {
    await printManifests([rgdOf(await load(file), flags)], flags.output);
  },
});
