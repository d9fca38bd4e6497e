// A bundle knows the real path of each file, but not how an import led there. That way can change while every file stays
// as it is: pnpm updates a package by pointing `node_modules/name` at another folder, and leaves the old one in place.
// So the cache is also given each path as the import spells it, and the places where a package would be found first:
//
//   import 'shared' in /app/src  →  /app/node_modules/shared/index.js, /app/src/node_modules/shared/package.json, …
import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { build, type ImportKind, type PluginBuild } from 'esbuild';
import { packageFoldersFrom } from './fingerprint.js';

/** One import that was resolved. */
export interface Resolution {
  readonly specifier: string;
  readonly kind: ImportKind;
  readonly importerFolder: string;
  /** The folder from which it was found: the importer's, or the fallback. */
  readonly folder: string;
  /** The real path of the file. */
  readonly file: string;
}

export interface Routes {
  /** The imported files, by paths in which no link has been followed. */
  readonly linked: readonly string[];
  /** Paths that may not exist, and would change what is imported if they did. */
  readonly candidates: readonly string[];
  /** False if a link was changed during the build. */
  readonly areCurrent: boolean;
}

function candidatesFor({ specifier, importerFolder, folder }: Resolution): string[] {
  const name = /^(?:@[^/]+\/)?[^./#][^/]*/.exec(specifier)?.[0];
  if (!name) return [];
  return [importerFolder, folder].flatMap(packageFoldersFrom).map((packages) => join(packages, name, 'package.json'));
}

/** Resolves the imports once more, this time without following links. */
export async function routesOf(resolutions: readonly Resolution[]): Promise<Routes> {
  const linked: string[] = [];
  let areCurrent = true;
  const retrace = async (bundler: PluginBuild, { specifier, kind, folder, file }: Resolution): Promise<void> => {
    const { path, errors } = await bundler.resolve(specifier, { kind, resolveDir: folder });
    if (errors.length > 0 || realpathSync(path) !== file) areCurrent = false;
    else linked.push(path);
  };
  const setup = (bundler: PluginBuild): void =>
    bundler.onStart(async () => {
      await Promise.all(resolutions.map((resolution) => retrace(bundler, resolution)));
    });

  await build({
    stdin: { contents: '' },
    bundle: true,
    platform: 'node',
    conditions: [],
    preserveSymlinks: true,
    logLevel: 'silent',
    write: false,
    plugins: [{ name: 'routes', setup }],
  });
  return { linked, candidates: [...new Set(resolutions.flatMap(candidatesFor))], areCurrent };
}
