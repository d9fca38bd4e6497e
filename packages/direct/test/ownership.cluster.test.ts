import { resource } from '@trivet/core';
import { configMap, horizontalPodAutoscaler, namespace, persistentVolumeClaim, service } from '@trivet/kinds';
import { describe, expect, test } from 'vitest';
import {
  actions,
  changes,
  claimSpec,
  failureOf,
  settings,
  task,
  until,
  useCluster,
  widget,
  widgetDefinition,
  workload,
} from './support.js';

const { client, fresh } = await useCluster();
const theirs = (data, name = 'it-settings') => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name }, data });
const exists = { readyWhen: 'exists' };

describe.concurrent("somebody else's object", () => {
  test('is refused before anything is written, skipped on request, and never deleted', async () => {
    const it = await fresh();
    await it.kubectl(['create', '-f-'], theirs({ a: 'theirs' }));
    const before = await it.get('ConfigMap', 'it-settings');
    const body = () => {
      const { metadata } = configMap('settings', { data: { a: 'ours' } });
      for (let index = 0; index < 12; index++) configMap(`c${index}`, { data: { uid: metadata.uid } });
    };
    expect(await failureOf(it.deploy(body))).toMatchObject({
      code: 'foreign',
      message: expect.stringContaining("foreign: 'adopt'"),
    });
    expect(await it.remains()).toEqual(['it-settings']);
    expect((await it.diff(body)).entries[0]).toMatchObject({
      action: 'adopt',
      refusal: expect.stringContaining("foreign: 'adopt'"),
    });

    expect(changes(await it.deploy(body, { foreign: 'skip' }))).toMatchObject({ settings: 'skipped', c0: 'created' });
    expect(it.warnings()).toContain('was left as it is');
    await it.remove();
    expect(await it.get('ConfigMap', 'it-settings')).toEqual(before);
  });

  test('that appears during the deploy is refused too', async () => {
    const it = await fresh();
    const deploying = failureOf(
      it.deploy(() => void configMap('settings', { data: configMap.external('gate', { name: 'gate' }).data })),
    );
    await it.waitsFor('gate', 'was not found');
    await it.kubectl(['create', '-f-'], theirs({ a: 'theirs' }));
    await it.kubectl(['create', '-f-'], theirs({ a: 'ours' }, 'gate'));
    expect((await deploying).code).toBe('foreign');
    await it.remove();
    expect((await it.get('ConfigMap', 'it-settings')).data).toEqual({ a: 'theirs' });
  });

  test('that was applied client-side is adopted, and its fields can then be dropped', async () => {
    const it = await fresh();
    await it.kubectl(['apply', '-f-'], theirs({ a: '1', b: '2', c: '3' }));
    const { uid } = (await it.get('ConfigMap', 'it-settings')).metadata;
    expect((await it.diff(settings({ a: '9', b: '2' }), { foreign: 'adopt' })).entries[0].fields).toEqual([
      'data.a',
      'data.c',
    ]);
    expect(changes(await it.deploy(settings({ a: '9', b: '2' }), { foreign: 'adopt' }))).toEqual({
      settings: 'adopted',
    });
    await it.deploy(settings({ a: '9' }));
    const { data, metadata } = await it.get('ConfigMap', 'it-settings');
    expect([data, metadata.uid, metadata.annotations]).toEqual([{ a: '9' }, uid, undefined]);
  });

  test('that was adopted is given back, not deleted, when an atomic deploy fails', async () => {
    const it = await fresh();
    await it.kubectl(['create', '-f-'], theirs({ a: '1' }));
    const body = () =>
      void task(
        'bad',
        { image: 'simulated.invalid/crashing' },
        { dependsOn: [configMap('settings', { data: { a: '1' } })] },
      );
    await failureOf(it.deploy(body, { foreign: 'adopt', atomic: true }));
    expect(await it.remains()).toEqual(['it-settings']);
    expect((await it.get('ConfigMap', 'it-settings')).metadata.labels).toBeUndefined();
  });

  test('that took the name of ours, or was adopted by another instance, is not deleted', async () => {
    const it = await fresh();
    const shared = () => void configMap('shared', { metadata: { name: 'shared' } });
    await it.deploy(() => [shared(), settings({})()][0]);
    await it.kubectl(['delete', 'cm', 'it-settings']);
    await it.kubectl(['create', '-f-'], theirs({}));
    expect((await failureOf(it.deploy(shared, { name: 'other' }))).message).toContain('another instance');
    await it.deploy(shared, { name: 'other', foreign: 'adopt' });
    expect((await it.remove()).left).toHaveLength(2);
    expect(await it.names('ConfigMap')).toEqual(['it-settings', 'shared']);
  });
});

