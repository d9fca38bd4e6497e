import { join } from 'node:path';
import { type Definition, generateKinds, isDefinition } from '@trivet/codegen';
import { valueAt } from '@trivet/core/data';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { flag } from '../frame/flag.js';
import { note, print } from '../frame/output.js';
import { clusterFlags, timeoutFlag } from '../frame/shared-flags.js';
import { earlierModules, writeModules } from '../import/folder.js';
import { readSource } from '../import/sources.js';

const groupOf = ({ manifest }: Definition): string => String(valueAt(manifest, ['spec', 'group']));

const matches = (group: string, pattern: string): boolean =>
  pattern.startsWith('*') ? group.endsWith(pattern.slice(1)) : group === pattern;

function ofGroups(definitions: readonly Definition[], patterns: readonly string[]): readonly Definition[] {
  const groups = [...new Set(definitions.map(groupOf))].sort();
  const unmatched = patterns.find((pattern) => !groups.some((group) => matches(group, pattern)));
  if (unmatched !== undefined) {
    throw new CliError(
      'no-definitions',
      `No CRD or XRD has the group ${unmatched}.`,
      `Choose from: ${groups.join(', ')}.`,
    );
  }
  return definitions.filter(
    (each) => patterns.length === 0 || patterns.some((pattern) => matches(groupOf(each), pattern)),
  );
}

export default defineCommand({
  description:
    'SOURCE is a file, a folder, a glob, a URL, - for stdin, or the word "cluster". Objects of other kinds are ignored.\n' +
    'Kinds that were imported into the same folder before stay there.',
  args: ['SOURCE...'],
  flags: {
    out: flag.string('DIR', 'Where to write', { default: 'generated' }),
    group: flag.list('GROUP', 'Only this API group; *.example.com takes all below it'),
    ...clusterFlags,
    ...timeoutFlag,
  },
  examples: [
    ['From files', 'trivet import crds/ --out src/generated'],
    ['From the current cluster', 'trivet import cluster --group cert-manager.io --out src/generated'],
    ['From a chart', 'helm show crds ./chart | trivet import - --out src/generated'],
  ],
  async run({ args: [sources], flags, signal: interrupt }) {
    const signal = flags.timeout > 0 ? AbortSignal.any([interrupt, AbortSignal.timeout(flags.timeout)]) : interrupt;
    const definitions: Definition[] = [];
    for (const source of new Set(sources)) {
      const found = (await readSource(source, { ...flags, signal })).filter(({ manifest }) => isDefinition(manifest));
      if (found.length === 0) {
        const name = source === '-' ? 'Standard input' : source === 'cluster' ? 'The cluster' : source.split('?')[0];
        throw new CliError('no-definitions', `${name} has no CRD or XRD.`, 'The built-in kinds are in @trivet/kinds.');
      }
      definitions.push(...found);
    }
    const files = generateKinds(ofGroups(definitions, flags.group), earlierModules(flags.out));
    writeModules(flags.out, files);
    const modules = [...files.keys()].filter((path) => path.includes('/'));
    print(modules.map((path) => `${join(flags.out, path)}\n`).join(''));
    note(
      `Imported ${modules.length} ${modules.length === 1 ? 'kind' : 'kinds'}. ${join(flags.out, 'index.ts')} exports the factories.`,
    );
  },
});
