import { statSync } from 'node:fs';
import { globSync } from 'tinyglobby';

/** The files in a folder, as sorted paths relative to it. */
export const filesIn = (folder: string): string[] =>
  globSync('**', { cwd: folder, dot: true, ignore: ['**/node_modules', '**/.git'] }).sort();

/** Text that changes whenever one of these files does. */
export function stampOfFiles(files: readonly string[]): string {
  const stamps = files.map((file) => {
    const stats = statSync(file, { throwIfNoEntry: false });
    return [file, stats?.size, stats?.ctimeMs];
  });
  return JSON.stringify(stamps);
}
