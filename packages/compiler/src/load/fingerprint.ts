// The state of everything that decides what a file compiles to.
import { createHash } from 'node:crypto';
import { type BigIntStats, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, isAbsolute, join, resolve } from 'node:path';

export const digest = (content: string | Buffer): string =>
  createHash('sha256').update(content).digest('hex').slice(0, 32);

const TYPESCRIPT_SETTINGS = ['tsconfig.json', 'jsconfig.json'];
const MODULES = /\.(?:[cm]?[jt]sx?|json)$|^node_modules$/;

/** What is looked at to tell whether a bundle is still right. */
export interface Watched {
  /** Files, which need not exist. Links are followed at each look. */
  readonly files: readonly string[];
  /** Folders in which a new module could take the place of an imported one. */
  readonly folders: readonly string[];
}

function statsOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true, throwIfNoEntry: false });
  } catch {
    // Such as a path that leads through a file.
    return undefined;
  }
}

/** A folder, and all that lie above it. */
function foldersFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersFrom(parent)];
}

/** Where an import from `folder` looks for packages. */
export function packageFoldersFrom(folder: string): string[] {
  return foldersFrom(folder).map((each) => join(each, 'node_modules'));
}

/** The files that `extends: name` may mean in a tsconfig. */
function meaningsOf(name: string, config: string): string[] {
  const isPath = name.startsWith('.') || isAbsolute(name);
  const roots = isPath ? [dirname(config)] : packageFoldersFrom(dirname(config));
  const paths = roots.map((root) => resolve(root, name));
  const meanings = paths.flatMap((path) => [path, `${path}.json`, join(path, 'tsconfig.json')]);
  try {
    // A package may also name the file in its `exports`.
    return [...meanings, createRequire(config).resolve(name)];
  } catch {
    return meanings;
  }
}

/** These tsconfigs, and all that they extend. The text is only searched, since a file too many does no harm. */
function withExtended(configs: readonly string[]): string[] {
  const all = new Set(configs);
  for (const config of all) {
    if (!statsOf(config)?.isFile()) continue;
    for (const [, value = ''] of readFileSync(config, 'utf8').matchAll(/"extends"\s*:\s*("[^"]*"|\[[^\]]*\])/g)) {
      for (const [, name = ''] of value.matchAll(/"([^"]+)"/g)) {
        for (const meaning of meaningsOf(name, config)) all.add(meaning);
      }
    }
  }
  return [...all];
}

/** The inputs of a bundle, what lies beside them, the configuration above them, and any `others`. */
export function watchedFor(inputs: readonly string[], others: readonly string[]): Watched {
  const folders = [...new Set(inputs.map(dirname))];
  const above = [...new Set(folders.flatMap(foldersFrom))];
  const packages = above.map((folder) => join(folder, 'package.json'));
  const configs = above.flatMap((folder) => TYPESCRIPT_SETTINGS.map((name) => join(folder, name)));
  return { files: [...new Set([...inputs, ...others, ...packages, ...withExtended(configs)])], folders };
}

/** What changes whenever the file does. A change time cannot be set back, unlike a modification time. */
function fileStamp(path: string): string {
  const stats = statsOf(path);
  return stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.ctimeNs}` : '';
}

export function fingerprint({ files, folders }: Watched): string {
  const beside = folders.map((folder) => readdirSync(folder).filter((name) => MODULES.test(name)));
  return digest(JSON.stringify([beside, files.map(fileStamp)]));
}

export function isUnchangedSince({ files }: Watched, time: number): boolean {
  return files.map(statsOf).every((stats) => !stats?.isFile() || stats.ctimeMs < time);
}
