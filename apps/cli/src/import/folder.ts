import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { type GeneratedFiles, isGenerated } from '@trivet/codegen';
import { CliError } from '../frame/errors.js';

const isOurs = (file: string): boolean => statSync(file).isFile() && isGenerated(readFileSync(file, 'utf8'));

/** The modules of kinds that earlier imports wrote. */
export function earlierModules(out: string): string[] {
  if (!existsSync(out)) return [];
  if (!statSync(out).isDirectory()) throw new CliError('usage', `${out} is a file.`, 'Give a folder with --out.');
  return readdirSync(out, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .flatMap(({ name: group }) => readdirSync(join(out, group)).map((file) => `${group}/${file}`))
    .filter((path) => path.endsWith('.ts') && isOurs(join(out, path)));
}

/** The text of the index that an earlier import wrote. */
export function earlierIndex(out: string): string | undefined {
  const file = join(out, 'index.ts');
  return existsSync(file) && isOurs(file) ? readFileSync(file, 'utf8') : undefined;
}

/** Writes all of the files, or none if one would replace somebody's own. */
export function writeModules(out: string, files: GeneratedFiles): void {
  const foreign = [...files.keys()].map((path) => join(out, path)).find((file) => existsSync(file) && !isOurs(file));
  if (foreign) {
    const fix = 'Move it, or give --out a folder of its own.';
    throw new CliError('file-exists', `${foreign} exists, and "trivet import" did not write it.`, fix);
  }
  for (const [path, text] of files) {
    mkdirSync(dirname(join(out, path)), { recursive: true });
    writeFileSync(join(out, path), text);
  }
}
