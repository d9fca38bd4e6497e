// Plan, guard and status from the command line. No controller runs here: a stand-in reconciles the composites through
// the real pipeline. `live-changes.cluster.test.ts` has the same changes on the real kro and Crossplane.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { refOf } from '@trivet/client';
import { compose, resource } from '@trivet/core';
import { backend as crossplane } from '@trivet/crossplane';
import { connect, backend as direct } from '@trivet/direct';
import { deployVia, install, plan, statusOf } from '@trivet/fleet';
import { backend as kro } from '@trivet/kro';
import { startControlPlane } from '@trivet/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { trivet } from '../apps/cli/test/trivet.js';
import { CompositeReconciler } from '../apps/conformance/src/drivers/composite-reconciler.js';
import { restoreInto } from '../packages/direct/test/backup.js';
import { Shop } from '../packages/direct/test/released/shop.js';
import { compositeCrd, reconcileComposite, serve, soon } from './live-api/worlds.js';
import { load, project, root } from './project.js';

const plane = await startControlPlane();
afterAll(plane.stop);
const cluster = await connect({ kubeconfig: plane.kubeconfig });
const { client } = cluster;
const data = join(root, '../shared/data');

const run = (args, { kubeconfig } = plane) => trivet(args, { env: { KUBECONFIG: kubeconfig } });
const instancesOf = ({ groups }) => groups.flatMap(({ instances }) => instances);
const createNamespace = (name) => client.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name } });

const NETWORK = `import { compose } from '@trivet/core';
import { configMap, secret } from '@trivet/kinds';
import { z } from 'zod';
const spec = z.object({ cidrBlock: z.string().default('10.0.0.0/16'), password: z.string().default('hunter2-hunter2') });
export default compose({ apiVersion: 'example.com/v1alpha1', kind: 'Network', spec }, (spec, self) => {
  const vpc = configMap('vpc', { data: { cidr: spec.cidrBlock } });
  configMap('subnet', { data: { vpc: vpc.metadata.uid } });
  secret('login', { stringData: { password: spec.password } });
});`;

/** The network with these pairs of texts replaced. */
async function edited(...edits) {
  const file = project({ 'network.ts': edits.reduce((text, [from, to]) => text.replaceAll(from, to), NETWORK) });
  return { file, composition: (await load(file)).default };
}

const RENAMED = ['cidrBlock', 'cidr'];
const withDefinition = (more) => ["'Network', spec", `'Network', spec, ${more}`];
const NETWORKS = { apiVersion: 'example.com/v1alpha1', kind: 'Network' };
const original = await edited();

async function createComposite(name, namespace, spec) {
  const composite = await client.create({ ...NETWORKS, metadata: { name, namespace }, spec });
  const reconciler = new CompositeReconciler(client, original.composition, composite);
  for (let pass = 0; pass < 3; pass++) await reconcileComposite(client, reconciler, refOf(composite));
}

beforeAll(async () => {
  await serve(client, compositeCrd(original.composition), NETWORKS);
  await createNamespace('other');
  await Promise.all([
    ...Array.from({ length: 30 }, (_, n) =>
      createComposite(`net-${n}`, 'default', { cidrBlock: `10.${n + 1}.0.0/16` }),
    ),
    createComposite('plain', 'other', {}),
  ]);
});

