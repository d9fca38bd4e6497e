import type { Composition, Manifest } from '@trivet/core';
import { reconcileOffline, toComposite } from '@trivet/crossplane';
import { pipelineFlags } from '../crossplane/definitions.js';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { flag } from '../frame/flag.js';
import { hasValues, type InstanceFlags, load, loadInstance } from '../frame/load.js';
import { observedFlag, readObjects } from '../frame/observed.js';
import { note, printManifests } from '../frame/output.js';
import { instanceFlags, manifestOutputFlag } from '../frame/shared-flags.js';

export default defineCommand({
  description:
    'Prints the composite with its new status, then the resources that Crossplane would apply. What waits, and what\n' +
    'would be deleted, goes to stderr. Observed objects stand for both composed resources and externals.',
  args: ['FILE...'],
  flags: {
    composite: flag.string('FILE', 'The composite, in place of --name and values'),
    ...instanceFlags,
    ...observedFlag,
    ...pipelineFlags,
    ...manifestOutputFlag,
  },
  examples: [
    ['See the first reconcile', 'trivet crossplane render app.ts --set image=shop:1'],
    ['See a later one', 'trivet crossplane render app.ts --composite shop.yaml --observed live.yaml'],
  ],
  async run({ args: [files], flags }) {
    const { compositions, composite } = await findComposite(files, flags);
    const observed = await readObjects(flags.observed);
    const { usages, structuredStatus, deleteFirst } = flags;
    const result = reconcileOffline(compositions, composite, { observed, usages, structuredStatus, deleteFirst });

    for (const { id, reason } of result.blocked) note(`${id} ${reason}`);
    const unlisted = result.blockedCount - result.blocked.length;
    if (unlisted > 0) note(`${unlisted} more wait`);
    for (const { kind, metadata } of result.deleted) note(`${kind} ${metadata.name} would be deleted`);
    await printManifests([result.composite, ...result.objects], flags.output);
  },
});

async function findComposite(
  files: readonly string[],
  flags: InstanceFlags & { composite: string | undefined },
): Promise<{ compositions: Composition[]; composite: Manifest }> {
  const [file, ...more] = files;
  if (flags.composite === undefined) {
    if (!file || more.length > 0)
      throw new CliError('usage', 'Several kinds are given.', 'Choose one with --composite.');
    const { composition, instance } = await loadInstance(file, flags);
    return { compositions: [composition], composite: toComposite(composition, instance) };
  }
  if (flags.name || flags.namespace || hasValues(flags)) {
    throw new CliError('usage', 'The composite is given twice.', 'Give either --composite, or a name and values.');
  }
  const [composite, ...others] = await readObjects([flags.composite]);
  if (!composite || others.length > 0) {
    throw new CliError('usage', `${flags.composite} must hold one object.`, 'Give the others with --observed.');
  }
  const compositions = await Promise.all(files.map(load));
  const { scope } = compositions.find(({ definition }) => definition.kind === composite.kind)?.definition ?? {};
  if (scope === 'Namespaced') composite.metadata.namespace ??= 'default';
  return { compositions, composite };
}
