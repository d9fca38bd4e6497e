import { render } from '@trivet/core';
import { describeWait } from '@trivet/core/backend';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { flag } from '../frame/flag.js';
import { loadInstance } from '../frame/load.js';
import { observedFlag, readObjects } from '../frame/observed.js';
import { note, printManifests } from '../frame/output.js';
import { instanceFlags, manifestOutputFlag } from '../frame/shared-flags.js';

export default defineCommand({
  description: 'No cluster is contacted. Secrets are printed as they are.',
  args: ['FILE'],
  flags: {
    ...instanceFlags,
    ...observedFlag,
    partial: flag.boolean('Print what is resolved, and only list the rest'),
    ...manifestOutputFlag,
  },
  examples: [
    ['Print the objects of an instance', 'trivet render app.ts --name shop -f values.yaml --set image=shop:2'],
    ['Leave out what needs a value from the cluster', 'trivet render app.ts --partial -o json'],
  ],
  async run({ args: [file], flags }) {
    const { composition, instance } = await loadInstance(file, flags);
    const observed = flags.observed.length > 0 ? await readObjects(flags.observed) : undefined;
    const { objects, blocked } = render(composition, { ...instance, observed });
    const list = blocked.map(({ id, waits }) => `\n  ${id} waits for ${waits.map(describeWait).join(', ')}`).join('');
    if (list && !flags.partial) {
      const fix = 'Deploy it, give live objects with --observed, or print the rest with --partial.';
      throw new CliError('unresolved', `Some values exist only in a cluster:${list}`, fix);
    }
    if (list) note(`Left out:${list}`);
    await printManifests(objects, flags.output);
  },
});
