import type { Composition, Manifest } from '@trivet/core';
import { valueAt } from '@trivet/core/backend';
import { toComposite } from '@trivet/crossplane';
import { pipelineFlags } from '../crossplane/definitions.js';
import { KEY_ANNOTATION, reconcileOffline } from '../crossplane/offline.js';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { flag } from '../frame/flag.js';
import { type InstanceFlags, load, loadInstance } from '../frame/load.js';
import { observedFlag, readObjects } from '../frame/observed.js';
import { note, printManifests } from '../frame/output.js';
import { instanceFlags, manifestOutputFlag } from '../frame/shared-flags.js';

interface Reported {
  readonly trivet: { readonly blockedCount: number; readonly blocked: readonly { id: string; reason: string }[] };
}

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
    const input = { usages: flags.usages, structuredStatus: true };
    const { desired, conditions } = reconcileOffline(compositions, composite, observed, input);

    const { trivet, ...status } = valueAt(desired, ['composite', 'resource', 'status']) as Reported;
    for (const { id, reason } of trivet.blocked) note(`${id} ${reason}`);
    if (trivet.blockedCount > trivet.blocked.length) note(`${trivet.blockedCount - trivet.blocked.length} more wait`);
    const resources = desired?.resources ?? {};
    for (const { kind, metadata } of observed) {
      const key = metadata.annotations?.[KEY_ANNOTATION];
      if (key && !Object.hasOwn(resources, key)) note(`${kind} ${metadata.name} would be deleted`);
    }

    const objects = Object.entries(resources).map(([key, { resource }]) => {
      const { metadata } = resource as Manifest;
      return {
        ...resource,
        metadata: { ...metadata, annotations: { ...metadata.annotations, [KEY_ANNOTATION]: key } },
      };
    });
    const shown = { ...composite, status: { ...status, ...(flags.structuredStatus && { trivet }), conditions } };
    await printManifests([shown, ...objects], flags.output);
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
  if (flags.name ?? flags.namespace ?? [...flags.values, ...flags.set, ...flags.setString][0]) {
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
