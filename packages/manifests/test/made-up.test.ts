import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fill, partsOf, read } from '../src/helm/made-up/parts.js';
import { rewriteCalls } from '../src/helm/program/rewrite-calls.js';

const rewriter = (name) => ({ f: { pipeline: 'F' }, now: { expression: 'NOW' } })[name];

test.each([
  ['{{ f 1 | g }}', '{{ list 1  | F | g }}'],
  ['{{- 1 | f -}}', '{{- 1 | list | F  -}}'],
  ['{{ g (f (h 1 | i) "|)}}") 2 }}', '{{ g (list (h 1 | i) "|)}}" | F ) 2 }}'],
  ['{{ f (f 1)}}', '{{ list (list 1 | F ) | F }}'],
  ['{{ date "2006" now.UTC }}', '{{ date "2006" (NOW).UTC }}'],
])('replaces the call in %s', (template, rewritten) => {
  expect(rewriteCalls(template, rewriter)).toBe(rewritten);
});

test.each(['f now', '{{ .f $f .now ff "f" `f }} {{ f` }}', '{{/* f }} {{ f */}}', '{{ (g).f }}', '{{ f 1'])(
  'leaves %s as it is',
  (template) => {
    expect(rewriteCalls(template, rewriter)).toBe(template);
  },
);

test('the parts of a field give back any real text, and the values in it', () => {
  const piece = fc.record({ between: fc.string({ unit: 'binary' }), value: fc.string({ minLength: 1 }) });
  const property = fc.property(fc.array(piece, { minLength: 1 }), fc.boolean(), (pieces, isBase64) => {
    const textOf = (show) => {
      const text = pieces.map(({ between, value }) => between + show(value)).join('');
      return isBase64 ? Buffer.from(text).toString('base64') : text;
    };
    const real = textOf((value) => value);
    const parts = partsOf(
      textOf((value) => 'q'.repeat(value.length)),
      real,
      isBase64,
    );
    const values = read(parts, real);
    expect(fill(parts, () => values.shift())).toBe(real);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
