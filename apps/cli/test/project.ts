import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';

export const root = join(import.meta.dirname, '../../..');

export function emptyFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'trivet-project-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** A folder with these files, in which Trivet's packages and the tools are installed as links. */
export function project(files: Record<string, string> = {}): string {
  const folder = emptyFolder();
  const links = [
    ...readdirSync(join(root, 'packages')).map((name) => [`@trivet/${name}`, `packages/${name}`]),
    ...['zod', 'vitest'].map((name) => [name, `node_modules/${name}`]),
  ];
  mkdirSync(join(folder, 'node_modules/@trivet'), { recursive: true });
  for (const [name, target] of links) symlinkSync(join(root, target), join(folder, 'node_modules', name));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** The compiler's errors for every file in the folder, under the strictest common settings. */
export function typeErrors(folder: string): string {
  const strictness = { strict: true, noUnusedLocals: true, noUncheckedIndexedAccess: true, verbatimModuleSyntax: true };
  const compilerOptions = { ...strictness, module: 'nodenext', target: 'es2023', noEmit: true, skipLibCheck: true };
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify({ compilerOptions }));
  const { stdout, status } = spawnSync(join(root, 'node_modules/.bin/tsc'), { cwd: folder, encoding: 'utf8' });
  return status === 0 ? '' : stdout || `tsc ended with ${status}`;
}
