import { readFile } from 'node:fs/promises';
import { isBuiltin } from 'node:module';
import { dirname } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type {
  BuildFailure,
  OnLoadResult,
  OnResolveArgs,
  OnResolveResult,
  Plugin,
  PluginBuild,
  ResolveResult,
} from 'esbuild';
import { RUNTIME } from '../lift/code.js';
import { kindTableFor } from './kind-index.js';
import { liftFile, Unliftable } from './lift-file.js';
import type { Ownership } from './ownership.js';
import { RELOCATED, type Relocator } from './relocate.js';
import type { Resolution } from './routes.js';

/** The module that gives lifted code its runtime. */
export const INJECTED = 'trivet:runtime';

const RUNTIME_FILE = fileURLToPath(new URL('../../dist/runtime/index.js', import.meta.url));
const SCRIPT = /\.(?:[cm]?[jt]s|[jt]sx)$/;

export interface PluginSettings {
  readonly entry: string;
  /** Whether the packages that are not lifted go into the bundle too. */
  readonly standalone: boolean;
  readonly ownership: Ownership;
  readonly fallback: string | undefined;
  readonly relocator: Relocator | undefined;
  /** Told of each file that the bundle depends on, though esbuild does not read it. */
  readonly onInput: (file: string) => void;
  readonly onResolved: (resolution: Resolution) => void;
}

export const isFailure = (error: unknown): error is BuildFailure => error instanceof Error && 'errors' in error;

/** Decides for each file whether it is lifted, bundled as it is, or left for Node to import. */
export function liftPlugin(settings: PluginSettings): Plugin {
  const { entry, standalone, ownership, fallback, relocator, onInput, onResolved } = settings;
  const isLifted = (path: string): boolean => path === entry || ownership.isLifted(path);

  // Each call of esbuild's resolver reads its folders anew, and the files of a package mostly import the same few others.
  const lookups = new Map<string, Promise<ResolveResult>>();

  function lookUp(bundler: PluginBuild, { path, kind }: OnResolveArgs, folder: string): Promise<ResolveResult> {
    const key = JSON.stringify([path, kind, folder]);
    const lookup = lookups.get(key) ?? bundler.resolve(path, { kind, resolveDir: folder, pluginData: true });
    lookups.set(key, lookup);
    return lookup;
  }

  async function resolve(bundler: PluginBuild, request: OnResolveArgs): Promise<OnResolveResult | undefined> {
    const { path, kind, importer, resolveDir, pluginData: isOwnRequest } = request;
    if (isOwnRequest || isBuiltin(path)) return undefined;
    if (kind === 'entry-point') return relocator?.disguise(entry);

    let folder = resolveDir;
    let found = await lookUp(bundler, request, folder);
    if (found.errors.length > 0 && fallback && !path.startsWith('.')) {
      folder = fallback;
      found = await lookUp(bundler, request, folder);
    }
    if (found.errors.length > 0) {
      // A package may try for one that is not installed.
      return importer !== entry && ownership.leaveOut(importer) ? { path, external: true } : undefined;
    }
    if (!found.external) onResolved({ specifier: path, kind, importerFolder: resolveDir, folder, file: found.path });
    if (standalone || isLifted(found.path)) {
      return { path: found.path, sideEffects: found.sideEffects, ...relocator?.disguise(found.path) };
    }
    onInput(found.path);
    return { path: kind === 'require-call' ? found.path : pathToFileURL(found.path).href, external: true };
  }

  async function loadLifted(file: string): Promise<OnLoadResult | undefined> {
    if (!SCRIPT.test(file) || !isLifted(file)) return undefined;
    const table = kindTableFor(file);
    if (table) {
      table.inputs.forEach(onInput);
      return { contents: table.code, loader: 'js' };
    }
    const isPackage = file !== entry && ownership.isPackage(file);
    const isTrivet = (specifier: string): boolean => ownership.leadsToTrivet(specifier, file);
    try {
      return {
        contents: await liftFile(file, { isPackage, isTrivet, place: relocator?.placeOf(file) ?? file }),
        loader: 'js',
      };
    } catch (error) {
      const isUnfit = error instanceof Unliftable || error instanceof SyntaxError || isFailure(error);
      if (isPackage && isUnfit && ownership.leaveOut(file)) return { contents: '' };
      if (isFailure(error)) return { errors: error.errors };
      throw error;
    }
  }

  return {
    name: 'lift',
    setup(bundler) {
      bundler.onResolve({ filter: /^trivet:runtime$/ }, ({ path }) => ({ path, namespace: 'trivet' }));
      bundler.onLoad({ filter: /./, namespace: 'trivet' }, () => ({
        contents: `export { ${RUNTIME} } from ${JSON.stringify(RUNTIME_FILE)}`,
        resolveDir: dirname(RUNTIME_FILE),
      }));

      bundler.onResolve({ filter: /./ }, (request) => resolve(bundler, request));
      bundler.onLoad({ filter: SCRIPT, namespace: 'file' }, ({ path }) => loadLifted(path));
      bundler.onLoad({ filter: /./, namespace: RELOCATED }, async ({ path, suffix }) => {
        const file = relocator?.fileOf(suffix) ?? path;
        const loaded = (await loadLifted(file)) ?? { contents: await readFile(file), loader: 'default' };
        return { ...loaded, resolveDir: dirname(file) };
      });
    },
  };
}
