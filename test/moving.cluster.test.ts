// `deploy --move`. KRO_KUBECONFIG adds the real kro, and KILL_EVERY=1 kills a move at every write.
import { readFileSync } from 'node:fs';
import { backend as crossplane } from '@trivet/crossplane';
import { connect, backend as direct } from '@trivet/direct';
import { deployVia, move } from '@trivet/fleet';
import { backend as kro } from '@trivet/kro';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { startTrivet } from '../apps/cli/test/trivet.js';
import { startProxy } from '../packages/direct/test/faults/proxy.js';
import * as onCrossplane from './crossplane-cluster.js';

const { createNamespace, installOnCrossplane, retire, shipped, soon, uniqueKind, written } = onCrossplane;
const { KRO_KUBECONFIG } = process.env;
const KILL_EVERY = Number(process.env.KILL_EVERY ?? 9);
const BACKENDS = { direct, kro, crossplane };

const sourceOf = (kind, more = '') => `import { compose, generatedSecret } from '@trivet/core';
import { configMap, persistentVolumeClaim, simpleDeployment } from '@trivet/kinds';
import { z } from 'zod';
const spec = z.object({ level: z.string().optional() });
export default compose({ apiVersion: 'moving.example.com/v1', kind: '${kind}', spec }, ({ level }) => {
  const settings = configMap('settings', { data: { mode: 'on', ...(level !== undefined && { level }) } });
  simpleDeployment('web', { image: 'web:1', env: { SETTINGS: settings.metadata.uid } });
  ${more}
});`;
const PASSWORD = "generatedSecret('auth', { keys: ['password'] });";

const shop = await shipped(sourceOf(uniqueKind('Shop'), PASSWORD));
await installOnCrossplane(shop);
afterAll(() => retire(shop));

const sites = { crossplane: { ...onCrossplane, code: shop } };
if (KRO_KUBECONFIG) {
  const cluster = await connect({ kubeconfig: KRO_KUBECONFIG });
  sites.kro = { cluster, kubeconfig: KRO_KUBECONFIG, code: await written(sourceOf(uniqueKind('Shop'))) };
}

const TYPES = [
  { apiVersion: 'v1', kind: 'ConfigMap' },
  { apiVersion: 'v1', kind: 'Secret' },
  { apiVersion: 'apps/v1', kind: 'Deployment' },
  { apiVersion: 'v1', kind: 'Pod' },
];

/** An instance called `it`, in a namespace of its own. */
class Instance {
  static async deployed(via, site = sites.crossplane, code = site.code) {
    const instance = new Instance(site, code, await createNamespace(site.cluster.client));
    await instance.deploy(via, { level: 'debug' });
    return instance;
  }

  constructor({ cluster, kubeconfig }, { file, composition }, namespace) {
    Object.assign(this, { cluster, client: cluster.client, kubeconfig, file, composition, namespace });
    this.id = { name: 'it', namespace };
    const { apiVersion, kind } = composition.definition;
    this.resource = { apiVersion, kind, ...this.id };
    this.settings = { apiVersion: 'v1', kind: 'ConfigMap', namespace, name: 'it-settings' };
  }

  deploy(via, spec, composition = this.composition) {
    return deployVia(this.cluster, BACKENDS[via], composition, { ...this.id, spec, timeoutMs: 100_000 });
  }

  move(via, options = {}, composition = this.composition) {
    const usual = { ...this.id, reuseValues: true, backends: [kro, crossplane], timeoutMs: 100_000 };
    return move(this.cluster, BACKENDS[via], composition, { ...usual, ...options });
  }

  async objects() {
    const lists = await Promise.all(TYPES.map((type) => this.client.list({ ...type, namespace: this.namespace })));
    return lists.flatMap(({ items }) => items).filter(({ metadata }) => metadata.name.startsWith('it-'));
  }

  /** All that a move must leave as it is. */
  async content() {
    const objects = await this.objects();
    return objects.map(({ metadata, data, spec }) => [
      metadata.name,
      metadata.uid,
      metadata.deletionTimestamp,
      data,
      spec,
    ]);
  }

  /** Runs the command line, and kills it once the server has made its nth write. Says whether it got that far. */
  async killMove(via, nth) {
    const { clusters, users } = JSON.parse(readFileSync(this.kubeconfig, 'utf8'));
    const { server, 'certificate-authority-data': ca } = clusters[0].cluster;
    const access = { server, ca: Buffer.from(ca, 'base64'), token: users[0].user.token, kubeconfig: this.kubeconfig };
    let writes = 0;
    const decide = (url, method) => {
      if (writes >= nth) return 'drop-request';
      if (method === 'GET' || url.includes('dryRun')) return undefined;
      return ++writes === nth ? 'drop-answer' : undefined;
    };
    const proxy = await startProxy(access, decide, () => child.kill('SIGKILL'));
    const args = ['deploy', this.file, '--name', 'it', '-n', this.namespace, '--via', via, '--move'];
    const { child, done } = startTrivet(args, { env: { KUBECONFIG: proxy.kubeconfig } });
    const { code, stderr } = await done;
    await proxy.close();
    expect(code ?? 0, stderr).toBe(0);
    return writes >= nth;
  }

