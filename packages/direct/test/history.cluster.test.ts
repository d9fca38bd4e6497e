import { randomBytes } from 'node:crypto';
import { each, resource } from '@trivet/core';
import { configMap, namespace } from '@trivet/kinds';
import { describe, expect, test } from 'vitest';
import {
  actions,
  address,
  failureOf,
  settings,
  task,
  useCluster,
  widget,
  widgetDefinition,
  workload,
} from './support.js';

const { fresh } = await useCluster();

describe.concurrent('history', () => {
  test('rollback restores objects, fields and status, and prunes what came later', async () => {
    const it = await fresh();
    await it.deploy(() => {
      configMap('settings', { data: { a: '1' } });
      configMap('old', {});
      return { version: 1 };
    });
    await it.deploy(() => {
      configMap('settings', { data: { a: '2', b: '2' } });
      configMap('new', {});
      return { version: 2 };
    });
    expect(await it.rollback()).toMatchObject({ revision: 3, status: { version: 1 }, pruned: [{ id: 'new' }] });
    expect(await it.names('ConfigMap')).toEqual(['it-old', 'it-settings']);
    expect((await it.get('ConfigMap', 'it-settings')).data).toEqual({ a: '1' });
    expect((await it.rollback({ revision: 2 })).status).toEqual({ version: 2 });
    expect((await failureOf(it.rollback({ revision: 9 }))).message).toContain('Its good revisions: 1, 2, 3, 4.');
  });

  test('an atomic deploy restores the last good revision, or removes a first one', async () => {
    const it = await fresh();
    const body = (image) => () => {
      configMap(image.replace(/\W/g, '-'), {});
      workload('web', { image });
    };
    const broken = () => failureOf(it.deploy(body('simulated.invalid/crashing'), { atomic: true }));
    expect((await broken()).message).toContain('what was created has been removed');
    expect(await it.remains()).toEqual([]);
    await it.deploy(body('web:1'));
    expect((await broken()).message).toMatch(/CrashLoopBackOff.*Restored revision 1/s);
    expect(await it.names('ConfigMap')).toEqual(['it-web-1']);
    expect((await it.get('Deployment', 'it-web')).spec.template.spec.containers[0].image).toBe('web:1');
    expect([await it.history(), (await it.status()).health]).toEqual([
      ['1 deployed', '2 failed', '3 deployed'],
      'healthy',
    ]);
  });

  test('an atomic deploy never removes what an earlier, failed one left running', async () => {
    const it = await fresh();
    const body =
      (...ids) =>
      () =>
        void task('bad', { image: 'simulated.invalid/crashing' }, { dependsOn: ids.map((id) => configMap(id, {})) });
    await failureOf(it.deploy(body('old', 'both')));
    await failureOf(it.deploy(body('both', 'new'), { atomic: true }));
    expect(await it.names('ConfigMap')).toEqual(['it-both', 'it-old']);
  });

  test('ten revisions are kept, and failures never push out the last good one', async () => {
    const it = await fresh();
    for (let version = 1; version <= 12; version++) await it.deploy(settings({ version: `${version}` }));
    expect(await it.history()).toHaveLength(10);
    expect(await it.names('Secret')).toHaveLength(11);
    for (const key of ['a b', 'c d', 'e f']) await failureOf(it.deploy(settings({ [key]: '' }), { historyLimit: 2 }));
    expect(await it.history()).toEqual(['12 deployed', '14 failed', '15 failed']);
    await it.rollback({ historyLimit: 2 });
    expect(await it.names('Secret')).toEqual(['trivet.it', 'trivet.it.v15.0', 'trivet.it.v16.0']);
  });

  test('a revision too large for one Secret is split', async () => {
    const it = await fresh();
    const blobs = [0, 1, 2].map(() => randomBytes(500_000).toString('base64'));
    await it.deploy(() => void blobs.map((blob, index) => configMap(`c${index}`, { data: { blob } })));
    expect(await it.names('Secret')).toEqual(['trivet.it', 'trivet.it.v1.0', 'trivet.it.v1.1']);
    await it.deploy(() => {});
    await it.rollback();
    expect((await it.get('ConfigMap', 'it-c2')).data.blob).toBe(blobs[2]);
  });

  test('a record from a newer format is refused by every operation, and stays as it is', async () => {
    const it = await fresh();
    await it.deploy(settings({}));
    const { metadata } = await it.patch('Secret', 'trivet.it', {
      metadata: { annotations: { 'trivet.dev/format': '2' } },
    });
    for (const operation of [() => it.deploy(() => {}), () => it.diff(() => {}), it.rollback, it.remove, it.status]) {
      expect(await failureOf(operation())).toMatchObject({ code: 'newer-record' });
    }
    expect((await it.get('Secret', 'trivet.it')).metadata.resourceVersion).toBe(metadata.resourceVersion);
    expect(await it.direct.list({ namespace: it.namespace })).toMatchObject([{ phase: 'unreadable' }]);
  });
});

