import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { toYaml, toYamlDocuments } from '@trivet/manifests';
import { createLayer, extendImage, imageIndex, RegistryClient } from '@trivet/oci';
import { expect, test } from 'vitest';
import { crd, object, text, xrd } from '../../../packages/codegen/test/definitions.js';
import {
  folderOf,
  makeImage,
  makeIndex,
  noLogins,
  startFront,
  startRegistry,
} from '../../../packages/oci/test/registry.js';
import { trivet } from './trivet.js';

const registry = await startRegistry();

const meta = (kind) => ({ apiVersion: 'meta.pkg.crossplane.io/v1', kind, metadata: { name: 'any' } });
const bucket = (group) =>
  crd('Bucket', group, { v1: { spec: object({ group: { ...text, description: 'a\n---\nb' } }) } });
const definitions = [
  bucket('s3.aws.example.com'),
  bucket('storage.gcp.example.com'),
  crd('Queue', 'sqs.aws.example.com', { v1: {} }),
];
const stream = toYamlDocuments([meta('Provider'), ...definitions]);

/** Pushes a package with a marked layer for each stream, on a runtime that has a package.yaml of its own. */
async function makePackage(name, ...streams) {
  const client = new RegistryClient({ env: noLogins });
  const marked = streams.map((each) => createLayer({ 'package.yaml': each }, { 'io.crossplane.xpkg': 'base' }));
  const layers = await Promise.all([...marked, createLayer({ 'package.yaml': 'not: this' })]);
  const bases = await client.pullImages(runtime, (platforms) => platforms);
  await client.push(imageIndex(bases.map((base) => extendImage(base, { layers }))), `${registry}/${name}`);
  return `${registry}/${name}`;
}

const runtime = await makeIndex(`${registry}/runtime:v1`, ['linux/arm64', 'linux/amd64']);
const provider = await makePackage('provider:v1', stream);

const importInto = (cwd, reference, ...flags) =>
  trivet(['import', `oci://${reference}`, ...flags], { cwd, env: noLogins });
const exportsIn = (cwd) => readFileSync(join(cwd, 'generated/index.ts'), 'utf8').match(/\w+(?= \})/g);

function filesIn(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.ts'));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), 'utf8')]));
}

test("a provider's package gives what its CRDs give as a file", async () => {
  const cwd = folderOf({ 'crds.yaml': stream });
  expect(await importInto(cwd, provider)).toMatchObject({ code: 0, stderr: expect.stringContaining('3 kinds') });
  await trivet(['import', 'crds.yaml', '--out', 'from-file'], { cwd });
  expect(filesIn(join(cwd, 'generated'))).toEqual(filesIn(join(cwd, 'from-file')));
});

test('importing another group keeps the names of the first', async () => {
  const cwd = folderOf();
  await importInto(cwd, provider, '--group', 'storage.gcp.example.com');
  expect(exportsIn(cwd)).toEqual(['bucket']);
  await importInto(cwd, provider, '--group', 's3.aws.example.com', '--group', 'sqs.aws.example.com');
  expect(exportsIn(cwd)).toEqual(['s3AwsExampleComBucket', 'queue', 'bucket']);
  await importInto(cwd, provider);
  expect(exportsIn(cwd)).toEqual(['s3AwsExampleComBucket', 'queue', 'bucket']);
});

test('a configuration with no marked layer is read from its topmost package.yaml, however that is laid out', async () => {
  const documents = [toYaml(meta('Configuration')), JSON.stringify(xrd('v2', 'Cache')), toYaml(bucket('a.io'))];
  const layers = [
    { 'package.yaml': stream },
    { 'package.yaml': `\uFEFF${documents.join('\n--- # next\n')}---`.replaceAll('\n', '\r\n') },
    { 'docs/package.yaml': 'not: this' },
  ];
  const configuration = await makeImage(`${registry}/configuration:v1`, layers, 'linux/arm64');
  const cwd = folderOf();
  await importInto(cwd, configuration, '--group', '*.com');
  expect(exportsIn(cwd)).toEqual(['cache']);
});

test('a package may be larger than a file of YAML may', async () => {
  const padding = toYaml({ ...meta('Composition'), spec: { text: 'x'.repeat(2 ** 20) } });
  const large = await makePackage('large:v1', [...Array(33).fill(padding), stream].join('---\n'));
  const cwd = folderOf();
  await importInto(cwd, large, '--group', '*.aws.example.com');
  expect(exportsIn(cwd)).toEqual(['bucket', 'queue']);
});

test.each([
  ['a tag that does not exist', () => [`${registry}/provider:v2`], /There is no image \S+provider:v2/],
  ['an image that is no package', () => [runtime], /not a Crossplane package: it has no \/package.yaml/],
  ['two marked layers', async () => [await makePackage('two:v1', stream, '')], /several layers are marked/],
  ['a package without kinds', async () => [await makePackage('bare:v1', toYaml(meta('Configuration')))], /has no CRD/],
  ['bad YAML', async () => [await makePackage('bad:v1', `${stream}---\na: [`)], /bad:v1 \(document 5\):\d/],
  ['a name in capitals', () => [`${registry}/Provider`], /must be in lower case/],
  ['a misspelt group', () => [provider, '--group', 's3.aws.exmaple.com'], /Did you mean "s3.aws.example.com"/],
  ['part of a group', () => [provider, '--group', 'gcp'], /Choose from: storage.gcp.example.com\.\n/],
  [
    'a registry that takes too long',
    async () => [`${(await startFront(registry, () => true)).host}/provider:v1`, '--timeout', '1s'],
    /in time.*longer --timeout/s,
  ],
])('refuses %s, and writes nothing', async (_, argsOf, message) => {
  const cwd = folderOf();
  expect(await importInto(cwd, ...(await argsOf()))).toMatchObject({ code: 1, stderr: expect.stringMatching(message) });
  expect(existsSync(join(cwd, 'generated'))).toBe(false);
});
