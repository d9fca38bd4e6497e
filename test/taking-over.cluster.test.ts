// A composition takes the place of another function, or of a hand-written RGD. See crossplane-cluster.ts for the real
// Crossplane. KRO_KUBECONFIG adds the real kro.
import { join } from 'node:path';
import { backend as crossplane } from '@trivet/crossplane';
import { connect, backend as direct } from '@trivet/direct';
import { deployVia, move, rollout } from '@trivet/fleet';
import { backend as kro } from '@trivet/kro';
import { createLayer, extendImage, imageIndex, RegistryClient } from '@trivet/oci';
import { build } from 'esbuild';
import { expect, onTestFinished, test } from 'vitest';
import * as sdkFunction from '../packages/crossplane/test/fixtures/sdk-function.js';
import * as onCrossplane from './crossplane-cluster.js';
import { root } from './project.js';

const { client, createNamespace, expectSuccess, retire, run, shipped, soon, uniqueKind, written } = onCrossplane;
const { KRO_KUBECONFIG, CROSSPLANE_BASE } = process.env;
const GROUP = 'takeover.example.com';
const XRD = { apiVersion: 'apiextensions.crossplane.io/v2', kind: 'CompositeResourceDefinition' };
const COMPOSITION = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition' };

async function shipSdkFunction(kind) {
  const image = onCrossplane.newImageFor(`${kind}-sdk`);
  onCrossplane.images.set(image, sdkFunction);
  if (!onCrossplane.isReal) return image;

  const { outputFiles } = await build({
    stdin: {
      contents: "import { main } from './sdk-function.js'; main();",
      resolveDir: join(root, 'packages/crossplane/test/fixtures'),
    },
    banner: { js: "const require = process.getBuiltinModule('node:module').createRequire(import.meta.url);" },
    bundle: true,
    format: 'esm',
    platform: 'node',
    write: false,
  });
  const metadata = { apiVersion: 'meta.pkg.crossplane.io/v1', kind: 'Function', metadata: { name: 'function-sdk' } };
  const layers = [
    await createLayer({ 'function/function.mjs': outputFiles[0].text }),
    await createLayer({ 'package.yaml': JSON.stringify(metadata) }, { 'io.crossplane.xpkg': 'base' }),
  ];
  const registry = new RegistryClient();
  const [base] = await registry.pullImages(CROSSPLANE_BASE, () => ['linux/amd64']);
  const command = { Entrypoint: ['node', '/function/function.mjs'], User: '2000:2000' };
  return registry.push(imageIndex([extendImage(base, { layers, run: command, createdBy: 'test' })]), image);
}

/** An API as a platform team has written it by hand, with an irregular plural, a category and names of their own. */
async function serveWithSdk(kind) {
  const plural = `${kind.toLowerCase()}-fleet`;
  const text = { type: 'string' };
  const spec = { type: 'object', properties: { cidr: text, zones: { type: 'array', items: text } } };
  const properties = { spec, status: { type: 'object', properties: { vpc: text } } };
  const schema = { openAPIV3Schema: { type: 'object', properties } };
  const names = { kind, plural, categories: ['platform'] };
  const versions = [{ name: 'v1', served: true, referenceable: true, schema }];
  const functionRef = { name: `function-${kind.toLowerCase()}-sdk` };
  const compositeTypeRef = { apiVersion: `${GROUP}/v1`, kind };
  const objects = [
    { ...onCrossplane.FUNCTION, metadata: functionRef, spec: { package: await shipSdkFunction(kind) } },
    { ...XRD, metadata: { name: `${plural}.${GROUP}` }, spec: { group: GROUP, scope: 'Namespaced', names, versions } },
    {
      ...COMPOSITION,
      metadata: { name: `${plural}-aws`, labels: { provider: 'aws' } },
      spec: { compositeTypeRef, mode: 'Pipeline', pipeline: [{ step: 'compose', functionRef }] },
    },
  ];
  for (const object of objects) await client.apply(object, { fieldManager: 'kubectl' });
  return { type: compositeTypeRef, xrd: `${plural}.${GROUP}`, composition: `${plural}-aws` };
}

const sourceOf = (kind, { vpc = 'vpc', more = '' } = {}) => `import { compose } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import { z } from 'zod';
const spec = z.object({ cidr: z.string(), zones: z.array(z.string()) });
export default compose({ apiVersion: '${GROUP}/v1', kind: '${kind}', spec }, ({ cidr, zones }) => {
  const vpc = configMap('${vpc}', { data: { cidr, ${more} } });
  for (const zone of zones) configMap(\`subnet-\${zone}\`, { data: { vpc: vpc.metadata.name, zone } });
  return { vpc: vpc.metadata.name };
});`;

