import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { loadModule } from '@trivet/compiler';
import { afterAll } from 'vitest';

export const root = dirname(import.meta.dirname);

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'trivet-test-')));
process.env.TRIVET_CACHE_DIR = join(scratch, 'cache');
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** Writes files into a new folder, and returns the path of the first. */
export function project(files, folder = mkdtempSync(join(scratch, 'project-'))) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return join(folder, Object.keys(files)[0]);
}

export const load = (file) => loadModule(file, { fallback: root });
