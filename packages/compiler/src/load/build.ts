import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Source, TrivetError } from '@trivet/tracking';
import { build, type Message } from 'esbuild';
import { INJECTED, isFailure, liftPlugin } from './lift-plugin.js';
import { Ownership } from './ownership.js';
import { type Relocation, Relocator } from './relocate.js';
import type { Resolution } from './routes.js';

export interface BuildSettings {
  /** A folder from which to resolve the packages that the file's own project lacks. */
  readonly fallback?: string | undefined;
  /** Set to false to import general-purpose packages as they are. On kro they can then be given no value from the spec. */
  readonly liftPackages?: boolean | undefined;
}

export interface BundleOptions extends BuildSettings {
  /** Without it, the bundle holds the absolute paths of its sources. */
  readonly relocation?: Relocation | undefined;
}

export interface Built {
  /** One ES module, with its source map inline. */
  readonly code: string;
  /** The files that it was made from, and those that it imports. */
  readonly inputs: readonly string[];
  readonly resolutions: readonly Resolution[];
}

/** The bundler counts an import's line in the lifted code, so it is looked up in the file itself. */
function placeOf(file: string, line: number, specifier: string | undefined): Source {
  const lines = specifier === undefined ? [] : readFileSync(file, 'utf8').split('\n');
  return { file, line: lines.findIndex((text) => text.split(/['"`]/).includes(specifier ?? '')) + 1 || line };
}

function refusalOf({ text, location }: Message, fileOf: (name: string) => string): TrivetError {
  const specifier = /^Could not resolve "(.*)"/.exec(text)?.[1];
  const isImport = specifier !== undefined;
  return new TrivetError(isImport ? 'missing-import' : 'syntax', `${text}.`, {
    fix: isImport ? 'Check the path, or install the package.' : 'Correct the file.',
    source: location ? placeOf(fileOf(location.file), location.line, specifier) : undefined,
  });
}

/**
 * Bundles `entry` and the code that is lifted with it. With `standalone`, every other package goes in as well, as it is:
 * only kro gains from a lifted package.
 */
export async function buildLifted(entry: string, standalone: boolean, options: BundleOptions): Promise<Built> {
  const ownership = new Ownership(!standalone && options.liftPackages !== false);
  for (;;) {
    // Only reading a package shows that it cannot be lifted. The build then starts again without it.
    const leftOut = ownership.leftOut.size;
    const attempt = buildOnce(entry, standalone, options, ownership);
    await attempt.catch(() => {});
    if (ownership.leftOut.size === leftOut) return attempt;
  }
}

async function buildOnce(
  entry: string,
  standalone: boolean,
  options: BundleOptions,
  ownership: Ownership,
): Promise<Built> {
  const { fallback, relocation } = options;
  const root = dirname(entry);
  const rootUrl = pathToFileURL(`${root}/`);
  const relocator = relocation && new Relocator(relocation);
  const fileOf = (name: string): string => relocator?.fileOf(name) ?? resolve(root, name);
  const unread = new Set<string>();
  const resolutions: Resolution[] = [];
  const onInput = (file: string) => unread.add(file);
  const onResolved = (resolution: Resolution) => resolutions.push(resolution);
  try {
    const { outputFiles, metafile } = await build({
      entryPoints: [entry],
      absWorkingDir: root,
      outfile: 'bundle.mjs',
      bundle: true,
      platform: 'node',
      format: 'esm',
      target: 'node20.19',
      // As Node itself resolves: esbuild would otherwise prefer builds that are meant for bundlers.
      conditions: [],
      keepNames: true,
      sourcemap: 'inline',
      sourcesContent: false,
      sourceRoot: rootUrl.href,
      logLevel: 'silent',
      inject: [INJECTED],
      banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
      plugins: [liftPlugin({ entry, standalone, ownership, fallback, relocator, onInput, onResolved })],
      write: false,
      metafile: true,
    });
    const code = outputFiles[0]?.text ?? '';
    const read = Object.keys(metafile.inputs).filter((name) => !name.startsWith('trivet:'));
    return { code: relocator?.finish(code, rootUrl) ?? code, inputs: [...read.map(fileOf), ...unread], resolutions };
  } catch (error) {
    const [first] = isFailure(error) ? error.errors : [];
    if (first?.location) ownership.leaveOut(fileOf(first.location.file));
    throw first ? refusalOf(first, fileOf) : error;
  }
}
