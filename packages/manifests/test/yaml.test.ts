import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { parseManifests, parseValues, parseYaml, readYamlFile, toYaml, toYamlDocuments } from '../src/index.js';
import { dumpYaml } from '../src/yaml/write-scalar.js';

const object = (name) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data: { a: 'é\nb\n' } });
const clean = toYamlDocuments([object('one'), object('two')]);
const utf16 = Buffer.from(`\uFEFF${clean}`, 'utf16le');

describe('files as people save them', () => {
  test.each(
    Object.entries({
      CRLF: clean.replaceAll('\n', '\r\n'),
      'a byte order mark': Buffer.from(`\uFEFF${clean}`),
      'a byte order mark on each document': `\uFEFF${clean.replace('---\n', '---\n\uFEFF')}`,
      'UTF-16': utf16,
      'big-endian UTF-16': Buffer.from(utf16).swap16(),
      'no final newline': clean.trimEnd(),
      'empty documents': `---\n# note\n---\n\n--- # first\n${clean}...\n---\n`,
      'a stream of JSON': `${JSON.stringify(object('one'), null, '\t')}${JSON.stringify(object('two'))}`,
      'a List': toYaml({ apiVersion: 'v1', kind: 'List', items: [object('one'), object('two')] }),
      'a typed list': JSON.stringify({
        apiVersion: 'v1',
        kind: 'ConfigMapList',
        items: ['one', 'two'].map((name) => ({ ...object(name), apiVersion: undefined, kind: undefined })),
      }),
    }),
  )('%s', (_, input) => {
    expect(parseManifests(input).map(({ manifest }) => manifest)).toEqual([object('one'), object('two')]);
  });
});

test('objects know their line, also inside a List', () => {
  const text =
    '# note\napiVersion: v1\nkind: A\n---\napiVersion: v1\nkind: List\nitems:\n- {apiVersion: v1, kind: B}\n';
  expect(parseManifests(text).map(({ line }) => line)).toEqual([2, 8]);
});

test('values are one map, or nothing', () => {
  expect(parseValues('# nothing\n')).toEqual({});
  expect(parseValues('---\nmode: 0644\n---\n')).toEqual({ mode: 420 });
  expect(() => parseValues('a: 1\n---\nb: 2', 'v.yaml')).toThrow('v.yaml:3: a second document');
  expect(() => parseValues('\n- a', 'v.yaml')).toThrow('v.yaml:2: values must be a map');
});

test('`__proto__` is an ordinary key, and an alias is a copy', () => {
  const values = parseValues('__proto__: {x: 1}\na: &a {b: 1}\nc: *a');
  expect(Object.keys(values)).toEqual(['__proto__', 'a', 'c']);
  expect(values.c).not.toBe(values.a);
});

const levels = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');

