import { execFileSync } from 'node:child_process';
import { devNull } from 'node:os';
import { findTool } from '@trivet/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseManifests, toYaml, toYamlDocuments } from '../src/index.js';

const kubectl = await findTool('kubectl');
const sampling = { seed: 7, numRuns: Number(process.env.TRIVET_RUNS ?? 1500) };
const head = { apiVersion: 'example.com/v1', kind: 'Sample', metadata: { name: 'sample' } };

function readByKubectl(input) {
  const args = ['annotate', '--local', '--kubeconfig', devNull, '-f', '-', 'none-', '-o', 'json'];
  const output = execFileSync(kubectl, args, { input, encoding: 'utf8', maxBuffer: 2 ** 30 });
  return output.split(/^(?=\{)/m).map((text) => JSON.parse(text).v);
}
const readByTrivet = (input) => parseManifests(input).map(({ manifest }) => manifest.v);
const pieces = (list, maxLength) => fc.string({ unit: fc.constantFrom(...list), minLength: 1, maxLength });

const numeric = pieces([...'0011789__..-+eExXoObBaF:', '0x', '0b', '0o'], 6);
const word = fc.mixedCase(fc.constantFrom('y', 'n', 'yes', 'no', 'on', 'off', 'true', 'false'));
const awkward = pieces(
  [...' \n\n\t\r#:-?"\'\\|>&*!%@`,[]{}=~a\0\x7f\x85\xa0\u2028\u2029\ufeff\uffff😀', '---', '...', '<<', 'null', '.inf'],
  6,
);

test('unquoted text means what it means to kubectl, as a value and as a key', () => {
  const texts = fc.sample(fc.oneof(numeric, numeric, word), sampling).filter((text) => !/^-$|:$/.test(text));
  const input = texts.map((text) => `${toYaml(head)}v:\n  - ${text}\n  - ${text}: key\n`).join('---\n');
  expect(readByTrivet(input)).toEqual(readByKubectl(input));
});

test('structure means what it means to kubectl', () => {
  const input = [
    '[0644, 0o644, 1e3, 08, 1_000, 0b11, 2024-01-01, 2024-01-01T00:00:00Z, 1:30, 1e400, 99999999999999999999, ~]',
    '{a: 1, a: 2}',
    '{a: 1, <<: {a: 2, b: 3}, b: 4, "<<": 5}',
    '{x: &x {a: 1}, z: &z {a: 2, b: 2}, m: {<<: [*x, *z]}}',
    '{123456789.5: a, 1e7: b, 0.00001: c, .inf: d, on: e}',
    '[!!str 1, !!int "2", !!float 3, !!binary aGk=, !other 4, ! 5, !!null ""]',
    '\n  args: [\n    "a",\n  "b"\n  ]\n  more: {\na: 1\n}',
    '\n  - - text: "one\ntwo\n\n  three"',
    '>\n  folded\n  text\n\n   kept\n',
    '|+\n  kept\n\n',
    '"a\u2028b"',
    '|\n  no final newline',
  ]
    .map((text) => `${toYaml(head)}v: ${text}`)
    .join('\n---\n');
  expect(readByTrivet(input)).toEqual(readByKubectl(input));
});

test('what is written is read back unchanged, by kubectl and by Trivet', () => {
  const text = fc.oneof(numeric, word, awkward, awkward, fc.string({ unit: 'binary' }), fc.constant('k'.repeat(1100)));
  const number = fc.oneof(fc.maxSafeInteger(), fc.double({ min: -1e15, max: 1e15, noNaN: true }), fc.constant(1e21));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.oneof(number, fc.boolean(), fc.constant(null)),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(text, tie('value'), { maxKeys: 3 }),
    ),
  }));
  const values = JSON.parse(JSON.stringify(fc.sample(value, sampling)));
  const written = toYamlDocuments(values.map((v) => ({ ...head, v })));
  expect(readByKubectl(written)).toEqual(values);
  expect(readByTrivet(written)).toEqual(values);
});
