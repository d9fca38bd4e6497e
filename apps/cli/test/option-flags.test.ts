import { TrivetError } from '@trivet/core';
import { expect, test } from 'vitest';
import { describeError } from '../src/frame/errors.js';
import { withFlags } from '../src/frame/option-flags.js';

test.each([
  ['createNamespace: true', '--create-namespace'],
  ['wait: false', '--no-wait'],
  ['context', '--context'],
  ["via: 'kro'", '--via kro'],
  ["foreign: 'skip'", '--skip-foreign'],
  ['timeoutMs', '--timeout'],
])('the option %s is shown as %s', (option, flag) => {
  expect(withFlags(`Use \`${option}\`.`, [option])).toBe(`Use ${flag}.`);
});

test('an error shows flags only for the options that it lists', () => {
  const fix = 'Set `replaceable: true`, and use `replace: true`.';
  const error = new TrivetError('immutable', 'It has changed.', { fix, options: ['replace: true'], source: undefined });
  expect(describeError(error, false)).toContain('Set `replaceable: true`, and use --replace.');
});