  /** It is on that back end alone, as if it had been deployed there: a dropped field goes, and so does all the rest. */
  async expectAtHome(via) {
    const manager = { direct: /^trivet$/, kro: /^kro\.run\/applyset$/, crossplane: /^apiextensions\.crossplane/ }[via];
    const strange = { direct: /kro|crossplane|digest/, kro: /trivet|crossplane/, crossplane: /kro|applyset/ }[via];
    for (const { kind, metadata } of await this.objects()) {
      if (kind === 'Pod') continue;
      const writers = metadata.managedFields.filter(({ manager }) => manager !== 'kube-controller-manager');
      expect(writers.map((entry) => entry.manager)).toEqual([expect.stringMatching(manager)]);
      const marks = Object.keys({ ...metadata.labels, ...metadata.annotations });
      expect(marks.filter((key) => strange.test(key) || /moving|protect/.test(key))).toEqual([]);
      expect(metadata.ownerReferences ?? []).toHaveLength(via === 'crossplane' ? 1 : 0);
    }
    if (via === 'direct' && (await this.client.resource(this.resource))) {
      expect(await this.client.get(this.resource)).toBeUndefined();
    }

    const others = async () => (await this.content()).filter(([name]) => name !== 'it-settings');
    const before = await others();
    await this.deploy(via, {});
    await soon(async () => expect((await this.client.get(this.settings)).data).toEqual({ mode: 'on' }));
    expect(await others()).toEqual(before);
    await this.cluster.delete(this.id);
    await soon(async () => expect(await this.content()).toEqual([]));
  }
}

describe.for([
  ['direct', 'crossplane', 'crossplane'],
  ['crossplane', 'direct', 'crossplane'],
  ['direct', 'kro', 'kro'],
  ['kro', 'direct', 'kro'],
])('a move from %s to %s that is killed', ([from, to, controller]) => {
  const site = sites[controller];
  test.skipIf(!site).concurrent.for([
    ['is finished by running it again', to, 0],
    ['is taken back', from, Math.floor(KILL_EVERY / 2)],
  ])('%s (on kro, skipped without KRO_KUBECONFIG)', { timeout: 3_600_000 }, async ([title, goal, offset]) => {
    let nth = Math.ceil(KILL_EVERY / 3) + offset;
    for (; ; nth += KILL_EVERY) {
      const instance = await Instance.deployed(from, site);
      const before = await instance.content();
      const wasKilled = await instance.killMove(to, nth);
      try {
        await instance.move(goal);
        expect(await instance.content()).toEqual(before);
        await instance.expectAtHome(goal);
      } catch (cause) {
        throw new Error(`After a kill at write ${nth}, in ${instance.namespace}`, { cause });
      }
      if (!wasKilled) break;
    }
    expect(nth).toBeGreaterThan(12);
    if (KILL_EVERY === 1) console.log(`From ${from} to ${to}, ${title}: killed at each of ${nth - 1} writes.`);
  });
});

