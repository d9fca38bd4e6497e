import { resource } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import { describe, expect, test } from 'vitest';
import { changes, claimSpec, failureOf, task, until, useCluster, widget, widgetDefinition } from './support.js';
import { declare, object, podSpec, workloadOf } from './writing.js';

const { cluster, client, fresh } = await useCluster();

const claimsIn = async ({ namespace }) =>
  (await client.list({ apiVersion: 'v1', kind: 'PersistentVolumeClaim', namespace })).items;

describe.concurrent('replacing', () => {
  test('a StatefulSet that deletes its claims leaves them, those of scaled-down pods too', async () => {
    const it = await fresh();
    const db = (serviceName, replicas) =>
      workloadOf('StatefulSet', 'db', {
        serviceName,
        replicas,
        persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Delete' },
        volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimSpec() }],
      });
    await it.deploy(declare(db('one', 2)));
    await it.deploy(declare(db('one', 1)));
    const before = await claimsIn(it);
    expect(before.map(({ metadata }) => metadata.ownerReferences?.[0].kind)).toEqual(['StatefulSet', 'StatefulSet']);

    expect(changes(await it.deploy(declare(db('two', 1)), { replace: true }))).toEqual({ db: 'replaced' });
    const identities = (claims) => claims.map(({ metadata }) => [metadata.uid, metadata.deletionTimestamp]);
    expect(identities(await claimsIn(it))).toEqual(identities(before));
    expect((await it.get('StatefulSet', 'db')).spec.persistentVolumeClaimRetentionPolicy.whenDeleted).toBe('Delete');
  });

  const withRule = (type, rule, message) => ({ type, 'x-kubernetes-validations': [{ rule, message }] });
  const spec = {
    type: 'object',
    properties: {
      version: withRule('integer', 'self <= oldSelf + 1', 'one version at a time'),
      engine: withRule('string', 'self == oldSelf', 'choose once'),
      size: { type: 'integer' },
      locked: { type: 'boolean' },
    },
    'x-kubernetes-validations': [{ rule: '!has(self.locked) || self.size <= oldSelf.size', message: 'it is locked' }],
  };
  const definition = (it) =>
    widgetDefinition(it.group, { schema: { openAPIV3Schema: { type: 'object', properties: { spec } } } });
  const database =
    (it, changed = {}, options = {}) =>
    () =>
      void widget(
        'db',
        it.group,
        { spec: { version: 1, engine: 'a', size: 1, ...changed } },
        { readyWhen: 'exists', ...options },
      );
  async function install(it) {
    await it.deploy(declare(definition(it)), { name: 'crd' });
    await until(() => it.deploy(database(it)));
    return (await it.get('Widget', 'it-db')).metadata.uid;
  }

  test("is not the way around a CRD's rule, whose reason is shown, unless the resource is replaceable", async () => {
    const it = await fresh();
    const uid = await install(it);
    const skipping = database(it, { version: 3 });
    const plain = await failureOf(it.deploy(skipping));
    expect(plain).toMatchObject({ code: 'rejected', message: expect.stringContaining('one version at a time') });
    expect(plain.message).not.toMatch(/immutable|replace/);
    expect((await it.diff(skipping, { replace: true })).entries).toMatchObject([
      { action: 'update', refusal: expect.stringContaining('one version at a time') },
    ]);
    for (const changed of [{ version: 3 }, { version: 3, engine: 'b' }]) {
      expect((await failureOf(it.deploy(database(it, changed), { replace: true }))).code).toBe('rejected');
    }
    await it.patch('Widget', 'it-db', { spec: { locked: true } });
    const locked = await failureOf(it.deploy(database(it, { size: 2 }), { replace: true, force: true }));
    expect(locked.message).toContain('it is locked');
    expect(await it.get('Widget', 'it-db')).toMatchObject({ metadata: { uid }, spec: { locked: true } });

    const replaced = await it.deploy(database(it, { version: 3 }, { replaceable: true }), { replace: true });
    expect(changes(replaced)).toEqual({ db: 'replaced' });
  });

  test('goes on for a field that is truly immutable, also for somebody who may not read the CRD', async () => {
    const owner = await fresh();
    await install(owner);
    const rules = [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }];
    const { kubeconfig } = await cluster.createUser({ namespace: owner.namespace, rules });
    const it = await fresh({ create: false, kubeconfig });
    const options = { namespace: owner.namespace };
    await until(async () =>
      expect(await failureOf(it.deploy(database(owner, { engine: 'b' }), options))).toMatchObject({
        code: 'immutable',
        message: expect.stringMatching(/spec.engine .*choose once/),
      }),
    );
    const replaced = await it.deploy(database(owner, { engine: 'b' }), { ...options, replace: true });
    expect(changes(replaced)).toEqual({ db: 'replaced' });
  });

  test("needs an opt-in where an operator's claims would go with the resource", async () => {
    const it = await fresh();
    const ownerReferences = [{ apiVersion: `${it.group}/v1`, kind: 'Widget', name: 'it-db', uid: await install(it) }];
    const metadata = { namespace: it.namespace, ownerReferences };
    await client.create(object('PersistentVolumeClaim', 'db-1', { metadata, spec: claimSpec() }));
    const error = await failureOf(it.deploy(database(it, { engine: 'b' }), { replace: true }));
    expect(error.fix).toMatch(/destroys the volume claims that it owns \(db-1\).*replaceable: true/);
  });

  test.each(['Invalid', 'Forbidden'])('is not the way around an admission policy that answers %s', async (reason) => {
    const it = await fresh();
    const settings = (version) => object('ConfigMap', 'db', { data: { version } });
    await it.deploy(declare(settings('1')));
    const resourceRules = [{ apiGroups: [''], apiVersions: ['v1'], operations: ['UPDATE'], resources: ['configmaps'] }];
    const validations = [{ expression: "object.data.version != '3'", message: 'one version at a time', reason }];
    const namespaceSelector = { matchLabels: { 'kubernetes.io/metadata.name': it.namespace } };
    const matchConstraints = {
      resourceRules,
      namespaceSelector,
      objectSelector: { matchExpressions: [{ key: 'applyset.kubernetes.io/part-of', operator: 'Exists' }] },
    };
    await client.create(object('ValidatingAdmissionPolicy', it.namespace, { spec: { matchConstraints, validations } }));
    await client.create(
      object('ValidatingAdmissionPolicyBinding', it.namespace, {
        spec: { policyName: it.namespace, validationActions: ['Deny'] },
      }),
    );
    await until(() => expect(it.patch('ConfigMap', 'db', settings('3'), { dryRun: true })).rejects.toThrow('denied'));

    const error = await failureOf(it.deploy(declare(settings('3')), { replace: true }));
    expect(error).toMatchObject({ code: 'rejected', message: expect.stringContaining('one version at a time') });
    expect((await it.get('ConfigMap', 'db')).data).toEqual({ version: '1' });
  });
});