describe('plan', () => {
  test('finds composites that Trivet did not deploy, and says when there are more elsewhere', async () => {
    const { code, stdout, stderr } = await run(['plan', original.file]);
    expect([code, stdout]).toEqual([0, expect.stringContaining('30 instances on crossplane unchanged')]);
    expect(stderr).toContain('also reaches 1 in other namespaces. See them with --all-namespaces');
  });

  test('announces that a new id replaces the object, and says how to keep it', async () => {
    const { code, stdout } = await run(['plan', (await edited(["'vpc'", "'network'"])).file, '-A']);
    expect(code).toBe(1);
    expect(stdout).toMatch(/^31 instances on crossplane would lose objects: 1 to replace, 1 to update in each\n/);
    expect(stdout).toMatch(/replace network {2}ConfigMap\/net-0-vpc → ConfigMap\/net-0-network\n.*metadata\.name/);
    expect(stdout).toMatch(/\+ +vpc: \(known after deploy\)/);

    const kept = await edited(["'vpc', {", "'network', { metadata: { name: self.name + '-vpc' },"]);
    expect(await plan(cluster, [crossplane], kept.composition, { allNamespaces: true })).toMatchObject({
      changed: false,
      groups: [{ outcome: 'unchanged' }],
    });
  });

  test('needs only the right to read, and masks secrets in every format', async () => {
    const rules = [{ apiGroups: ['', 'example.com'], resources: ['*'], verbs: ['get', 'list'] }];
    const reader = await plane.createUser({ rules, namespace: 'other' });
    const { file } = await edited(['vpc.metadata.uid', "'x:' + spec.password"], ['spec.password }', "'new-secret' }"]);
    const formats = [[], ['-o', 'json'], ['-o', 'markdown']];
    const results = await Promise.all(formats.map((format) => run(['plan', file, '-n', 'other', ...format], reader)));
    for (const { code, stdout, stderr } of results) {
      expect([code, stdout], stderr).toEqual([1, expect.stringContaining('*** (after)')]);
      expect(stdout).not.toMatch(/hunter2|aHVudGVy|new-secret|bmV3LXNlY3JldA/);
    }
    expect(instancesOf(JSON.parse(results[1].stdout))).toMatchObject([{ name: 'plain', unchanged: 1 }]);

    const everywhere = await run(['plan', file, '-A'], reader);
    expect(everywhere).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('[forbidden]') });
  });

  test('leads with the instances that would break, each with its line', async () => {
    const refusal = "if (spec.cidrBlock.startsWith('10.3.')) throw new Error('Reserved.'); const vpc";
    const { composition } = await edited(['const vpc', refusal], ['{ cidr:', '{ range:']);
    const { groups } = await plan(cluster, [crossplane], composition);
    expect(groups.map(({ outcome, instances }) => `${instances.length} ${outcome}`)).toEqual([
      '1 breaks',
      '29 changes',
    ]);
    expect(groups[0].instances).toMatchObject([
      { name: 'net-2', problems: [{ problem: expect.stringMatching(/network\.ts:6: .*Reserved/) }] },
    ]);
  });

  test('names a direct instance that is too old to have a stored spec', async () => {
    await createNamespace('released');
    const objects = JSON.parse(readFileSync(join(root, 'packages/direct/test/released/objects.json'), 'utf8'));
    await restoreInto(client, objects, 'released');
    expect(await plan(cluster, direct, Shop, { namespace: 'released' })).toMatchObject({
      changed: true,
      groups: [{ outcome: 'unknown', instances: [{ name: 'it', notes: [expect.stringContaining('Deploy once')] }] }],
    });
  });

  test("knows a custom kind's defaults and immutable fields, as a dry run does", async () => {
    const text = { type: 'string' };
    const rule = { type: 'object', properties: { host: text, mode: { ...text, default: 'fast' } } };
    const spec = {
      type: 'object',
      properties: {
        region: { ...text, 'x-kubernetes-validations': [{ rule: 'self == oldSelf' }] },
        zone: text,
        size: text,
        rules: { type: 'array', items: rule },
      },
      'x-kubernetes-validations': [{ rule: '!has(oldSelf.zone) || self.zone == oldSelf.zone' }],
    };
    const crd = compositeCrd(compose({ apiVersion: 'example.com/v1', kind: 'Disk', spec: z.object({}) }, () => {}));
    crd.spec.versions[0].schema.openAPIV3Schema.properties.spec = spec;
    const type = { apiVersion: 'example.com/v1', kind: 'Disk' };
    await serve(client, crd, type);
    const first = { region: 'eu', zone: 'a', size: '1', rules: [{ host: 'a' }, { host: 'b', mode: 'slow' }] };
    const app = (change) =>
      compose({ apiVersion: 'example.com/v1', kind: 'Store', spec: z.object({}) }, () => {
        resource('disk', { ...type, spec: { ...first, ...change } }, { readyWhen: 'exists' });
      });
    await cluster.deploy(app({}), { name: 'store' });

    for (const [change, action, fields] of [
      [{ size: '2' }, 'update', ['spec.size']],
      [{ rules: [{ host: 'a' }, { host: 'b' }] }, 'update', ['spec.rules[1].mode']],
      [{ region: 'us' }, 'replace'],
      [{ zone: 'b' }, 'replace'],
    ]) {
      const [{ entries }] = instancesOf(await plan(cluster, direct, app(change)));
      expect(entries).toMatchObject([{ action, ...(fields && { fields }) }]);
      expect((await cluster.diff(app(change), { name: 'store' })).entries).toMatchObject([{ action }]);
    }
  });
});

