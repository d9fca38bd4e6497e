import { expect, test } from 'vitest';
import { generateKinds } from '../src/index.js';
import { crd, fromFile, object, text } from './definitions.js';

const generate = (...manifests) => generateKinds(fromFile(manifests));
const bucket = (group, fields = {}) => crd('Bucket', group, { v1: { spec: object(fields) } });

test('the output depends on the order of neither definitions nor fields', () => {
  const forwards = generate(bucket('a.io', { x: text, y: text }), bucket('b.io'));
  const backwards = generate(bucket('b.io'), bucket('a.io', { y: text, x: text }), bucket('b.io'));
  expect([...backwards]).toEqual([...forwards]);
  expect([...forwards.keys()]).toEqual(['a.io/bucket.ts', 'b.io/bucket.ts', 'object-meta.ts', 'index.ts']);
});

test('the index keeps earlier kinds, and tells kinds of one name apart by group', () => {
  const files = generateKinds(fromFile([bucket('a.io')]), ['b.io/bucket.ts', 'b.io/queue.ts', 'index.ts']);
  expect(files.get('index.ts').split('\n').slice(1, -1)).toEqual([
    "export { bucket as aIoBucket } from './a.io/bucket.js';",
    "export { bucket as bIoBucket } from './b.io/bucket.js';",
    "export { queue } from './b.io/queue.js';",
  ]);
});

test.each([
  ['as it was written', (index) => index],
  ['after a formatter', (index) => index.replaceAll("'", '"').replace(/\{ (.*) \}/g, '{\r\n  $1,\r\n}')],
])('what an earlier index exports keeps its name, %s', (_, format) => {
  const first = generate(bucket('b.io'), crd('Queue', 'aws.io', { v1: {} }), crd('Queue', 'gone.io', { v1: {} }));
  const later = fromFile([bucket('a.io'), bucket('b.io'), crd('AwsIoQueue', 'c.io', { v1: {} })]);
  const files = generateKinds(later, ['aws.io/queue.ts', 'b.io/bucket.ts'], format(first.get('index.ts')));
  expect(files.get('index.ts').split('\n').slice(1, -1)).toEqual([
    "export { bucket as aIoBucket } from './a.io/bucket.js';",
    "export { queue as awsIoQueue } from './aws.io/queue.js';",
    "export { bucket } from './b.io/bucket.js';",
    "export { awsIoQueue as cIoAwsIoQueue } from './c.io/awsIoQueue.js';",
  ]);
});

test.each([
  ['HTTPRoute', 'httpRoute'],
  ['OCIRepository', 'ociRepository'],
  ['VPC', 'vpc'],
  ['S3Bucket', 's3Bucket'],
  ['Function', 'functionKind'],
])('%s gets the factory %s', (kind, name) => {
  expect(generate(crd(kind, 'a.io', { v1: {} })).has(`a.io/${name}.ts`)).toBe(true);
});

test.each([
  ['a group that is a path', [bucket('../../up')], 'crds.yaml:1: spec.group is not valid'],
  ['a kind that is code', [crd('A;b()', 'a.io', { v1: {} })], 'spec.names.kind is not valid'],
  ['a version that is code', [crd('A', 'a.io', { "v1'": {} })], 'spec.versions[].name is not valid'],
  ['no version', [crd('A', 'a.io', {})], 'spec.versions is missing'],
  ['an unknown scope', [crd('A', 'a.io', { v1: {} }, 'Global')], 'spec.scope is not valid'],
  ['a v1beta1 CRD', [{ ...bucket('a.io'), apiVersion: 'apiextensions.k8s.io/v1beta1' }], 'since 1.22'],
  ['two definitions of one kind', [bucket('a.io'), bucket('a.io', { x: text })], 'differently at crds.yaml:1'],
])('refuses %s', (_, manifests, message) => {
  expect(() => generate(...manifests)).toThrow(message);
});