describe.concurrent('fields', () => {
  test('that another applier owns need force', async () => {
    const it = await fresh();
    await it.deploy(settings({ a: '1' }));
    await it.kubectl(
      ['apply', '--server-side', '--force-conflicts', '--field-manager=argo', '-f-'],
      theirs({ a: '2' }),
    );
    expect(await failureOf(it.deploy(settings({ a: '1' })))).toMatchObject({
      code: 'conflict',
      message: expect.stringContaining('.data.a ("argo")'),
    });
    expect((await it.diff(settings({ a: '1' }))).entries[0].refusal).toContain('force: true');
    await it.deploy(settings({ a: '1' }), { force: true });
    expect((await it.get('ConfigMap', 'it-settings')).data).toEqual({ a: '1' });
  });

  test('that are immutable are explained, and replaced only on request and on proof', async () => {
    const it = await fresh();
    const uid = async () => (await it.get('Job', 'it-task')).metadata.uid;
    await it.deploy(() => void task('task'));
    const first = await uid();
    const error = await failureOf(it.deploy(() => void task('task', { image: 'task:2' })));
    expect(error).toMatchObject({
      code: 'immutable',
      message: expect.stringMatching(/spec.template of Job .* is immutable.*replace: true/s),
    });
    expect(
      (await failureOf(it.deploy(() => void task('task', { image: 'task:2', parallelism: -1 }), { replace: true })))
        .code,
    ).toBe('rejected');
    expect(
      (await failureOf(it.deploy(() => void task('task', { image: 'task:2' }, { keep: true }), { replace: true })))
        .code,
    ).toBe('immutable');
    expect(await uid()).toBe(first);
    expect(changes(await it.deploy(() => void task('task', { image: 'task:2' }), { replace: true }))).toEqual({
      task: 'replaced',
    });
    expect(await uid()).not.toBe(first);
  });

  test('of a claim are replaced only with its own opt-in', async () => {
    const it = await fresh();
    const body =
      (mode, options = {}) =>
      () =>
        void persistentVolumeClaim('data', { spec: claimSpec({ accessModes: [mode] }) }, options);
    await it.deploy(body('ReadWriteOnce'));
    expect((await failureOf(it.deploy(body('ReadWriteMany'), { replace: true }))).message).toContain(
      'replaceable: true',
    );
    expect(changes(await it.deploy(body('ReadWriteMany', { replaceable: true }), { replace: true }))).toEqual({
      data: 'replaced',
    });
  });

  test('handing replicas to an autoscaler does not drop to one', async () => {
    const it = await fresh();
    const live = () => it.get('Deployment', 'it-web');
    const scaled = () => {
      const scaleTargetRef = { apiVersion: 'apps/v1', kind: 'Deployment', name: workload('web').metadata.name };
      horizontalPodAutoscaler('scaler', { spec: { scaleTargetRef, minReplicas: 1, maxReplicas: 5 } });
    };
    await it.deploy(() => void workload('web', { replicas: 3 }));
    expect(actions(await it.diff(scaled))).toEqual({ web: 'unchanged', scaler: 'create' });
    await it.deploy(scaled);
    expect(await live()).toMatchObject({ metadata: { generation: 1 }, spec: { replicas: 3 } });
    await it.deploy(() => void workload('web', { replicas: 2 }));
    await it.deploy(() => void workload('web'));
    expect((await live()).spec.replicas).toBe(1);
  });

  test("a custom resource's map can be emptied, and a bad merge is not taken for an immutable change", async () => {
    const it = await fresh();
    const map = { type: 'object', additionalProperties: { type: 'string' } };
    const properties = { 'a/b': map, one: { type: 'string' }, other: { type: 'string' } };
    const rules = {
      'x-kubernetes-validations': [{ rule: '!(has(self.one) && has(self.other))', message: 'not both' }],
    };
    const schema = {
      openAPIV3Schema: { type: 'object', properties: { spec: { type: 'object', properties, ...rules } } },
    };
    const body = (spec) => () => {
      resource('crd', widgetDefinition(it.group, { schema }));
      widget('widget', it.group, { spec });
    };
    await it.deploy(body({ 'a/b': { team: 'x' } }));
    expect(actions(await it.diff(body({ 'a/b': {} }))).widget).toBe('update');
    expect(changes(await it.deploy(body({ 'a/b': {} }), { replace: true })).widget).toBe('updated');
    expect((await it.get('Widget', 'it-widget')).spec).toEqual({ 'a/b': {} });

    await it.patch('Widget', 'it-widget', { spec: { other: 'theirs' } });
    expect(changes(await it.deploy(body({ one: 'ours' }), { replace: true })).widget).toBe('updated');
    expect((await it.get('Widget', 'it-widget')).spec).toEqual({ one: 'ours' });
  });

  test('a Deployment switches to Recreate and back', async () => {
    const it = await fresh();
    const recreate = () => void workload('web', { strategy: { type: 'Recreate' } });
    await it.deploy(() => void workload('web'));
    expect((await it.diff(recreate)).entries[0]).toMatchObject({
      action: 'update',
      after: { spec: { strategy: { type: 'Recreate' } } },
    });
    expect(changes(await it.deploy(recreate))).toEqual({ web: 'updated' });
    await it.deploy(() => void workload('web'));
    expect((await it.get('Deployment', 'it-web')).spec.strategy.type).toBe('RollingUpdate');
  });
});

