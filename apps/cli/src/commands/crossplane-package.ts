import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import type { Composition } from '@trivet/core';
import { functionNameOf } from '@trivet/crossplane';
import { toYaml } from '@trivet/manifests/yaml';
import { bundleFunction, verifyFunction } from '../crossplane/bundle-function.js';
import { functionFlag } from '../crossplane/definitions.js';
import { embedSources } from '../crossplane/embed-sources.js';
import { describe } from '../crossplane/function-main.js';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { flag } from '../frame/flag.js';
import { load } from '../frame/load.js';
import { note } from '../frame/output.js';

const MARK = '# Written by "trivet crossplane package".';

// Crossplane runs functions as user 2000, and reads package.yaml from the root of the image.
const DOCKERFILE = `${MARK}
FROM node:24-slim
COPY package.yaml /package.yaml
COPY . /function/
WORKDIR /function
USER 2000:2000
EXPOSE 9443
ENTRYPOINT ["node", "--enable-source-maps", "/function/function.mjs"]
`;

export default defineCommand({
  description:
    'The folder holds one bundled file, a Dockerfile and the package metadata. Any image builder can build it.',
  args: ['FILE...'],
  flags: {
    out: flag.string('DIR', 'The folder to write', { default: 'function' }),
    ...functionFlag,
  },
  examples: [
    [
      'Prepare and build an image',
      'trivet crossplane package app.ts && docker build -t registry.example.com/function-app:v1 function',
    ],
  ],
  async run({ args: [files], flags, signal }) {
    const compositions = await Promise.all(files.map(load));
    const name = functionNameOf(compositions[0] as Composition, { functionName: flags.function });
    const embedded = embedSources(compositions);
    const expected = describe(compositions);
    for (const found of expected) {
      if ('error' in found && found.code === 'unsupported') throw new CliError(found.code, found.error, '');
    }
    checkTarget(flags.out);

    const staged = realpathSync(mkdtempSync(join(tmpdir(), 'trivet-package-')));
    try {
      const metadata = { apiVersion: 'meta.pkg.crossplane.io/v1', kind: 'Function', metadata: { name } };
      const spec = { capabilities: ['composition'] };
      writeFileSync(join(staged, 'package.yaml'), toYaml({ ...metadata, spec }));
      writeFileSync(join(staged, 'Dockerfile'), DOCKERFILE);
      writeFileSync(join(staged, 'function.mjs'), await bundleFunction(files, embedded));
      await verifyFunction(join(staged, 'function.mjs'), expected, signal);
      mkdirSync(flags.out, { recursive: true });
      cpSync(staged, flags.out, { recursive: true });
    } finally {
      rmSync(staged, { recursive: true });
    }
    note(
      `Wrote ${name} to ${flags.out}. Build and push its image, then give that to "trivet crossplane install --image".`,
    );
  },
});

/** Only a folder that is new, empty or from an earlier run is written to. */
function checkTarget(out: string): void {
  if (!existsSync(out) || readdirSync(out).length === 0) return;
  const dockerfile = join(out, 'Dockerfile');
  if (existsSync(dockerfile) && readFileSync(dockerfile, 'utf8') === DOCKERFILE && relative(out, '.').startsWith('..'))
    return;
  const message = `${out} holds other files, or a Dockerfile that has been edited.`;
  throw new CliError('not-empty', message, 'Remove it, or choose another folder with --out.');
}
