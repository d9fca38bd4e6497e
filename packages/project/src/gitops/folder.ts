import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, posix, relative, resolve, sep } from 'node:path';
import { TrivetError } from '@trivet/core';
import { PRUNE } from './flux.js';
import { isRenderedAs, withHeaders } from './header.js';
import { isListing, listingsFor } from './listings.js';
import type { RenderedFiles } from './render-files.js';

/** A file that is, or would be, written or removed. Its path is relative to the folder. */
export interface FileChange {
  readonly path: string;
  readonly change: 'created' | 'updated' | 'removed';
}

const NEVER_RENDERED = ['.git', 'node_modules'];

const refusal = (code: string, problem: string, fix: string): TrivetError =>
  new TrivetError(code, problem, { fix, source: undefined });

/** Follows no link, so that nothing outside the folder is ever touched. */
function yamlFilesIn(folder: string, below = ''): string[] {
  return readdirSync(join(folder, below), { withFileTypes: true }).flatMap((entry) => {
    const path = posix.join(below, entry.name);
    if (entry.isDirectory()) return NEVER_RENDERED.includes(entry.name) ? [] : yamlFilesIn(folder, path);
    return entry.isFile() && path.endsWith('.yaml') ? path : [];
  });
}

/** What was rendered earlier, by path. An editor or a Git checkout may have changed how lines end, or added a mark. */
function readRendered(folder: string): Map<string, string> {
  const stats = statSync(folder, { throwIfNoEntry: false });
  if (!stats) return new Map();
  if (!stats.isDirectory()) throw refusal('file-exists', `${folder} is not a folder.`, 'Choose another.');
  const files = yamlFilesIn(folder).map((path): [string, string] => {
    const text = readFileSync(join(folder, path), 'utf8');
    return [path, text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n')];
  });
  return new Map(files.filter(([path, text]) => isRenderedAs(path, text)));
}

/** Somebody else's file or link at the place of a new file, or of a folder above it. */
function obstacleTo(folder: string, path: string): string | undefined {
  const steps = path.split('/');
  const places = steps.map((_, index) => join(folder, ...steps.slice(0, index + 1)));
  return places.find((place, index) => {
    const stats = lstatSync(place, { throwIfNoEntry: false });
    const isLast = index === steps.length - 1;
    // A run that was killed may have left an empty file.
    return stats && !(isLast ? stats.isFile() && stats.size === 0 : stats.isDirectory());
  });
}

function refuseObstacles(folder: string, created: readonly string[]): void {
  const obstacles = [...new Set(created.flatMap((path) => obstacleTo(folder, path) ?? []))];
  if (obstacles.length === 0) return;
  const problem = `These are in the way, and were not rendered by Trivet, or have lost their first line: ${obstacles.join(', ')}`;
  throw refusal('file-exists', problem, 'Move or remove them, or choose another folder.');
}

/** Flux prunes an object that leaves one Kustomization, perhaps before the next has taken it over. */
function refuseMoves(
  folder: string,
  earlier: ReadonlyMap<string, string>,
  changes: readonly FileChange[],
  { hasClusterFolders }: RenderedFiles,
): void {
  const objectAt = (path: string): string => `${hasClusterFolders ? path.split('/')[0] : ''} ${posix.basename(path)}`;
  const staged = changes.filter(({ path }) => /(^|\/)stage-\d+\/[^/]+_[^/]+$/.test(path));
  const arriving = new Set(staged.filter(({ change }) => change === 'created').map(({ path }) => objectAt(path)));
  const moved = staged.filter(({ path, change }) => change === 'removed' && arriving.has(objectAt(path)));
  const atRisk = moved.filter(({ path }) => !earlier.get(path)?.includes(`${PRUNE}: disabled`));
  if (atRisk.length === 0) return;
  const list = atRisk.map(({ path }) => `\n  ${join(folder, path)}`).join('');
  const fix =
    'Give them keep: true without the other change, let Flux apply that, and then make the change. ' +
    'Or remove these files first, if the objects may be deleted and made anew, and lose what they hold.';
  throw refusal(
    'would-recreate',
    `These objects would move to another Kustomization, and Flux would delete them:${list}`,
    fix,
  );
}

function removeWithEmptyFolders(folder: string, path: string): void {
  rmSync(join(folder, path));
  for (let above = posix.dirname(path); above !== '.'; above = posix.dirname(above)) {
    if (readdirSync(join(folder, above)).length > 0) return;
    rmdirSync(join(folder, above));
  }
}

/**
 * Brings a folder up to date, and says what that took. It changes and removes only files that it wrote earlier, and after a
 * selection only those of the selected instances. With `check` it writes nothing.
 *
 * @example
 * ```ts
 * import { type Project, renderFiles, writeFolder } from '@trivet/project';
 *
 * export const isStale = async (project: Project) =>
 *   writeFolder('deploy', await renderFiles(project), { check: true }).length > 0;
 * ```
 */
export function writeFolder(folder: string, rendered: RenderedFiles, { check = false } = {}): FileChange[] {
  const { files, scope, hasClusterFolders } = rendered;
  const earlier = readRendered(folder);
  const isOthers = (path: string): boolean => scope !== undefined && !scope.some((own) => path.startsWith(own));
  const kept = [...earlier.keys()].filter((path) => isOthers(path) && !isListing(path));
  const wanted = withHeaders(files, listingsFor([...files.keys(), ...kept], hasClusterFolders));

  const changes: FileChange[] = [];
  for (const [path, text] of wanted) {
    if (earlier.get(path) !== text) changes.push({ path, change: earlier.has(path) ? 'updated' : 'created' });
  }
  const staying = new Set([...wanted.keys(), ...kept]);
  for (const path of earlier.keys()) if (!staying.has(path)) changes.push({ path, change: 'removed' });
  if (check) return changes;

  const created = changes.filter(({ change }) => change === 'created').map(({ path }) => path);
  refuseObstacles(folder, created);
  refuseMoves(folder, earlier, changes, rendered);
  for (const { path } of changes) {
    const text = wanted.get(path);
    if (text === undefined) {
      removeWithEmptyFolders(folder, path);
      continue;
    }
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  return changes;
}

/**
 * A folder's path within its Git repository, for `fluxPath`. A folder that is in none is taken for the root of one.
 *
 * @example
 * ```ts
 * import { pathInRepository, type Project, renderFiles } from '@trivet/project';
 *
 * export const forFlux = (project: Project) => renderFiles(project, { for: 'flux', fluxPath: pathInRepository('deploy') });
 * ```
 */
export function pathInRepository(folder: string): string {
  for (let root = resolve(folder); root !== dirname(root); root = dirname(root)) {
    if (existsSync(join(root, '.git'))) return relative(root, folder).replaceAll(sep, '/') || '.';
  }
  return '.';
}
