import { execFile } from 'node:child_process';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { published, root } from '../scripts/published.mjs';

/** The environment of a user's shell: nothing that the npm and pnpm around this test run have added. */
const shell = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) =>
      !/^(npm_(package|lifecycle|command|config_(call|package|yes|user_agent|local_prefix))|NODE_PATH|VITEST)/.test(
        name,
      ),
  ),
);

/** Runs a program and gives its output. A failure carries all that it printed. */
export function run(cwd: string, [program, ...args]: string[], env = {}): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { cwd, env: { ...shell, ...env }, maxBuffer: 2 ** 26 }, (error, stdout) =>
      error ? reject(new Error(`${error.message}\n${stdout}`)) : resolve(stdout),
    );
  });
}

/** A folder outside the checkout, until the test file ends. */
export function scratchFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'trivet-packages-')));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Packs the built packages as a release does, and gives each one's tarball by the name of its folder. */
export async function pack(into: string): Promise<Record<string, string>> {
  await run(root, [process.execPath, 'scripts/pack.mjs', into]);
  return Object.fromEntries(
    published.map(({ name, manifest }) => [name, join(into, `trivet-${name}-${manifest.version}.tgz`)]),
  );
}