describe.concurrent('going back after a claim has grown', () => {
  async function grown(how) {
    const it = await fresh();
    const storageClassName = it.namespace;
    await client.create(
      object('StorageClass', storageClassName, {
        provisioner: 'testing.trivet.dev/simulated',
        allowVolumeExpansion: true,
      }),
    );
    const body =
      (storage, fails = false) =>
      () => {
        const spec = claimSpec({ storageClassName, resources: { requests: { storage } } });
        const metadata = { labels: { storage } };
        const claim = resource('data', object('PersistentVolumeClaim', 'data', { metadata, spec }), {
          replaceable: true,
        });
        const settings = configMap('settings', { data: { storage } }, { dependsOn: [claim] });
        if (fails) task('bad', { image: 'simulated.invalid/crashing' }, { dependsOn: [settings] });
      };
    await it.deploy(body('1Gi'));
    const { uid } = (await it.get('PersistentVolumeClaim', 'data')).metadata;
    await how(it, body('2Gi', true));

    expect((await it.get('ConfigMap', 'it-settings')).data).toEqual({ storage: '1Gi' });
    expect(await it.get('PersistentVolumeClaim', 'data')).toMatchObject({
      metadata: { uid, labels: { storage: '1Gi' } },
      spec: { resources: { requests: { storage: '2Gi' } } },
    });
    expect(it.warnings()).toContain('stays at 2Gi');
    expect((await it.diff(body('1Gi'))).entries[0].refusal).toContain('immutable');
  }

  test('by an atomic deploy restores the rest, and keeps the claim even with replace', () =>
    grown(async (it, failing) => {
      expect((await failureOf(it.deploy(failing, { atomic: true, replace: true }))).message).toContain(
        'Restored revision 1',
      );
    }));

  test('by a rollback does the same', () =>
    grown(async (it, failing) => {
      await failureOf(it.deploy(failing));
      await it.rollback();
    }));
});

describe.concurrent('a refusal gives its real cause', () => {
  test('a value that is no quantity, by its line and field, before any write', async () => {
    const it = await fresh();
    const body = (memory) => () => {
      const dependsOn = [configMap('settings', { data: { memory } })];
      resource('web', workloadOf('Deployment', 'web', {}, podSpec({}, { resources: { limits: { memory } } })), {
        dependsOn,
      });
    };
    await it.deploy(body('12Gi'));
    it.log.length = 0;
    for (const operation of [it.diff, it.deploy]) {
      expect(await failureOf(operation(body('12GB')))).toMatchObject({
        code: 'invalid-value',
        problem: 'spec.template.spec.containers[0].resources.limits.memory is "12GB", which is not a quantity.',
        source: { file: expect.stringContaining('replacing.cluster') },
      });
    }
    expect(it.log).toEqual([]);
  });

  test('a full quota', async () => {
    const it = await fresh();
    await it.kubectl(['create', 'quota', 'none', '--hard=count/services=0']);
    await until(async () => expect((await it.get('ResourceQuota', 'none')).status.used).toBeDefined());
    const body = declare(object('Service', 'web', { spec: { ports: [{ port: 80 }] } }));
    await until(async () => expect((await failureOf(it.diff(body))).code).toBe('quota'));
    expect(await failureOf(it.deploy(body))).toMatchObject({
      code: 'quota',
      fix: expect.stringContaining('quota raised'),
    });
  });

  test("a namespace that is being deleted, whether it is the instance's or another", async () => {
    const [it, leaving] = [await fresh(), await fresh()];
    const held = object('ConfigMap', 'held', { metadata: { finalizers: ['trivet.dev/hold'] } });
    await leaving.kubectl(['create', '-f-'], held);
    await leaving.kubectl(['delete', 'namespace', leaving.namespace, '--wait=false']);
    await until(() => expect(leaving.kubectl(['create', 'cm', 'a', '--dry-run=server'])).rejects.toThrow('terminated'));
    const body = declare(object('ConfigMap', 'new', { metadata: { namespace: leaving.namespace } }));
    for (const from of [it, leaving]) expect((await failureOf(from.deploy(body))).code).toBe('namespace-terminating');
  });

  test('a class that cannot resize', async () => {
    const it = await fresh();
    const claim = (storage) =>
      declare(object('PersistentVolumeClaim', 'data', { spec: claimSpec({ resources: { requests: { storage } } }) }));
    await it.deploy(claim('1Gi'));
    expect(await failureOf(it.deploy(claim('2Gi')))).toMatchObject({
      code: 'rejected',
      fix: expect.stringContaining('allowVolumeExpansion'),
    });
  });
});