async function objectsIn(namespace, on = client) {
  const { items } = await on.list({ apiVersion: 'v1', kind: 'ConfigMap', namespace });
  return items.filter(({ metadata }) => metadata.name !== 'kube-root-ca.crt');
}
const identityOf = ({ metadata }) => [metadata.name, metadata.uid, metadata.deletionTimestamp];
const isTrivets = ({ metadata }) => metadata.annotations['trivet.dev/digest'] !== undefined;

/** Three composites of the SDK's function, with three objects each. */
async function liveApi() {
  const kind = uniqueKind('Net');
  const api = await serveWithSdk(kind);
  const namespace = await createNamespace();
  const create = (name) =>
    client.create({ ...api.type, metadata: { name, namespace }, spec: { cidr: `${name}/16`, zones: ['a', 'b'] } });
  for (const name of ['one', 'two', 'three']) await soon(() => create(name));
  await soon(async () => expect(await objectsIn(namespace)).toHaveLength(9));
  const code = await shipped(sourceOf(kind));
  onTestFinished(() => retire(code));

  const original = await objectsIn(namespace);
  for (const { metadata } of original) expect(metadata.name).toMatch(/^\w+-[0-9a-f]{12}$/);
  const install = ({ file, image }, ...flags) => run('crossplane', 'install', file, '--image', image, ...flags);
  /** Waits until the objects pass `check`. None of the original ones may have gone. */
  const expectKept = async (check) => {
    const objects = await soon(async () => {
      const all = await objectsIn(namespace);
      check(all);
      return all;
    });
    expect(objects.map(identityOf)).toEqual(expect.arrayContaining(original.map(identityOf)));
    return objects;
  };
  return { ...api, kind, namespace, code, original, create, install, expectKept };
}

test("takes over from a function of Crossplane's SDK, and no UID changes, then or later", async () => {
  const { type, kind, namespace, code, original, install, expectKept, ...api } = await liveApi();
  expect((await install(code)).stderr).toContain('--adopt');
  const refused = await install(await shipped(sourceOf(kind, { vpc: 'network' })), '--adopt');
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/one: ConfigMap one-\w{12} would be/) });
  expect(await objectsIn(namespace)).toEqual(original);

  await expectSuccess(install(code, '--adopt'));
  const taken = await expectKept((objects) => expect(objects.filter(isTrivets)).toHaveLength(9));
  expect(taken.map(({ data }) => data)).toEqual(original.map(({ data }) => data));
  expect((await client.get({ ...XRD, name: api.xrd })).spec.names).toMatchObject({ categories: ['platform'] });
  const compositions = (await client.list(COMPOSITION)).items.filter(({ spec }) => spec.compositeTypeRef.kind === kind);
  expect(compositions).toMatchObject([{ metadata: { name: api.composition, labels: { provider: 'aws' } } }]);

  // A new subnet has the body's name, and is told the generated name of the network.
  const vpc = original.find(({ data }) => data.cidr === 'one/16').metadata.name;
  await client.patch({ ...type, namespace, name: 'one' }, { spec: { zones: ['a', 'b', 'c'] } });
  const added = { metadata: expect.objectContaining({ name: 'one-subnet-c' }), data: { vpc, zone: 'c' } };
  await expectKept((objects) => expect(objects).toContainEqual(expect.objectContaining(added)));
  expect((await client.get({ ...type, namespace, name: 'one' })).status.vpc).toBe(vpc);

  await expectSuccess(install(await shipped(sourceOf(kind, { more: "dns: 'on'" }))));
  await api.create('four');
  const last = await expectKept((objects) => expect(objects.filter(({ data }) => data.dns)).toHaveLength(4));
  expect(last.map(({ metadata }) => metadata.name)).toContain('four-vpc');
}, 400_000);

test('a takeover can be staged and undone, and then rolled out', async () => {
  const { namespace, code, original, expectKept } = await liveApi();
  const stage = () => onCrossplane.installOnCrossplane(code, { foreign: 'adopt', stage: true });
  await stage();
  await rollout(onCrossplane.cluster, crossplane, code.composition, { undo: true });
  expect((await objectsIn(namespace)).map(identityOf)).toEqual(original.map(identityOf));

  await stage();
  expect((await objectsIn(namespace)).filter(isTrivets)).toEqual([]);
  await rollout(onCrossplane.cluster, crossplane, code.composition, { batch: 3 });
  expect((await objectsIn(namespace)).filter(isTrivets)).toHaveLength(9);
  await expectKept((objects) => expect(objects).toHaveLength(9));

  // The direct back end would give the objects the body's names.
  const one = { name: 'one', namespace, spec: { cidr: 'one/16', zones: ['a', 'b'] } };
  await deployVia(onCrossplane.cluster, crossplane, code.composition, { ...one, foreign: 'adopt' });
  const moving = move(onCrossplane.cluster, direct, code.composition, { ...one, backends: [crossplane] });
  await expect(moving).rejects.toThrow(/cannot be moved.*one-vpc is declared/s);
}, 400_000);

