import { readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, resolve } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type Source, TrivetError } from '@trivet/tracking';
import { type BuildFailure, build, type Plugin } from 'esbuild';
import { RUNTIME } from '../lift/code.js';
import { liftFile } from './lift-file.js';
import { Ownership } from './ownership.js';

export interface BuildSettings {
  /** A folder from which to resolve the packages that the file's own project lacks. */
  readonly fallback?: string | undefined;
}

export interface Built {
  /** One ES module, with its source map inline. */
  readonly code: string;
  /** The files that it was made from, and those that it imports. */
  readonly inputs: readonly string[];
}

const runtimeFile = fileURLToPath(new URL('../../dist/runtime/index.js', import.meta.url));
const INJECTED = 'trivet:runtime';

function liftPlugin(entry: string, standalone: boolean, imported: Set<string>, { fallback }: BuildSettings): Plugin {
  const ownership = new Ownership();
  const isLifted = (path: string): boolean => path === entry || ownership.isLifted(path);
  return {
    name: 'lift',
    setup(bundler) {
      bundler.onResolve({ filter: /^trivet:runtime$/ }, ({ path }) => ({ path, namespace: 'trivet' }));
      bundler.onLoad({ filter: /./, namespace: 'trivet' }, () => ({
        contents: `export { ${RUNTIME} } from ${JSON.stringify(runtimeFile)}`,
        resolveDir: dirname(runtimeFile),
      }));

      bundler.onResolve({ filter: /./ }, async ({ path, kind, importer, resolveDir, pluginData }) => {
        if (pluginData || kind === 'entry-point' || isBuiltin(path)) return undefined;
        const from = (folder: string) =>
          bundler.resolve(path, { kind, importer, resolveDir: folder, pluginData: true });
        let found = await from(resolveDir);
        if (found.errors.length > 0 && fallback && !path.startsWith('.')) found = await from(fallback);
        if (found.errors.length > 0) return undefined;
        if (standalone || isLifted(found.path)) return { path: found.path, sideEffects: found.sideEffects };
        imported.add(found.path);
        return { path: kind === 'require-call' ? found.path : pathToFileURL(found.path).href, external: true };
      });

      bundler.onLoad({ filter: /\.(?:[cm]?[jt]s|[jt]sx)$/, namespace: 'file' }, async ({ path }) => {
        if (!isLifted(path)) return undefined;
        try {
          return { contents: await liftFile(path), loader: 'js' };
        } catch (error) {
          if (isFailure(error)) return { errors: error.errors };
          throw error;
        }
      });
    },
  };
}

const isFailure = (error: unknown): error is BuildFailure => error instanceof Error && 'errors' in error;

/** The bundler counts an import's line in the lifted code, so it is looked up in the file itself. */
function placeOf(file: string, line: number, specifier: string | undefined): Source {
  const lines = specifier === undefined ? [] : readFileSync(file, 'utf8').split('\n');
  return { file, line: lines.findIndex((text) => text.split(/['"`]/).includes(specifier ?? '')) + 1 || line };
}

/** Bundles `entry` and the code that is lifted with it. With `standalone`, every other package goes in as well. */
export async function buildLifted(entry: string, standalone: boolean, settings: BuildSettings): Promise<Built> {
  const imported = new Set<string>();
  const root = dirname(entry);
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
      sourceRoot: `${pathToFileURL(root).href}/`,
      logLevel: 'silent',
      inject: [INJECTED],
      banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
      plugins: [liftPlugin(entry, standalone, imported, settings)],
      write: false,
      metafile: true,
    });
    const files = Object.keys(metafile.inputs).filter((input) => !input.startsWith('trivet:'));
    return { code: outputFiles[0]?.text ?? '', inputs: [...files.map((file) => resolve(root, file)), ...imported] };
  } catch (error) {
    const [first] = isFailure(error) ? error.errors : [];
    if (!first) throw error;
    const specifier = /^Could not resolve "(.*)"/.exec(first.text)?.[1];
    const isImport = specifier !== undefined;
    throw new TrivetError(isImport ? 'missing-import' : 'syntax', `${first.text}.`, {
      fix: isImport ? 'Check the path, or install the package.' : 'Correct the file.',
      source: first.location ? placeOf(resolve(root, first.location.file), first.location.line, specifier) : undefined,
    });
  }
}
