import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, posix, relative, sep } from 'node:path';
import { HOME } from './layout.js';

const withSlashes = (path: string): string => path.replaceAll(sep, '/');

/** The name of the package in a folder, if that is one of Trivet's. */
function trivetPackageIn(folder: string): string | undefined {
  const file = join(folder, 'package.json');
  if (!existsSync(file)) return undefined;
  return /"name":\s*"(@trivet\/[^"]+)"/.exec(readFileSync(file, 'utf8'))?.[1];
}

/**
 * Where a file seems to lie in the image, relative to the bundle. It depends neither on where the project is nor on how
 * packages were installed. Errors skip Trivet's own frames by their paths, so those of a checkout seem installed too.
 */
export function portablePath(file: string): string {
  const path = withSlashes(file);
  const inProject = withSlashes(relative('.', file));
  const installed = /^.*(?:^|\/)(node_modules\/.*)/.exec(inProject.startsWith('../') ? path : inProject)?.[1];
  if (installed) return installed;

  const [, folder, inPackage] = /^(.*\/packages\/[^/]+)\/((?:src|dist)\/.*)/.exec(path) ?? [];
  const name = folder && trivetPackageIn(folder);
  return name ? `node_modules/${name}/${inPackage}` : inProject;
}

/** Whether a string in the code starts with a path, or a folder above it. One as short as `/tmp` may be anybody's. */
function isSpelledOut(path: string, code: string): boolean {
  const folder = dirname(path);
  if (folder === dirname(folder)) return false;
  const startsText = ['"', "'", '`', 'file://'].some((before) => code.includes(`${before}${path}`));
  return startsText || isSpelledOut(folder, code);
}

/**
 * The absolute paths by which a bundle may ask for a file. One that it makes from `import.meta` has moved with the
 * code. One that its author wrote out has not.
 */
export function pathsInImage(path: string, code: string): string[] {
  const ending = path.endsWith(sep) ? '/' : '';
  const moved = posix.join(HOME, portablePath(path), ending);
  return isSpelledOut(path, code) ? [moved, path] : [moved];
}
