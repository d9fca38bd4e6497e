import { render } from '@trivet/core';
import { viaFlag } from '../backends.js';
import { reportBlocked } from '../frame/blocked.js';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { loadInstance } from '../frame/load.js';
import { observedFlag, readObjects } from '../frame/observed.js';
import { note, printManifests } from '../frame/output.js';
import { instanceFlags, manifestOutputFlag } from '../frame/shared-flags.js';
import { filesFlags, projectFlags } from '../project/flags.js';
import { firstGiven, refuseProjectFlags } from '../project/usage.js';

export default defineCommand({
  description:
    'No cluster is contacted. Secrets are printed as they are, but refused for --out.\n' +
    'Without FILE it renders the instances of the project. With --via it gives the definitions and the custom resource.',
  args: ['[FILE]'],
  flags: {
    ...instanceFlags,
    ...projectFlags,
    ...viaFlag,
    image: flag.string('IMAGE', 'For --via crossplane, the image from "trivet crossplane push"'),
    ...filesFlags,
    ...observedFlag,
    partial: flag.boolean('Print what is resolved, and only list the rest'),
    ...manifestOutputFlag,
  },
  examples: [
    ['Print the objects of an instance', 'trivet render app.ts --name shop -f values.yaml --set image=shop:2'],
    ['Leave out what needs a value from the cluster', 'trivet render app.ts --partial -o json'],
    ['Write the project for Argo CD', 'trivet render --out deploy --for argocd'],
    ['Fail in CI if that folder is stale', 'trivet render --out deploy --for argocd --check'],
  ],
  async run({ args: [file], flags }) {
    if (file !== undefined) refuseProjectFlags(flags, 'FILE');
    const isPlain = flags.via === 'direct' && !firstGiven(flags, ['image', ...Object.keys(filesFlags)]);
    if (file === undefined || !isPlain) return (await import('../project/render.js')).renderAll(file, flags);

    const { composition, instance } = await loadInstance(file, flags);
    const observed = flags.observed.length > 0 ? await readObjects(flags.observed) : undefined;
    const { objects, blocked, notes = [] } = render(composition, { ...instance, observed });
    for (const each of notes) note(`note: ${each}`);
    reportBlocked(
      blocked,
      flags.partial,
      'Deploy it, give live objects with --observed, or print the rest with --partial.',
    );
    await printManifests(objects, flags.output);
  },
});