describe('status', () => {
  test('shows the objects of a composite that Trivet did not deploy, and what is missing', async () => {
    const { code, stdout } = await run(['status', 'network/net-1', '--check']);
    expect([code, stdout]).toEqual([0, expect.stringContaining('healthy (Network, on crossplane, not deployed by')]);
    expect(stdout).toMatch(/subnet +ConfigMap\/net-1-subnet +ready/);

    await createNamespace('waiting');
    const composite = await client.create({ ...NETWORKS, metadata: { name: 'slow', namespace: 'waiting' }, spec: {} });
    await reconcileComposite(
      client,
      new CompositeReconciler(client, original.composition, composite),
      refOf(composite),
    );
    await client.delete({ apiVersion: 'v1', kind: 'Secret', name: 'slow-login', namespace: 'waiting' });
    const options = { name: 'networks.example.com/slow', namespace: 'waiting' };
    expect(await statusOf(cluster, async () => [kro, crossplane], options)).toMatchObject({
      health: 'degraded',
      resources: [{ state: 'waiting' }, { id: 'vpc', state: 'ready' }, { id: 'slow-login', state: 'missing' }],
      waits: [expect.stringContaining('subnet: waits for vpc.metadata.uid')],
    });
    await client.delete(refOf(composite));
  });

  test("gives the message of a guard that stopped kro, without kro's expression", async () => {
    const message = String.raw`resource reconciliation failed: includeWhen "url(\" Say \\\"no\\\"\")": URL parse error during conversion from string: parse " Say \"no\"": invalid URI for request`;
    const metadata = { name: 'stopped', finalizers: ['kro.run/finalizer'] };
    const ref = refOf(await client.create({ ...NETWORKS, metadata, spec: {} }));
    const conditions = [{ type: 'Ready', status: 'False', message }];
    await client.patch(ref, { status: { conditions } }, { subresource: 'status' });
    const status = await statusOf(cluster, async () => [kro], { name: 'network/stopped' });
    await client.patch(ref, { metadata: { finalizers: null } });
    await client.delete(ref);
    expect(status).toMatchObject({ waits: ['Ready: Say "no"'], resources: [{ reason: 'Say "no"' }] });
  });

  test.each([
    ['network/nope', 'There is no Network "nope" in the namespace default.'],
    ['nope/net-1', 'The cluster has no custom kind "nope".'],
    ['nope', 'There is no instance "nope"'],
  ])('%s is not found', async (name, problem) => {
    const finding = statusOf(cluster, async () => [kro, crossplane], { name });
    await expect(finding).rejects.toMatchObject({ code: 'not-found', problem: expect.stringContaining(problem) });
  });
});