describe.concurrent('pruning', () => {
  test('removes a resource and a field, but only once the rest has succeeded', async () => {
    const it = await fresh();
    await it.deploy(() => [settings({ a: '1', b: '2' })(), configMap('old', {})][0]);
    await failureOf(it.deploy(() => void task('bad', { image: 'simulated.invalid/crashing' })));
    expect(await it.names('ConfigMap')).toEqual(['it-old', 'it-settings']);
    await it.deploy(settings({ a: '1' }));
    expect(await it.remains()).toEqual([
      'it-settings',
      'trivet.it',
      'trivet.it.v1.0',
      'trivet.it.v2.0',
      'trivet.it.v3.0',
    ]);
    expect((await it.get('ConfigMap', 'it-settings')).data).toEqual({ a: '1' });
  });

  test('a renamed id with the same object name deletes nothing', async () => {
    const it = await fresh();
    await it.deploy(() => void configMap('before', { metadata: { name: 'same' } }));
    const { uid } = (await it.get('ConfigMap', 'same')).metadata;
    expect(await it.deploy(() => void configMap('after', { metadata: { name: 'same' } }))).toMatchObject({
      pruned: [],
    });
    expect((await it.get('ConfigMap', 'same')).metadata.uid).toBe(uid);
  });

  test("the copies of a Service's labels are not pruned", async () => {
    const it = await fresh();
    const svc = () => void service('svc', { spec: { selector: { app: 'web' }, ports: [{ port: 80 }] } });
    await it.deploy(() => [svc(), resource('own', { apiVersion: 'v1', kind: 'Endpoints' })][0]);
    const { uid } = await until(async () => (await it.get('Endpoints', 'it-svc')).metadata);
    expect((await it.deploy(svc)).pruned).toMatchObject([{ id: 'own' }]);
    expect((await it.get('Endpoints', 'it-svc')).metadata.uid).toBe(uid);
  });

  test('a renamed claim stays until that is asked for', async () => {
    const it = await fresh();
    const claim = (id) => () => void persistentVolumeClaim(id, { spec: claimSpec() });
    await it.deploy(claim('one'));
    expect(actions(await it.diff(claim('two')))).toEqual({ two: 'create', one: 'leave' });
    expect((await it.deploy(claim('two'))).left).toMatchObject([
      { id: 'one', reason: expect.stringContaining('pruneClaims: true') },
    ]);
    expect(await it.status()).toMatchObject({
      health: 'healthy',
      resources: [{ state: 'leftover' }, { state: 'ready' }],
    });
    await it.deploy(claim('two'), { pruneClaims: true });
    await it.deploy(claim('three'));
    await it.remove();
    expect(await it.names('PersistentVolumeClaim')).toEqual(['it-two']);
  });

  test('keep survives prune and delete, with its Namespace and CRD, and is taken up again', async () => {
    const it = await fresh();
    const other = `${it.namespace}-other`;
    const body = () => {
      namespace('ns', { metadata: { name: other } });
      resource('crd', widgetDefinition(it.group));
      widget('widget', it.group, { metadata: { namespace: other } }, { keep: true, ...exists });
    };
    await it.deploy(body);
    expect(await it.deploy(() => {})).toMatchObject({
      pruned: [],
      left: [{ id: 'widget' }, { id: 'crd' }, { id: 'ns' }],
    });
    expect(changes(await it.deploy(body))).toEqual({ ns: 'unchanged', crd: 'unchanged', widget: 'unchanged' });
    expect(await it.remove()).toMatchObject({ deleted: [], left: { length: 3 } });
    expect(
      await client.get({ apiVersion: `${it.group}/v1`, kind: 'Widget', name: 'it-widget', namespace: other }),
    ).toBeDefined();
  });

  test("a CRD or a Namespace that holds other people's objects is left, and goes once it is empty", async () => {
    const it = await fresh();
    const other = `${it.namespace}-other`;
    await it.deploy(() => {
      namespace('ns', { metadata: { name: other } });
      resource('crd', widgetDefinition(it.group));
    });
    const stranger = { apiVersion: `${it.group}/v1`, kind: 'Widget', name: 'theirs', namespace: other };
    await until(() =>
      client.create({
        apiVersion: stranger.apiVersion,
        kind: 'Widget',
        metadata: { name: 'theirs', namespace: other },
      }),
    );
    expect(actions(await it.diff(() => {}))).toEqual({ ns: 'leave', crd: 'leave' });
    await it.deploy(() => {});
    expect(it.warnings().match(/still holds Widget \S+theirs/g)).toHaveLength(2);
    await client.delete(stranger);
    expect((await it.deploy(() => {})).pruned).toMatchObject([{ id: 'crd' }, { id: 'ns' }]);
    expect(await it.get('Namespace', other)).toBeUndefined();
  });
});

