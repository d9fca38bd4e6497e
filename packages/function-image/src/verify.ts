import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { TrivetError } from '@trivet/core';
import type { Description } from './program/describe.js';
import { inScratchFolder } from './scratch.js';

const PERMISSION = process.allowedNodeEnvironmentFlags.has('--permission')
  ? '--permission'
  : '--experimental-permission';

function notSelfContained(why: string): TrivetError {
  const fix =
    'It can read no file and run no program there. Import the data as a module, or use manifests or helmChart.';
  return new TrivetError('not-self-contained', `The function would not work in its image: ${why}`, {
    fix,
    source: undefined,
  });
}

async function describeConfined(code: string, folder: string, signal?: AbortSignal): Promise<Description[]> {
  const file = join(folder, 'function.mjs');
  writeFileSync(file, code);
  const args = [PERMISSION, `--allow-fs-read=${folder}/`, '--no-warnings', '--enable-source-maps', file, '--describe'];
  try {
    const { stdout } = await promisify(execFile)(process.execPath, args, {
      cwd: folder,
      env: {},
      maxBuffer: 2 ** 28,
      signal,
    });
    // A body may have printed lines of its own before.
    return JSON.parse(stdout.trimEnd().split('\n').at(-1) ?? '');
  } catch (error) {
    signal?.throwIfAborted();
    const { stderr = '' } = error as { stderr?: string };
    throw notSelfContained(/^\w*Error\b.*/m.exec(stderr)?.[0] ?? stderr);
  }
}

/** Runs a bundle as its image would, with no other file and no other program, and compares it with its sources. */
export async function verify(code: string, expected: readonly Description[], signal?: AbortSignal): Promise<void> {
  const actual = await inScratchFolder((folder) => describeConfined(code, folder, signal));
  for (const [index, found] of actual.entries()) {
    const wanted = expected[index] ?? {};
    if ('error' in found && 'error' in wanted) continue;
    if ('error' in found) throw notSelfContained(found.error.split('\n')[0] ?? '');
    if (JSON.stringify(found) !== JSON.stringify(wanted))
      throw notSelfContained('it declares other things there than here.');
  }
}