describe.skipIf(!existsSync(data))('the guard (skipped without the CRDs in ../shared/data)', () => {
  const xrd = { ...crossplane.controller.type, name: 'networks.example.com' };
  const records = () => plane.kubectl(['get', 'secrets', '-l', 'trivet.dev/instance', '-o', 'name']);

  beforeAll(async () => {
    await plane.kubectl(['create', '-f', `${data}/crossplane`, '-f', `${data}/kro`]);
    for (const backend of [kro, crossplane]) await soon(() => client.list(backend.controller.type));
    await soon(() => client.list({ apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition' }));
  });

  /** Installs, and says for Crossplane that the XRD is established. */
  async function installed({ composition }, options) {
    const installing = install(cluster, crossplane, crossplane.definitions([composition], options));
    const condition = {
      type: 'Established',
      status: 'True',
      reason: 'Test',
      lastTransitionTime: '2026-01-01T00:00:00Z',
    };
    const establish = () => client.patch(xrd, { status: { conditions: [condition] } }, { subresource: 'status' });
    await Promise.all([installing, soon(establish)]);
  }

  test.each([
    ['a renamed field', RENAMED, /default\/net-0, .* and 20 more: .* no spec\.cidrBlock/s, "{ cidr: 'cidrBlock' }"],
    [
      'a new version',
      ['v1alpha1', 'v1'],
      /default\/net-0, .* and 21 more: .*v1alpha1/s,
      "formerVersions: ['v1alpha1']",
    ],
  ])('%s is refused before any write, with the instances and the fix', async (_, change, problem, fix) => {
    const before = await records();
    const { file } = await edited(change);
    const { code, stderr } = await run(['crossplane', 'install', file, '--image', 'registry.invalid/network:v2']);
    expect([code, stderr]).toEqual([1, expect.stringMatching(problem)]);
    for (const text of ['[breaking-change]', fix, '--allow-breaking-changes']) expect(stderr).toContain(text);
    expect(await plane.kubectl(['get', 'xrd,functions', '-o', 'name'])).toBe('');
    expect(await records()).toBe(before);
  });

  test('on kro, deploy --via is refused too, and so is a schema that only kro objects to', async () => {
    const { composition } = await edited(RENAMED);
    const deploying = deployVia(cluster, kro, composition, { name: 'new', spec: {} });
    await expect(deploying).rejects.toMatchObject({
      code: 'breaking-change',
      fix: expect.stringContaining('cidrBlock'),
    });
    const narrower = await edited(['z.string().default', 'z.string().max(99).default']);
    await expect(install(cluster, kro, kro.definitions([narrower.composition]))).rejects.toThrow(
      'spec.cidrBlock has a tighter maxLength',
    );
    expect(await plane.kubectl(['get', 'resourcegraphdefinitions', '-o', 'name'])).toBe('');
  });

  test('formerFields and formerVersions pass, and change no object', async () => {
    await installed(original);
    const both = withDefinition("formerFields: { cidr: 'cidrBlock' }, formerVersions: ['v1alpha1']");
    const version = await edited(RENAMED, ['v1alpha1', 'v1'], both);
    expect(await plan(cluster, crossplane, version.composition, { allNamespaces: true })).toMatchObject({
      changed: false,
    });
    await installed(version);
    const composition = await client.get({ ...xrd, apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition' });
    expect(composition.spec.compositeTypeRef.apiVersion).toBe('example.com/v1');

    // The server filled in cidrBlock long ago, and that must not contradict a new value.
    await serve(client, compositeCrd(version.composition), { ...NETWORKS, apiVersion: 'example.com/v1' });
    const instance = {
      name: 'plain',
      namespace: 'other',
      spec: { cidr: '10.99.0.0/16' },
      foreign: 'adopt',
      wait: false,
    };
    await deployVia(cluster, crossplane, version.composition, instance);
    expect((await client.get({ ...NETWORKS, ...instance })).spec).toMatchObject({ cidr: '10.99.0.0/16' });
  });

  test('taking formerFields out too early names the entry that is needed', async () => {
    const version = await edited(RENAMED, ['v1alpha1', 'v1'], withDefinition("formerVersions: ['v1alpha1']"));
    const [{ problems }] = instancesOf(await plan(cluster, crossplane, version.composition));
    expect(problems).toMatchObject([{ code: 'lost-field', fix: expect.stringContaining("{ cidr: 'cidrBlock' }") }]);
  });

  test('status finds a composite by its name alone', async () => {
    const status = await statusOf(cluster, async () => [kro, crossplane], { name: 'net-4' });
    expect(status).toMatchObject({ kind: 'Network', backend: 'crossplane', phase: 'unrecorded' });
  });

  test('allowBreakingChanges lets it through', async () => {
    const version = await edited(RENAMED, ['v1alpha1', 'v1'], withDefinition("formerVersions: ['v1alpha1']"));
    await expect(installed(version)).rejects.toMatchObject({ code: 'breaking-change' });
    await installed(version, { allowBreakingChanges: true });
    expect(JSON.stringify((await client.get(xrd)).spec)).not.toContain('cidrBlock');
  });
});