describe.concurrent('delete', () => {
  const finalizers = ['trivet.dev/clean-up'];

  test('removes objects with finalizers while their operator still runs', async () => {
    const it = await fresh();
    await it.deploy(() => {
      workload('operator');
      resource('crd', widgetDefinition(it.group));
      widget('widget', it.group, { metadata: { finalizers } }, exists);
    });
    const removing = it.remove();
    await it.waitsFor('widget', 'trivet.dev/clean-up');
    expect((await it.get('Deployment', 'it-operator')).metadata.deletionTimestamp).toBeUndefined();
    await it.patch('Widget', 'it-widget', { metadata: { finalizers: null } });
    expect((await removing).deleted.map(({ id }) => id)).toEqual(['widget', 'operator', 'crd']);
  });

  test('names the finalizer and the pod in the way on a timeout, and can be run again', async () => {
    const it = await fresh();
    await it.deploy(() => {
      configMap('held', { metadata: { finalizers } });
      persistentVolumeClaim('data', { spec: claimSpec() });
    });
    const user = () =>
      void workload('user', { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'it-data' } }] });
    await it.deploy(user, { name: 'other' });
    await until(async () => {
      const { message } = await failureOf(it.remove({ timeoutMs: 1500 }));
      expect(message).toMatch(/held: .*finalizer trivet.dev\/clean-up/);
      expect(message).toMatch(/data: .*pvc-protection; used by the pod other-user/);
    });
    expect((await it.status()).phase).toBe('interrupted');
    await it.patch('ConfigMap', 'it-held', { metadata: { finalizers: null } });
    await it.remove({ name: 'other' });
    await it.remove();
    expect(await it.remains()).toEqual([]);
  });

  test('a deploy waits out an object that is being deleted', async () => {
    const it = await fresh();
    await it.deploy(settings({}));
    await it.patch('ConfigMap', 'it-settings', { metadata: { finalizers } });
    await it.kubectl(['delete', 'cm', 'it-settings', '--wait=false']);
    const deploying = it.deploy(settings({}));
    await it.waitsFor('settings', 'is being deleted');
    await it.patch('ConfigMap', 'it-settings', { metadata: { finalizers: null } });
    expect(changes(await deploying)).toEqual({ settings: 'created' });
  });

  test('what goes with a Namespace that is being deleted is created again', async () => {
    const it = await fresh();
    const name = `${it.namespace}-other`;
    const body = () => {
      namespace('ns', { metadata: { name } });
      configMap('inside', { metadata: { namespace: name } });
    };
    await it.deploy(body);
    await it.kubectl(['delete', 'namespace', name, '--wait=false']);
    expect(changes(await it.deploy(body))).toEqual({ ns: 'created', inside: 'created' });
  });

  test('an instance may declare its own namespace, which goes last and only if nothing else is in it', async () => {
    const it = await fresh({ create: false });
    const body = () => {
      namespace('home', { metadata: { name: it.namespace } });
      workload('web');
      service('svc', { spec: { selector: { app: 'web' }, ports: [{ port: 80 }] } });
    };
    await it.deploy(body);
    await it.kubectl(['create', '-f-'], theirs({}));
    expect((await it.remove()).left).toMatchObject([{ id: 'home' }]);
    expect(await it.remains()).toEqual(['it-settings', 'trivet.it']);
    await it.kubectl(['delete', 'cm', 'it-settings']);
    expect((await it.remove()).deleted.at(-1).id).toBe('home');
    expect(await it.get('Namespace', it.namespace)).toBeUndefined();
  });
});

