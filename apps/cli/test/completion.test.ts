import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commands } from '../src/commands.js';
import { candidatesFor } from '../src/completion/candidates.js';
import { trivet } from './trivet.js';

test.each([
  ['trivet de', ['deploy', 'delete']],
  ['trivet cr', ['crossplane']],
  ['trivet kro ', ['emit', 'install']],
  ['trivet help cluster d', ['down']],
  ['trivet deploy app.ts --at', ['--atomic']],
  ['trivet  kro  emit --deb', ['--debug']],
  ['trivet deploy --via ', ['direct', 'kro', 'crossplane']],
  ['trivet diff -o m', ['markdown']],
  ['trivet render --for=f', ['--for=flux']],
  ['trivet completion ', ['bash', 'zsh', 'fish']],
  // The shell completes a file's name for these.
  ['trivet deploy ', []],
  ['trivet deploy -f ', []],
  ['trivet render --out ', []],
  ['trivet nothing --', []],
])('"%s" may go on with %j', async (line, words) => {
  expect((await candidatesFor(Object.values(commands).flat(), line)).map(([word]) => word)).toEqual(words);
});

test('the script works in bash', () => {
  const program = `
    trivet() { "$NODE" "$BIN" "$@"; }
    eval "$(trivet completion bash)"
    for COMP_LINE in 'trivet ro app.ts' 'trivet diff --output=y'; do
      COMP_POINT=\${#COMP_LINE}
      [[ $COMP_LINE = *app.ts ]] && COMP_POINT=9
      _trivet trivet
      echo "\${COMPREPLY[*]}"
    done`;
  const env = { PATH: process.env.PATH, NODE: process.execPath, BIN: join(import.meta.dirname, '../bin.js') };
  expect(execFileSync('bash', ['--norc', '-c', program], { env, encoding: 'utf8' })).toBe('rollback\nyaml\n');
});

test('another shell is refused', async () => {
  expect(await trivet(['completion', 'tcsh'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('bash, zsh or fish'),
  });
});