describe('a move is refused, and writes nothing,', () => {
  async function expectRefused(instance, attempt, message) {
    const stateOf = async () => {
      const objects = [...(await instance.objects()), await instance.client.get(instance.resource)];
      const metadata = objects.map((object) => object && { ...object.metadata, managedFields: 0, resourceVersion: 0 });
      return [metadata, await instance.cluster.history(instance.id).catch(({ code }) => code)];
    };
    const before = await stateOf();
    await expect(attempt()).rejects.toThrow(message);
    expect(await stateOf()).toEqual(before);
  }
  const variant = async (more) => (await written(sourceOf(shop.composition.definition.kind, more))).composition;

  test.concurrent.for([
    ['direct', 'crossplane'],
    ['crossplane', 'direct'],
  ])('from %s if anything else would change', async ([from, to]) => {
    const it = await Instance.deployed(from);
    const [fewer, more] = [await variant(''), await variant(`${PASSWORD} configMap('more', {});`)];
    await expectRefused(it, () => it.move(to, { spec: { level: 'info' } }), 'would change in data.level');
    await expectRefused(it, () => it.move(to, {}, fewer), /Secret \S+it-auth is no/);
    await expectRefused(it, () => it.move(to, {}, more), 'it-more is declared, and the instance does not have it');
    await expectRefused(it, () => it.move(to, { atomic: true }), 'atomic');
    await expectRefused(it, () => it.move(to, { wait: false }), 'wait');
  });

  test.concurrent('if an object has drifted, or the last deploy has failed', async () => {
    const it = await Instance.deployed('direct');
    await it.client.patch(it.settings, { data: { mode: 'off' } });
    await expectRefused(it, () => it.move('crossplane'), /data\.mode/);
    await it.client.patch(it.settings, { data: { mode: 'on' } });

    const failing = await variant(`${PASSWORD} simpleDeployment('bad', { image: 'simulated.invalid/unready' });`);
    await expect(it.cluster.deploy(failing, { ...it.id, reuseValues: true, timeoutMs: 8000 })).rejects.toThrow();
    await expectRefused(it, () => it.move('crossplane', {}, failing), 'Its last deploy has not succeeded');
  });

  test.concurrent('if an object was left, or the new back end cannot honour the code', async () => {
    const it = await Instance.deployed('direct');
    const keeping = await variant(`${PASSWORD} configMap('kept', {}, { keep: true });`);
    await it.deploy('direct', { level: 'debug' }, keeping);
    await expectRefused(it, () => it.move('crossplane', {}, keeping), 'keep');

    const claim = "{ spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } } }";
    await it.deploy(
      'direct',
      { level: 'debug' },
      await variant(`${PASSWORD} persistentVolumeClaim('data', ${claim});`),
    );
    await it.deploy('direct', { level: 'debug' });
    await expectRefused(it, () => it.move('crossplane'), /PersistentVolumeClaim \S+it-data is no/);
  });

  test.concurrent('if something has filled in a field that is declared empty', async () => {
    const it = await Instance.deployed('direct');
    const empty = await variant(`${PASSWORD} configMap('trust', { data: { caBundle: '' } });`);
    await it.deploy('direct', {}, empty);
    const filled = { data: { caBundle: 'a certificate' } };
    await it.client.patch({ ...it.settings, name: 'it-trust' }, filled, { fieldManager: 'injector' });
    await expectRefused(it, () => it.move('crossplane', {}, empty), 'is declared empty and has been filled in');
  });

  test.concurrent('to kro while Crossplane owns the kind', async () => {
    const it = await Instance.deployed('direct');
    await expectRefused(it, () => it.move('kro'), 'Crossplane owns the kind');
    await it.move('crossplane');
    await expectRefused(it, () => it.move('kro'), 'cannot both own the kind');
  });

  test.concurrent("if the custom resource has another's finalizer, or is not Trivet's", async () => {
    const it = await Instance.deployed('crossplane');
    const finalizer = [{ op: 'add', path: '/metadata/finalizers/-', value: 'example.com/hold' }];
    await it.client.patch(it.resource, finalizer, { type: 'json' });
    await expectRefused(it, () => it.move('direct'), 'has the finalizer example.com/hold');

    await it.cluster.delete({ ...it.id, orphan: true });
    await expectRefused(it, () => it.move('direct', { reuseValues: false }), 'There is no instance');
    await it.client.patch(it.resource, { metadata: { finalizers: [] } });
  });
});

test('a move to a function that lacks a resource waits, locks out other changes, and can be taken back', async () => {
  const newer = await written(sourceOf(shop.composition.definition.kind, `${PASSWORD} configMap('more', {});`));
  const it = await Instance.deployed('direct', sites.crossplane, newer);
  const before = await it.content();

  const stop = new AbortController();
  const onEvent = ({ type, id, reason }) =>
    type === 'waiting' && id === 'more' && /declare/.test(reason) && stop.abort();
  await expect(it.move('crossplane', { onEvent, signal: stop.signal })).rejects.toThrow();
  expect(stop.signal.aborted).toBe(true);
  expect(await it.cluster.list(it.id)).toMatchObject([{ phase: 'moving' }]);
  for (const attempt of [
    () => it.deploy('direct', {}),
    () => it.cluster.rollback(it.id),
    () => it.cluster.delete(it.id),
  ]) {
    await expect(attempt()).rejects.toMatchObject({ code: 'moving' });
  }
  await expect(it.move('direct', { spec: { level: 'info' } })).rejects.toThrow('other values');

  await it.move('direct');
  expect(await it.content()).toEqual(before);
  await it.expectAtHome('direct');
});

test('a protected object stays so on both sides, and no rollback crosses a move', async () => {
  const vault = await shipped(sourceOf(uniqueKind('Vault'), "configMap('gold', {}, { protect: true });"));
  await installOnCrossplane(vault);
  onTestFinished(() => retire(vault));
  const it = await Instance.deployed('direct', sites.crossplane, vault);
  const marked = async () => {
    const objects = (await it.objects()).filter(({ metadata }) => metadata.annotations?.['trivet.dev/protect']);
    return objects.map(({ metadata }) => metadata.name);
  };
  for (const via of ['crossplane', 'direct']) {
    await it.move(via);
    expect(await marked()).toEqual(['it-gold']);
    await expect(it.cluster.rollback(it.id)).rejects.toMatchObject({ code: 'bad-revision' });
  }
  expect(await it.cluster.history(it.id)).toHaveLength(3);
});