describe.concurrent('diff', () => {
  test('works before the namespace and the CRD exist, and writes nothing', async () => {
    const it = await fresh({ create: false });
    const plan = await it.diff(() => {
      namespace('home', { metadata: { name: it.namespace } });
      resource('crd', widgetDefinition(it.group));
      const { status } = widget('widget', it.group);
      configMap('reader', { data: { url: status.url, plain: 'text' } });
      each('copy', status.list, (item) => configMap('of', { data: { item } }));
    });
    expect(actions(plan)).toEqual({
      home: 'create',
      crd: 'create',
      widget: 'create',
      reader: 'create',
      'copy/*/of': 'unknown',
    });
    expect(plan.entries[3].after.data).toEqual({ url: '(known after deploy)', plain: 'text' });
    expect(await it.get('Namespace', it.namespace)).toBeUndefined();
  });

  test('tells updates, replacements and prunes apart, and what an update makes unknown', async () => {
    const it = await fresh();
    const body = (version) => () => {
      const web = workload('web', { replicas: version });
      task('task', { image: `task:${version}` });
      configMap('steady', { data: { ip: address().spec.clusterIP, uid: web.metadata.uid } });
      configMap('volatile', { data: { ready: `${web.status.readyReplicas}` } });
      if (version === 1) configMap('old', {});
    };
    await it.deploy(body(1));
    expect((await it.diff(body(1))).changed).toBe(false);
    const plan = await it.diff(body(2));
    expect(actions(plan)).toEqual({
      web: 'update',
      task: 'replace',
      svc: 'unchanged',
      steady: 'unchanged',
      volatile: 'update',
      old: 'prune',
    });
    expect(plan.entries[0].fields).toEqual(['spec.replicas']);
    expect(plan.entries[1]).toMatchObject({
      fields: ['spec.template.spec.containers[0].image'],
      refusal: expect.stringContaining('replace: true'),
    });
    expect(plan.entries[4].after.data).toEqual({ ready: '(known after deploy)' });
  });

  test('does not hold against an object what the same deploy will first put right', async () => {
    const it = await fresh();
    const body = (field) => () => {
      const schema = { openAPIV3Schema: { type: 'object', properties: { [field]: { type: 'string' } } } };
      resource('crd', widgetDefinition(it.group, { schema }));
      widget('widget', it.group, { [field]: 'set' });
      if (field === 'old') return;
      const serviceAccountName = resource('account', { apiVersion: 'v1', kind: 'ServiceAccount' }).metadata.name;
      resource('pod', {
        apiVersion: 'v1',
        kind: 'Pod',
        spec: { serviceAccountName, containers: [{ name: 'a', image: 'a' }] },
      });
    };
    await it.deploy(body('old'));
    const plan = await it.diff(body('new'));
    expect(actions(plan)).toEqual({ crd: 'update', widget: 'update', account: 'create', pod: 'create' });
    expect(plan.entries[1].fields).toEqual(['old', 'new']);
  });

  test("fails with the server's reason", async () => {
    const it = await fresh();
    const invalid = () => void workload('web', { replicas: -1 });
    const reason = /spec.replicas: Invalid value: -1/;
    expect((await failureOf(it.diff(invalid))).message).toMatch(reason);
    await it.deploy(() => void workload('web'));
    expect((await failureOf(it.diff(invalid, { replace: true }))).message).toMatch(reason);
  });
});