test.each([
  ['bad indentation', 'a: 1\n---\nb:\n  c: 1\n d: 2', 'f:5: bad indentation'],
  ['a tab', 'a:\n\tb: 1', 'f:2: tab'],
  ['an open quote', 'a: 1\nb: "x\nc: 1\nd: 2\n', 'f:2: a bracket or quote is still open'],
  ['an open quote in a long file', `a: "x\n${levels(50_000, (i) => `key${i}: value`)}`, 'f:1: a bracket or quote'],
  ['an open bracket after one that is closed under its key', 'a: [\n]\nb: 1\nc: [1\n', 'f:4: a bracket or quote'],
  ['an open bracket', 'a: [1\n', 'f:1: a bracket or quote is still open'],
  ['a template', 'a: 1\nb: {{ .Values.b }}', 'f:2: a key must be text'],
  ['infinity', 'a: 1\nb: .inf', 'f:2: JSON has no infinity'],
  ['an integer that would be rounded', 'a: 9007199254740993', 'f:1: this integer has more digits'],
  ['an anchor of another document', 'a: &a 1\n---\nb: *a', 'f:3: no anchor'],
  ['an alias of itself', 'a: &a [*a]', 'f:1: the alias is inside its own anchor'],
  ['Latin-1', Buffer.from('a: 1\nb: é', 'latin1'), 'f:2: this is not valid UTF-8'],
  ['UTF-16 with no mark', Buffer.from('a: 1', 'utf16le'), 'f:1: this is binary data'],
  ['too many bytes', new Uint8Array(33 * 2 ** 20), 'f: the file is larger than 32 MiB'],
  ['deep nesting', '['.repeat(100_000), 'f:1: nesting exceeded'],
  ['deep nesting by aliases', `a0: &a0 1\n${levels(300, (i) => `a${i + 1}: &a${i + 1} [*a${i}]`)}`, 'too deeply'],
  ['doubling aliases', `a0: &a0 x\n${levels(60, (i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]`)}`, 'aliases expand'],
  ['many aliases of long text', `a: &a ${'x'.repeat(1e5)}\nb:\n${levels(1000, () => '- *a')}`, 'aliases expand'],
])('refuses %s', (_, input, message) => {
  expect(() => parseYaml(input, 'f')).toThrow(message);
});

test('refuses what is no Kubernetes object, and a missing file', () => {
  expect(() => parseManifests('\nkind: A', 'f')).toThrow('f:2: the A has no `apiVersion`');
  expect(() => parseManifests('text', 'f')).toThrow('f:1: this is not a Kubernetes object');
  expect(() => readYamlFile('absent.yaml')).toThrow('absent.yaml: there is no such file');
});

test('writes long lines whole, shared objects twice, and nothing for undefined', () => {
  const long = `\${${'a.b == c && '.repeat(40)}d}`;
  const shared = { a: 1 };
  expect(toYaml({ long, x: shared, y: undefined, z: shared })).toBe(`long: ${long}\nx:\n  a: 1\nz:\n  a: 1\n`);
  expect(() => toYaml({ replicas: Number.NaN })).toThrow('"replicas" is NaN');
});

test.each([
  ['```yaml\na: 1\n```', 'Markdown fence'],
  ['a:\xa01\nb: 2', 'no-break space'],
  ['// note\n{"a": 1}', 'comments with #'],
])('names the cause in pasted text: %j', (input, fix) => {
  expect(() => parseYaml(input)).toThrow(expect.objectContaining({ fix: expect.stringContaining(fix) }));
});

test('puts text with double quotes in single ones, unless it needs an escape', () => {
  expect(toYaml(['${a == "x" ? 3 : 1}', '"\t'])).toBe(`- '\${a == "x" ? 3 : 1}'\n- "\\"\\t"\n`);
});

test('lays out any value as js-yaml does', () => {
  const piece = fc.constantFrom(
    ...'a y N 0 1e3 $ { } - ? : # , " \' \\ é ~ null --- << \t \n \n\n'.split(' '),
    ' ',
    '',
  );
  const text = fc.oneof(
    fc.string(),
    fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join('')),
  );
  // js-yaml starts a list or a map on the line of an explicit key's colon. Either way is read the same.
  const key = text.filter((each) => !each.includes('\n'));
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.oneof(fc.integer(), fc.double({ noNaN: true, noDefaultInfinity: true }), fc.boolean(), fc.constant(null)),
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(key, tie('value'), { maxKeys: 3 }),
    ),
  }));
  for (const each of JSON.parse(JSON.stringify(fc.sample(value, { seed: 1, numRuns: 3000 }))))
    expect(toYaml(each)).toBe(dumpYaml(each));
});

test('writes dates, holes and minus zero as JSON does', () => {
  expect(toYaml({ at: new Date(0), list: [undefined, -0] })).toBe(
    'at: "1970-01-01T00:00:00.000Z"\nlist:\n  - null\n  - 0\n',
  );
});

test('a value that holds itself is refused', () => {
  const value = { items: [] };
  value.items.push(value);
  expect(() => toYaml(value)).toThrow(/holds itself/);
});