describe.concurrent('the lock', () => {
  const gated = () => void configMap('settings', { data: configMap.external('gate', { name: 'gate' }).data });

  test('lets one deploy run, while another waits or is told who holds it', async () => {
    const it = await fresh();
    const first = it.deploy(gated);
    await it.waitsFor('gate', 'was not found');
    await until(async () => {
      expect(await failureOf(it.deploy(gated, { timeoutMs: 500 }))).toMatchObject({
        code: 'locked',
        message: expect.stringContaining(`pid ${process.pid}`),
      });
    });
    const second = it.deploy(settings({ a: 'second' }));
    await it.kubectl(['create', '-f-'], theirs({ a: 'first' }, 'gate'));
    expect([(await first).revision, (await second).revision]).toEqual([1, 2]);
    expect((await it.get('ConfigMap', 'it-settings')).data).toEqual({ a: 'second' });
  });

  test('of a holder on another machine expires by itself', async () => {
    const it = await fresh();
    const spec = { holderIdentity: 'ci@elsewhere pid 1', leaseDurationSeconds: 1 };
    await it.kubectl(['create', '-f-'], {
      apiVersion: 'coordination.k8s.io/v1',
      kind: 'Lease',
      metadata: { name: 'trivet.it' },
      spec,
    });
    await it.deploy(settings({}));
    expect(it.events[0]).toEqual({ type: 'locked', holder: 'ci@elsewhere pid 1' });
  });

  test('stops a holder that has lost it, and stays with whoever has it now', async () => {
    const it = await fresh({ leaseSeconds: 15 });
    const deploying = failureOf(it.deploy(gated));
    await it.waitsFor('gate', 'was not found');
    await it.patch('Lease', 'trivet.it', { spec: { holderIdentity: 'usurper' } });
    expect(await deploying).toMatchObject({ code: 'lock-lost', message: expect.stringContaining('usurper took it') });
    expect((await it.get('Lease', 'trivet.it')).spec.holderIdentity).toBe('usurper');
  });
});
