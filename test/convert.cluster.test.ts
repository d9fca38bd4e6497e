// `trivet convert` from the command line: its code passes the type checker and the linter, and changes no live field.
//
// CONVERT_INPUTS names a folder of further manifests to try, each for the namespace that it is named after.
import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { convert } from '@trivet/convert';
import { toXrd } from '@trivet/crossplane';
import { parseManifests, toYamlDocuments } from '@trivet/manifests';
import { findTool, startControlPlane } from '@trivet/testing';
import { afterAll, describe, expect, test } from 'vitest';
import { trivet } from '../apps/cli/test/trivet.js';
import { load, project, root } from './project.js';

const plane = await startControlPlane();
afterAll(plane.stop);

const run = promisify(execFile);
const boutique = join(root, '../shared/data/manifests/online-boutique.yaml');
const { CONVERT_INPUTS } = process.env;

/** A folder as `trivet init` leaves it, with this project's rules for the linter. */
function workspace(files = {}) {
  const { formatter, javascript } = JSON.parse(readFileSync(join(root, 'biome.json'), 'utf8'));
  const settings = {
    'tsconfig.json': readFileSync(join(root, 'apps/cli/template/tsconfig.json')),
    'biome.json': JSON.stringify({ formatter, javascript }),
  };
  const cwd = dirname(project({ ...settings, ...files }));
  symlinkSync(join(root, 'node_modules'), join(cwd, 'node_modules'));
  return cwd;
}

async function expectClean(cwd, file) {
  const faultsOf = (tool, args) =>
    run(join(root, 'node_modules/.bin', tool), args, { cwd }).then(
      () => '',
      ({ stdout, stderr }) => stdout + stderr,
    );
  expect(await faultsOf('tsc', [])).toBe('');
  expect(await faultsOf('biome', ['check', '--error-on-warnings', file])).toBe('');
}

const isChanged = ({ action, fields = [] }) => action !== 'adopt' || fields.length > 0;

/** Gives the function that diffs. */
async function expectSameOnServer(input, namespace) {
  const cwd = workspace();
  const converted = await trivet(['convert', '-', '--out', 'app.ts', '--secrets', 'secrets.yaml'], { cwd, input });
  expect(converted.code, converted.stderr).toBe(0);
  await expectClean(cwd, 'app.ts');

  await plane.kubectl(['create', 'namespace', namespace]);
  const manifests = parseManifests(input).map(({ manifest }) => manifest);
  const placed = manifests.map((each) => ({ ...each, metadata: { namespace, ...each.metadata } }));
  await plane.kubectl(['apply', '-f', '-'], { input: toYamlDocuments(placed) });

  const diff = async (...more) => {
    const args = ['diff', 'app.ts', '-f', 'secrets.yaml', '-n', namespace, '--adopt', '-o', 'json', ...more];
    const { stdout, stderr } = await trivet(args, { cwd, env: { KUBECONFIG: plane.kubeconfig } });
    expect(stdout, stderr).not.toBe('');
    return JSON.parse(stdout).entries;
  };
  const entries = await diff();
  expect(entries.filter(isChanged)).toEqual([]);
  expect(entries).toHaveLength(manifests.length);
  return diff;
}

describe('manifests', () => {
  test.skipIf(!existsSync(boutique))('Online Boutique (skipped without ../shared/data)', () =>
    expectSameOnServer(readFileSync(boutique), 'boutique'),
  );

  test("a chart's output, with a Secret", async () => {
    const chart = join(root, 'apps/examples/existing/chart');
    const { stdout } = await run(await findTool('helm'), ['template', 'web', chart]);
    const data = { password: btoa('hunter2'), key: '/v7+7Q==' };
    const secret = { apiVersion: 'v1', kind: 'Secret', metadata: { name: 'login' }, data };
    const diff = await expectSameOnServer(`${stdout}\n---\n${JSON.stringify(secret)}`, 'chart');
    const entries = await diff('--set', 'loginSecret.password=other');
    expect(entries.filter(isChanged)).toMatchObject([{ action: 'adopt', fields: ['data.password'] }]);
  });

  test.each(CONVERT_INPUTS ? readdirSync(CONVERT_INPUTS) : [])('%s', { timeout: 600_000 }, (file) =>
    expectSameOnServer(readFileSync(join(CONVERT_INPUTS, file)), basename(file, '.yaml')),
  );
});

