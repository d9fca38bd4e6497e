import { execFile } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { bundle } from '@trivet/compiler';
import { CliError } from '../frame/errors.js';
import { loadOptions } from '../frame/load.js';
import type { Description } from './function-main.js';

/** One module that serves these files. Its source map names them relative to the working directory. */
export async function bundleFunction(files: readonly string[], firstLine: string): Promise<string> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'trivet-function-')));
  const main = fileURLToPath(new URL('function-main.js', import.meta.url));
  const entry = [
    `import { main } from ${JSON.stringify(main)};`,
    ...files.map((file, index) => `import composition${index} from ${JSON.stringify(resolve(file))};`),
    `main([${files.map((_, index) => `composition${index}`)}].map((exported) => exported.default ?? exported));`,
  ];
  try {
    writeFileSync(join(folder, 'entry.mjs'), entry.join('\n'));
    return `${firstLine}\n${relocate(await bundle(join(folder, 'entry.mjs'), loadOptions), folder)}`;
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Errors name the first line that is not Trivet's, so the map's paths matter. */
function relocate(code: string, from: string): string {
  const start = code.lastIndexOf('base64,') + 'base64,'.length;
  const { sourceRoot: _, ...map } = JSON.parse(Buffer.from(code.slice(start), 'base64').toString());
  // For the line that goes before the bundle.
  map.mappings = `;${map.mappings}`;
  const checkout = dirname(dirname(loadOptions.fallback));
  map.sources = map.sources.map((source: string) => {
    const file = source.startsWith('file:') ? fileURLToPath(source) : resolve(from, decodeURI(source));
    const own = /^(?:packages|apps)\/([^/]+\/dist\/.*)/.exec(relative(checkout, file))?.[1];
    return encodeURI(own ? `node_modules/@trivet/${own}` : relative('.', file));
  });
  return `${code.slice(0, start)}${Buffer.from(JSON.stringify(map)).toString('base64')}\n`;
}

/** Runs the bundle as its image would, with no other file and no other program, and compares it with its sources. */
export async function verifyFunction(
  file: string,
  expected: readonly Description[],
  signal: AbortSignal,
): Promise<void> {
  const confine = process.allowedNodeEnvironmentFlags.has('--permission')
    ? '--permission'
    : '--experimental-permission';
  const args = [
    confine,
    `--allow-fs-read=${dirname(file)}/`,
    '--no-warnings',
    '--enable-source-maps',
    file,
    '--describe',
  ];
  const refuse = (why: string): CliError =>
    new CliError(
      'not-self-contained',
      `The function would not work in its image: ${why}`,
      'It can read no file and run no program there. Import the data as a module, or use manifests or helmChart.',
    );
  const run = promisify(execFile)(process.execPath, args, { cwd: dirname(file), env: {}, maxBuffer: 2 ** 28, signal });
  const { stdout } = await run.catch(({ stderr = '' }: { stderr?: string }) => {
    throw signal.reason ?? refuse(/^\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr);
  });
  const actual: Description[] = JSON.parse(stdout.trimEnd().split('\n').at(-1) ?? '');
  for (const [index, found] of actual.entries()) {
    const wanted = expected[index] ?? {};
    if ('error' in found && 'error' in wanted) continue;
    if ('error' in found) throw refuse(found.error.split('\n')[0] ?? '');
    if (JSON.stringify(found) !== JSON.stringify(wanted)) throw refuse('it declares other things there than here.');
  }
}
