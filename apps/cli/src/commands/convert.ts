import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { type Conversion, convert, type Source } from '@trivet/convert';
import { findManifestFiles, readYamlFile, toYaml } from '@trivet/manifests';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { flag } from '../frame/flag.js';
import { note, print } from '../frame/output.js';

async function read(paths: readonly string[]): Promise<Source[]> {
  const files = new Set(paths.flatMap((path) => (path === '-' ? path : findManifestFiles(path))));
  const sources: Source[] = [];
  for (const file of files) {
    if (file === '-') sources.push({ file: 'stdin', content: await buffer(process.stdin) });
    else sources.push({ file: relative('', file), content: readYamlFile(file) });
  }
  return sources;
}

/** A file that already has the text is no obstacle, so the same command can run again with --secrets. */
function refuseToReplace(path: string, text: string): void {
  if (!existsSync(path) || (statSync(path).isFile() && readFileSync(path, 'utf8') === text)) return;
  throw new CliError('file-exists', `${path} exists. Nothing was written.`, 'Move it, or give another name.');
}

function adviceOnSecrets({ spec }: Conversion, file: string | undefined): string | undefined {
  if (Object.keys(spec).length === 0) return undefined;
  const moved = "The Secrets' values are now fields of the spec.";
  if (file) return `${moved} Pass them with -f ${file}, and keep that out of version control.`;
  return `${moved} To save them as a values file, run this again with --secrets FILE.`;
}

export default defineCommand({
  description:
    'SOURCE is a file, a folder, a glob, or - for stdin. Manifests become a composition that renders the same objects,\n' +
    'which is checked. An XRD becomes a definition with an empty body. No file is replaced.',
  args: ['SOURCE...'],
  flags: {
    out: flag.string('FILE', 'The TypeScript file to write; the kind is named after it'),
    secrets: flag.string('FILE', "Also save the Secrets' values, as a values file"),
  },
  examples: [
    ['From a folder of manifests', 'trivet convert k8s/ --out shop.ts'],
    ['From a chart', 'helm template shop ./chart | trivet convert - --out shop.ts --secrets secrets.yaml'],
    ['From an XRD', 'trivet convert definition.yaml --out network.ts'],
  ],
  async run({ args: [paths], flags: { out, secrets } }) {
    if (!out || !/\.m?ts$/.test(out)) {
      throw new CliError('usage', '--out must name a TypeScript file.', 'Give one, such as --out shop.ts.');
    }
    const conversion = await convert(await read(paths), out);
    const files = new Map([...conversion.files].map(([name, text]) => [join(dirname(out), name), text]));
    if (secrets && [...files.keys()].some((path) => resolve(path) === resolve(secrets))) {
      throw new CliError('usage', `${secrets} is to hold the composition.`, 'Give --secrets another file.');
    }
    if (secrets) files.set(secrets, toYaml(conversion.spec));

    for (const [path, text] of files) refuseToReplace(path, text);
    for (const [path, text] of files) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, text, { mode: path === secrets ? 0o600 : 0o666 });
      print(`${path}\n`);
    }
    for (const line of [...conversion.notes, adviceOnSecrets(conversion, secrets)]) if (line) note(`note: ${line}`);
  },
});