test('a folder is converted, no file is replaced, and only the owner can read the secrets', async () => {
  const cwd = workspace({
    'k8s/a.yaml': 'apiVersion: v1\nkind: Secret\nmetadata: { name: a }\nstringData: { pin: "0123" }\n',
    'k8s/b.json': '{ "apiVersion": "v1", "kind": "ConfigMap", "metadata": { "name": "b" } }',
    'mine.ts': '// mine',
  });
  const convertFolder = (...args) => trivet(['convert', 'k8s', ...args], { cwd });
  const first = await convertFolder('--out', 'src/app.ts');
  expect(first).toEqual({ code: 0, stdout: 'src/app.ts\n', stderr: expect.stringContaining('--secrets FILE') });

  const refused = await convertFolder('--out', 'mine.ts', '--secrets', 'secrets.yaml');
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining('[file-exists]') });
  expect([readFileSync(join(cwd, 'mine.ts'), 'utf8'), existsSync(join(cwd, 'secrets.yaml'))]).toEqual([
    '// mine',
    false,
  ]);

  expect(await convertFolder('--out', 'src/app.ts', '--secrets', 'secrets.yaml')).toMatchObject({ code: 0 });
  expect(statSync(join(cwd, 'secrets.yaml')).mode & 0o077).toBe(0);
  const { stdout } = await trivet(['render', 'src/app.ts', '-f', 'secrets.yaml', '-o', 'json'], { cwd });
  expect(JSON.parse(stdout).items).toMatchObject([{ stringData: { pin: '0123' } }, { kind: 'ConfigMap' }]);
});

describe('an XRD', () => {
  const text = { type: 'string' };
  const subnet = {
    type: 'object',
    required: ['zone'],
    properties: { zone: { ...text, pattern: '^[a-z]+$', maxLength: 9 }, isPublic: { type: 'boolean', default: false } },
  };
  const properties = {
    region: { ...text, description: "Where it's */ at.", 'x-kubernetes-validations': [{ rule: 'self == oldSelf' }] },
    tier: { ...text, enum: ['free', 'paid'], default: 'free' },
    size: { type: 'integer', format: 'int32', minimum: 0, exclusiveMinimum: true, maximum: 9 },
    port: { 'x-kubernetes-int-or-string': true },
    note: { ...text, nullable: true },
    tags: { type: 'object', additionalProperties: text },
    values: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true },
    subnets: { type: 'array', minItems: 1, items: subnet, default: [{ zone: 'a' }] },
    backup: { type: 'object', default: {}, properties: { days: { type: 'integer', default: 7 } } },
  };
  const spec = { type: 'object', required: ['region'], properties };
  const names = { kind: 'XNetwork', plural: 'xnets', categories: ['cloud'] };
  const versionOf = (name, ofSpec) => ({
    name,
    served: true,
    referenceable: name === 'v1',
    additionalPrinterColumns: [{ name: 'Id', type: 'string', jsonPath: '.status.id' }],
    schema: {
      openAPIV3Schema: {
        type: 'object',
        properties: { spec: ofSpec, status: { type: 'object', required: ['id'], properties: { id: text } } },
      },
    },
  });
  const xrdOf = (ofSpec, more) => ({
    apiVersion: 'apiextensions.crossplane.io/v1',
    kind: 'CompositeResourceDefinition',
    metadata: { name: 'xnets.example.com' },
    spec: { group: 'example.com', names, versions: [versionOf('v1beta1', ofSpec), versionOf('v1', ofSpec)], ...more },
  });
  async function converted(objects) {
    const { files, notes } = await convert([{ file: 'xrd.yaml', content: toYamlDocuments(objects) }], 'network.ts');
    return { code: files.get('network.ts'), notes };
  }

  test('becomes a definition that emits the same schema and names', async () => {
    const { code } = await converted([xrdOf(spec)]);
    const cwd = workspace({ 'network.ts': code });
    await expectClean(cwd, 'network.ts');
    const emitted = toXrd((await load(join(cwd, 'network.ts'))).default).spec;
    expect(emitted).toMatchObject({ group: 'example.com', names, scope: 'Cluster' });
    expect(emitted.versions.map(({ name }) => name)).toEqual(['v1', 'v1beta1']);
    expect(emitted.versions[0].additionalPrinterColumns).toHaveLength(1);
    expect(emitted.versions[0].schema.openAPIV3Schema.properties.spec).toEqual(spec);
  });

  test('says what it leaves out, and which ids keep the objects', async () => {
    const odd = {
      type: 'object',
      properties: { name: { ...text, pattern: '(?i)^a' } },
      oneOf: [{ required: ['name'] }],
    };
    const composition = {
      apiVersion: 'apiextensions.crossplane.io/v1',
      kind: 'Composition',
      metadata: { name: 'aws' },
      spec: { pipeline: [{ input: { resources: [{ name: 'vpc' }, { name: 'gateway' }] } }] },
    };
    const { code, notes } = await converted([xrdOf(odd, { claimNames: { kind: 'Network' } }), composition]);
    for (const left of ['Composition aws', 'claimNames', 'pattern of spec.name', 'oneOf of spec', 'body is empty']) {
      expect(notes.join()).toContain(left);
    }
    expect(code).toMatch(/had pattern: "\(\?i\)\^a".*ids: vpc, gateway/s);
  });
});
