import { join } from 'node:path';
import { generateKinds } from '@trivet/codegen';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { note, print } from '../frame/output.js';
import { clusterFlags, timeoutFlag } from '../frame/shared-flags.js';
import { earlierIndex, earlierModules, writeModules } from '../import/folder.js';
import { checkPatterns } from '../import/groups.js';
import { combine, type Found, readSource } from '../import/sources.js';

export default defineCommand({
  description:
    'SOURCE is a file, a folder, a glob, a URL, oci:// and a Crossplane package, - for stdin, or the word "cluster".\n' +
    'Objects of other kinds are ignored. Kinds that were imported into the same folder before stay, under the same names.',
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
    [
      'From a Crossplane provider',
      'trivet import oci://registry.example.com/provider-aws-s3:v2.0.0 --group s3.aws.m.upbound.io --out src/generated',
    ],
    ['From a chart', 'helm show crds ./chart | trivet import - --out src/generated'],
  ],
  async run({ args: [sources], flags, signal: interrupt }) {
    const signal = flags.timeout > 0 ? AbortSignal.any([interrupt, AbortSignal.timeout(flags.timeout)]) : interrupt;
    const found: Found[] = [];
    for (const source of new Set(sources)) found.push(await readSource(source, flags.group, { ...flags, signal }));
    const { definitions, groups } = combine(found);
    checkPatterns(flags.group, groups);

    const files = generateKinds(definitions, earlierModules(flags.out), earlierIndex(flags.out));
    writeModules(flags.out, files);
    const modules = [...files.keys()].filter((path) => path.includes('/'));
    print(modules.map((path) => `${join(flags.out, path)}\n`).join(''));
    note(
      `Imported ${modules.length} ${modules.length === 1 ? 'kind' : 'kinds'}. ${join(flags.out, 'index.ts')} exports the factories.`,
    );
  },
});
