import { realpathSync, statSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { locate, TrivetError } from '@trivet/tracking';
import type { BuildSettings, BundleOptions } from './build.js';
import { Cached } from './cache.js';

export type LoadOptions = BuildSettings;

function realFile(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (stats?.isFile()) return realpathSync(file);
  throw new TrivetError('missing-file', `${file} ${stats ? 'is not a file' : 'does not exist'}.`, {
    fix: 'Name a TypeScript or JavaScript file that default-exports a composition.',
    source: undefined,
  });
}

/**
 * Compiles a file as {@link loadModule} does, and gives the path of the result in the cache. That is an ES module which
 * imports the packages that are not lifted by absolute URLs, so a copy of it works too, whatever becomes of its sources.
 *
 * @example
 * ```ts
 * import { copyFileSync } from 'node:fs';
 * import { compileModule } from '@trivet/compiler';
 *
 * copyFileSync(await compileModule('app.ts'), 'app.mjs');
 * ```
 */
export async function compileModule(file: string, options: LoadOptions = {}): Promise<string> {
  const { fallback, liftPackages = true } = options;
  const entry = realFile(file);
  const cached = new Cached(`${entry} ${fallback} ${liftPackages}`);
  const compiled = cached.read();
  if (compiled) return compiled;
  const started = Date.now();
  const { buildLifted } = await import('./build.js');
  const { routesOf } = await import('./routes.js');
  const built = await buildLifted(entry, false, { fallback, liftPackages });
  return cached.write(built, await routesOf(built.resolutions), started);
}

/**
 * Imports a TypeScript or JavaScript file through the lifting pass, with the user's other files and the packages that
 * they import. The compiled code is cached. It turns on Node's source maps for stack traces.
 *
 * @example
 * ```ts
 * import { loadModule } from '@trivet/compiler';
 *
 * console.log(Object.keys(await loadModule('./platform.ts')));
 * ```
 */
export async function loadModule(file: string, options: LoadOptions = {}): Promise<Record<string, unknown>> {
  const compiled = await compileModule(file, options);
  process.setSourceMapsEnabled?.(true);
  try {
    return await import(pathToFileURL(compiled).href);
  } catch (cause) {
    if (cause instanceof TrivetError) throw cause;
    const source = cause instanceof Error ? locate(cause) : undefined;
    // A package may depend on what a bundle changes, such as running outside strict mode.
    const isInPackage = source?.file.includes('/node_modules/') === true;
    if (isInPackage && options.liftPackages !== false) return loadModule(file, { ...options, liftPackages: false });
    throw new TrivetError('threw', `Loading ${file} threw ${String(cause)}`, {
      fix: 'Correct the file.',
      source,
      cause,
    });
  }
}

/**
 * The default export of a file, loaded by {@link loadModule}. The back end that gets it checks that it is a composition.
 *
 * @example
 * ```ts
 * import { loadComposition } from '@trivet/compiler';
 * import { type Composition, render } from '@trivet/core';
 *
 * const app = await loadComposition<Composition>('./app.ts');
 * console.log(render(app, { name: 'shop' }).objects);
 * ```
 */
export async function loadComposition<Composition = never>(file: string, options?: LoadOptions): Promise<Composition> {
  const { default: exported } = await loadModule(file, options);
  // A CommonJS build of an ES module has its default export one level further down.
  const found =
    typeof exported === 'object' && exported !== null && 'default' in exported ? exported.default : exported;
  if (found !== undefined) return found as Composition;
  throw new TrivetError('no-default-export', `${file} has no default export.`, {
    fix: 'Write export default compose(…).',
    source: undefined,
  });
}

/**
 * One ES module that holds `file` and all that it imports, lifted as {@link loadModule} would, and needs only Node.
 * Its source map is inline; run it with `--enable-source-maps` for errors to name the user's lines. The map has nothing
 * for the first line, so a statement may be put at its start.
 *
 * @example
 * ```ts
 * import { writeFile } from 'node:fs/promises';
 * import { bundle } from '@trivet/compiler';
 *
 * await writeFile('app.mjs', await bundle('./app.ts'));
 * ```
 */
export async function bundle(file: string, options: BundleOptions = {}): Promise<string> {
  const { buildLifted } = await import('./build.js');
  return (await buildLifted(realFile(file), true, options)).code;
}