test('a protected object outlives code that drops it, and keeps its composite from being deleted', async () => {
  const kind = uniqueKind('Net');
  const source = sourceOf(kind).replace('zone } })', "zone } }, { protect: zone === 'a' })");
  const code = await shipped(source);
  onTestFinished(() => retire(code));
  await onCrossplane.installOnCrossplane(code);
  const id = { name: 'it', namespace: await createNamespace() };
  const deploy = (zones) =>
    deployVia(onCrossplane.cluster, crossplane, code.composition, { ...id, spec: { cidr: 'c', zones } });
  const expectNames = (...names) =>
    soon(async () => expect((await objectsIn(id.namespace)).map(({ metadata }) => metadata.name)).toEqual(names));

  await deploy(['a', 'b']);
  await deploy([]);
  await expectNames('it-subnet-a', 'it-vpc');
  const { status } = await client.get({ apiVersion: `${GROUP}/v1`, kind, ...id });
  expect(status.conditions.find(({ type }) => type === 'TrivetReady').message).toMatch(/protected.*it-subnet-a/);
  expect(await onCrossplane.cluster.delete(id)).toMatchObject({ deleted: [], remains: true });

  const subnet = { apiVersion: 'v1', kind: 'ConfigMap', ...id, name: 'it-subnet-a' };
  const unmarked = { metadata: { annotations: { 'trivet.dev/protect': null } } };
  // A reconcile that read the object just before the patch writes the mark back.
  await soon(async () => {
    if (await client.get(subnet)) await client.patch(subnet, unmarked, { fieldManager: 'kubectl' });
    expect(await client.get(subnet)).toBeUndefined();
  });
  await expectNames('it-vpc');
  await onCrossplane.cluster.delete(id);
  await expectNames();
}, 400_000);

test.skipIf(!KRO_KUBECONFIG)('an RGD is found by its kind (skipped without KRO_KUBECONFIG)', async () => {
  const cluster = await connect({ kubeconfig: KRO_KUBECONFIG });
  const namespace = await createNamespace(cluster.client);
  const kind = uniqueKind('Net');
  const RGD = { apiVersion: 'kro.run/v1alpha1', kind: 'ResourceGraphDefinition' };
  const template = {
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name: '${schema.metadata.name}-main' },
    data: { cidr: '${schema.spec.cidr}' },
  };
  const schema = { group: GROUP, apiVersion: 'v1', kind, spec: { cidr: 'string | required=true' } };
  const rgd = { ...RGD, metadata: { name: namespace }, spec: { schema, resources: [{ id: 'network', template }] } };
  await cluster.client.apply(rgd, { fieldManager: 'kubectl' });
  const old = { apiVersion: `${GROUP}/v1`, kind, metadata: { name: 'old', namespace }, spec: { cidr: 'a' } };
  await soon(() => cluster.client.create(old));
  await soon(async () => expect(await objectsIn(namespace, cluster.client)).toHaveLength(1));
  const original = await objectsIn(namespace, cluster.client);

  const deploy = async (id, options) => {
    const { composition } = await written(`import { compose } from '@trivet/core';
      import { configMap } from '@trivet/kinds';
      import { z } from 'zod';
      export default compose({ apiVersion: '${GROUP}/v1', kind: '${kind}', spec: z.object({ cidr: z.string() }) },
        ({ cidr }) => { configMap('${id}', { data: { cidr, dns: 'on' } }); });`);
    return deployVia(cluster, kro, composition, { name: 'new', namespace, spec: { cidr: 'b' }, ...options });
  };
  await expect(deploy('other', { foreign: 'adopt' })).rejects.toThrow(/old: ConfigMap old-main would be/);
  await deploy('main', { foreign: 'adopt' });
  await deploy('main');
  const ofKind = (await cluster.client.list(RGD)).items.filter(({ spec }) => spec.schema.kind === kind);
  expect(ofKind.map(({ metadata }) => metadata.name)).toEqual([namespace]);
  await soon(async () => {
    const [, kept] = await objectsIn(namespace, cluster.client);
    expect([identityOf(kept), kept.data.dns]).toEqual([identityOf(original[0]), 'on']);
  });
});
