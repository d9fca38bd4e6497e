import { describe, expect, test } from 'vitest';
import { commands } from '../src/commands.js';
import { describeError } from '../src/frame/errors.js';
import { flag } from '../src/frame/flag.js';
import { parse } from '../src/frame/parse.js';
import { instanceFlags, manifestOutputFlag, timeoutFlag } from '../src/frame/shared-flags.js';
import { trivet } from './trivet.js';

const rows = Object.values(commands).flat();

describe('flags', () => {
  const flags = { ...instanceFlags, ...timeoutFlag, ...manifestOutputFlag, noWait: flag.boolean('') };
  const read = (line) => parse('try', { args: ['FILE', '[MORE]'], flags }, line.split(' '));

  test.each([
    ['a.ts', { timeout: 300_000, output: 'yaml', noWait: false, set: [], name: undefined }],
    ['-n prod a.ts -ojson --no-wait', { namespace: 'prod', output: 'json', noWait: true }],
    ['a.ts -n=prod --no-wait=false --timeout=1m30s', { namespace: 'prod', noWait: false, timeout: 90_000 }],
    ['a.ts -f x -f - --set a=1 --set=b=2', { values: ['x', '-'], set: ['a=1', 'b=2'] }],
  ])('%s', (line, expected) => {
    expect(read(line)).toMatchObject({ args: ['a.ts', undefined], flags: expected });
  });

  test.each([
    ['--no-wait', 'FILE is missing.'],
    ['a b c', 'Unexpected argument "c".'],
    ['a --name', '--name needs a value'],
    ['a --name --no-wait', '--name needs a value'],
    ['a --namespace=', '--namespace takes a value that is not empty'],
    ['a --timeout 30', '--timeout takes a duration such as 30s'],
    ['a -o xml', '--output takes one of yaml, json, not "xml".'],
    ['a --constructor', 'Unknown flag --constructor.'],
  ])('%s is refused', (line, message) => {
    expect(() => read(line)).toThrow(message);
  });
});

test.each(rows)('the examples of %s use flags that it has', async (name, _, load) => {
  const { default: command } = await load();
  const lines = command.examples.flatMap(([, line]) => line.match(`trivet ${name}\\b([^|>)&]*)`)?.[1] ?? []);
  expect(lines).not.toEqual([]);
  for (const line of lines) expect(parse(name, command, line.match(/(?:'[^']*'|"[^"]*"|\S)+/g) ?? [])).toBeDefined();
});

test('the help lists every command, and each has its own', async () => {
  const [all, one] = await Promise.all([trivet(['--help']), trivet(['help', 'cluster', 'up'])]);
  for (const [name, summary] of rows) expect(all.stdout).toContain(`${name.padEnd(20)}${summary}`);
  expect(one).toMatchObject({ code: 0, stdout: expect.stringMatching(/Usage: trivet cluster up.*Examples.*--dir/s) });
});

test.each([
  ['clutser', 'Did you mean "cluster"?'],
  ['cluster dwn', 'Did you mean "cluster down"?'],
  ['cluster up --dri x', 'Did you mean "--dir"?'],
])('trivet %s gets one message and no stack', async (line, hint) => {
  const { code, stdout, stderr } = await trivet(line.split(' '));
  expect({ code, stdout, lines: stderr.trimEnd().split('\n').length }).toEqual({ code: 1, stdout: '', lines: 2 });
  expect(stderr).toContain(hint);
});

test('--debug shows stacks, but not what a cause says', () => {
  const error = new Error('masked', { cause: new TypeError('hunter2') });
  expect(describeError(error, false)).not.toContain('frame.test.ts');
  expect(describeError(error, true)).toMatch(/masked.*frame\.test\.ts.*caused by TypeError/s);
  expect(describeError(error, true)).not.toContain('hunter2');
});
