// Nothing is destroyed as a side effect, whatever has happened to the record or to the objects.
import { gzipSync } from 'node:zlib';
import { refOf } from '@trivet/client';
import { generatedSecret, resource } from '@trivet/core';
import { configMap, namespace, persistentVolumeClaim, secret, service, statefulSet } from '@trivet/kinds';
import { describe, expect, test } from 'vitest';
import { backUp, restoreInto, versionsOf } from './backup.js';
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

const { cluster, client, fresh } = await useCluster();
const exists = { readyWhen: 'exists' };
const theirs = (data, more = {}) => ({
  apiVersion: 'v1',
  kind: 'ConfigMap',
  metadata: { name: 'it-settings' },
  data,
  ...more,
});
const thenFail = (body) => () => void task('bad', { image: 'simulated.invalid/crashing' }, { dependsOn: body() });
const ids = (objects) => objects.map(({ id }) => id).sort();
const controlledBy = ({ apiVersion, kind, metadata: { name, uid } }) => ({
  ownerReferences: [{ apiVersion, kind, name, uid, controller: true }],
});

describe.concurrent('a record that a backup restored into another namespace', () => {
  const shop = (role) => () => [
    configMap('settings', { data: { a: '1' } }),
    persistentVolumeClaim('data', { spec: claimSpec() }),
    resource('role', { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', metadata: { name: role } }),
  ];
  async function copied() {
    const [original, copy] = [await fresh(), await fresh()];
    const body = shop(original.namespace);
    await original.deploy(() => void body());
    await restoreInto(client, await backUp(client, original.namespace), copy.namespace);
    const role = { apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole', name: original.namespace };
    const look = async () => versionsOf([...(await backUp(client, original.namespace)), await client.get(role)]);
    return { original, copy, body, look, before: await look() };
  }

  test('never leads to the original, by an atomic deploy, a rollback or a delete', async () => {
    const { original, copy, body, look, before } = await copied();
    const error = await failureOf(copy.deploy(thenFail(body), { foreign: 'adopt', atomic: true, pruneClaims: true }));
    expect(error.message).toContain('has been given back: ');
    expect(copy.warnings()).toContain(`is a copy, from the namespace ${original.namespace}`);
    expect((await failureOf(copy.rollback({ revision: 1, foreign: 'adopt' }))).message).toContain("the original's");
    expect((await copy.remove({ pruneClaims: true })).deleted).toEqual([]);
    expect(await look()).toEqual(before);
    expect((await original.status()).health).toBe('healthy');
  });

  test('is taken up, without what the original still has', async () => {
    const { copy, body, look, before } = await copied();
    const expected = { settings: 'adopt', data: 'adopt', role: 'skip' };
    expect(actions(await copy.diff(() => void body(), { foreign: 'adopt' }))).toEqual(expected);
    const adopt = async () => changes(await copy.deploy(() => void body(), { foreign: 'adopt', reuseValues: true }));
    expect(await adopt()).toEqual({ settings: 'adopted', data: 'adopted', role: 'skipped' });
    expect(await adopt()).toEqual({ settings: 'unchanged', data: 'unchanged', role: 'skipped' });
    expect((await failureOf(copy.rollback())).code).toBe('bad-revision');
    expect(ids((await copy.remove()).deleted)).toEqual(['data', 'settings']);
    expect([await copy.remains(), await look()]).toEqual([[], before]);
  });

  test('takes up the rest too, once the original is gone', async () => {
    const { original, copy, body } = await copied();
    await original.kubectl(['delete', 'secrets', '--all']);
    expect(changes(await copy.deploy(() => void body(), { foreign: 'adopt' })).role).toBe('adopted');
  });
});

describe.concurrent('a record that is lost', () => {
  const overwrite = (content) => (it) =>
    it.patch('Secret', 'trivet.it', { data: { record: content.toString('base64') } });
  const remove = (it) => it.kubectl(['delete', 'secret', 'trivet.it']);
  const accidents = [
    ['deleted', remove],
    ['garbled', overwrite(Buffer.from('nonsense'))],
    ['of the wrong shape', overwrite(gzipSync('{"members":[{}],"graph":[],"history":[]}'))],
  ];

  test.each(accidents)('%s: delete leaves only what it would have left anyway', async (_, accident) => {
    const it = await fresh();
    const base = () => [
      configMap('kept', {}, { keep: true }),
      service('svc', { spec: { selector: { a: 'b' }, ports: [{ port: 80 }] } }),
    ];
    await it.deploy(() => {
      configMap('kept-earlier', {}, { keep: true });
      persistentVolumeClaim('earlier', { spec: claimSpec() });
    });
    await it.deploy(() => void base());
    await failureOf(
      it.deploy(thenFail(() => [...base(), configMap('extra', {}), configMap('kept-later', {}, { keep: true })])),
    );
    await accident(it);
    expect(await it.direct.list({ namespace: it.namespace })).toMatchObject([{ name: 'it', phase: 'unreadable' }]);
    expect(await it.history()).toEqual(['1 deployed', '2 deployed', '3 failed']);

    expect(ids((await it.remove()).deleted)).toEqual(['bad', 'extra', 'svc']);
    expect(await it.names('ConfigMap')).toEqual(['it-kept', 'it-kept-earlier', 'it-kept-later']);
    expect(await it.names('PersistentVolumeClaim')).toEqual(['it-earlier']);
    await it.remove({ pruneClaims: true });
    expect([await it.names('PersistentVolumeClaim'), await it.names('Secret')]).toEqual([[], []]);
  });

  test('status, diff, rollback and deploy go on as before, with rights in one namespace', async () => {
    const admin = await fresh();
    const rules = [
      { apiGroups: ['', 'coordination.k8s.io'], resources: ['secrets', 'configmaps', 'leases'], verbs: ['*'] },
    ];
    const { kubeconfig } = await cluster.createUser({ rules, namespace: admin.namespace });
    const it = await fresh({ create: false, namespace: admin.namespace, kubeconfig });
    const only = (id) => () => ({ name: configMap(id, {}).metadata.name });
    await it.deploy(only('one'));
    await it.deploy(only('two'));
    await remove(it);
    expect(await it.status()).toMatchObject({
      health: 'healthy',
      status: { name: 'it-two' },
      resources: [{ drifted: false }],
    });
    expect(actions(await it.diff(only('three')))).toEqual({ three: 'create', two: 'prune' });
    expect(await it.rollback()).toMatchObject({ revision: 3, pruned: [{ id: 'two' }] });
    await remove(it);
    expect(await it.deploy(only('three'))).toMatchObject({ revision: 4, pruned: [{ id: 'one' }] });
  });

  test.each([
    [
      'over it',
      (it, old) =>
        it.kubectl(['replace', '-f-'], {
          ...old,
          metadata: { ...old.metadata, resourceVersion: undefined, managedFields: undefined },
        }),
    ],
    ['in its place', (it, old) => remove(it).then(() => restoreInto(client, [old], it.namespace))],
  ])('to an old backup that was restored %s: the later revisions count', async (_, restore) => {
    const it = await fresh();
    await it.deploy(settings({}));
    const old = await it.get('Secret', 'trivet.it');
    await it.deploy(() => void [configMap('settings', {}, { keep: true }), configMap('later', {})]);
    await restore(it, old);
    expect(await it.deploy(() => {})).toMatchObject({
      revision: 3,
      pruned: [{ id: 'later' }],
      left: [{ id: 'settings' }],
    });
  });

  test('with its last revision: the labels give what that had made', async () => {
    const it = await fresh();
    await it.deploy(settings({}));
    const { creationTimestamp } = (await it.get('Secret', 'trivet.it.v1.0')).metadata;
    await until(() => expect(Date.now()).toBeGreaterThan(Date.parse(creationTimestamp) + 1000));
    await it.deploy(() => {
      configMap('later', {});
      persistentVolumeClaim('data', { spec: claimSpec() });
    });
    await it.kubectl(['delete', 'secret', 'trivet.it', 'trivet.it.v2.0']);
    expect(await it.remove()).toMatchObject({ deleted: [{ id: 'it-later' }], left: [{ id: 'it-data' }] });
  });

  test('with all its revisions: nothing is deleted until the source has said what to keep', async () => {
    const it = await fresh();
    const body = () => void [configMap('kept', {}, { keep: true }), configMap('plain', {})];
    await it.deploy(body);
    await it.kubectl(['delete', 'secret', 'trivet.it.v1.0']);
    await overwrite(Buffer.from('nonsense'))(it);
    expect((await failureOf(it.deploy(body, { reuseValues: true }))).code).toBe('no-values');
    expect(await it.remove()).toMatchObject({ deleted: [], left: { length: 2 }, remains: true });
    await it.deploy(body);
    await it.remove();
    expect(await it.remains()).toEqual(['it-kept']);
  });
});

describe.concurrent('a rollback', () => {
  test('that timed out goes on to the same revision, however few are kept', async () => {
    const it = await fresh();
    const held = { metadata: { finalizers: ['trivet.dev/hold'] } };
    await it.deploy(settings({ version: 'good' }));
    await it.deploy(() => void [configMap('held', held), settings({ version: 'bad' })()]);
    for (const _ of [1, 2]) {
      await until(async () => {
        expect((await failureOf(it.rollback({ timeoutMs: 1500, historyLimit: 1 }))).message).toContain(
          'trivet.dev/hold',
        );
      });
    }
    await it.patch('ConfigMap', 'it-held', { metadata: { finalizers: null } });
    await it.rollback();
    expect((await it.get('ConfigMap', 'it-settings')).data).toEqual({ version: 'good' });
  });

  test('that failed is forgotten by the next deploy', async () => {
    const it = await fresh();
    const frozen = (version) => () => void configMap('settings', { immutable: true, data: { version } });
    for (const version of ['1', '2']) await it.deploy(frozen(version), { replace: true });
    expect((await failureOf(it.rollback())).code).toBe('immutable');
    await failureOf(it.deploy(thenFail(frozen('3')), { replace: true }));
    await it.rollback({ replace: true });
    expect((await it.get('ConfigMap', 'it-settings')).data).toEqual({ version: '2' });
  });

  test('does not take away a keep that was added since', async () => {
    const it = await fresh();
    await it.deploy(settings({ a: '1' }));
    await it.deploy(() => void configMap('settings', { data: { a: '2' } }, { keep: true }));
    await it.rollback();
    expect((await it.remove()).left).toMatchObject([{ id: 'settings' }]);
  });
});

describe.concurrent('a quota on Secrets', () => {
  async function limited(hard, versions) {
    const it = await fresh();
    for (const version of versions) await it.deploy(settings({ version }));
    await it.kubectl(['create', 'quota', 'few', `--hard=secrets=${hard}`]);
    await until(async () => expect((await it.get('ResourceQuota', 'few')).status.used).toBeDefined());
    return it;
  }
  const version = async (it) => (await it.get('ConfigMap', 'it-settings'))?.data.version;
  const withSecrets =
    (...names) =>
    () =>
      void [settings({ version: 'new' })(), names.map((name) => secret(name, {}))];

  test('has old revisions make room for a new one, and for new Secrets', async () => {
    const it = await limited(5, ['1', '2', '3', '4']);
    await it.deploy(settings({ version: '5' }));
    expect(it.warnings()).toContain('Revision 1 was deleted');
    await it.deploy(withSecrets('a', 'b'));
    expect(await it.history()).toEqual(['5 deployed', '6 deployed']);
    await it.rollback();
    expect([await version(it), (await it.history()).at(-1)]).toEqual(['5', '7 deployed']);
  });

  test('refuses before any write if that is not enough, and takes no revision then', async () => {
    const it = await limited(3, ['1', '2']);
    const before = versionsOf(await backUp(client, it.namespace));
    expect(await failureOf(it.deploy(withSecrets('a')))).toMatchObject({ code: 'quota' });
    expect(versionsOf(await backUp(client, it.namespace))).toEqual(before);
  });

  test('takes the last good revision only if one is to be kept', async () => {
    const it = await limited(2, ['1']);
    expect((await failureOf(it.deploy(settings({ version: '2' })))).code).toBe('quota');
    expect(await version(it)).toBe('1');
    await failureOf(it.deploy(thenFail(settings({ version: '2' })), { historyLimit: 1, atomic: true }));
    expect(await version(it)).toBe('1');
    await it.deploy(settings({ version: '3' }), { historyLimit: 1 });
    expect([await version(it), await it.names('Secret')]).toEqual(['3', ['trivet.it', 'trivet.it.v4.0']]);
  });

  test('lets a lost record be stored again', async () => {
    const it = await limited(3, ['1', '2']);
    await it.kubectl(['delete', 'secret', 'trivet.it']);
    await until(async () => expect((await it.get('ResourceQuota', 'few')).status.used.secrets).toBe('2'));
    await it.deploy(settings({ version: '3' }));
    expect(await it.history()).toEqual(['2 deployed', '3 deployed']);
  });

  test.each([0, 1])('of %i leaves no trace of a first deploy', async (hard) => {
    const it = await limited(hard, []);
    expect((await failureOf(it.deploy(settings({})))).code).toBe('quota');
    expect(await it.remains()).toEqual([]);
  });
});

describe.concurrent('an adopted object', () => {
  const content = ({ metadata: { labels, annotations, managedFields }, status, ...rest }) => ({
    ...rest,
    labels,
    annotations,
    managers: managedFields
      .filter(({ subresource }) => !subresource)
      .map(({ manager, fieldsV1 }) => [manager, fieldsV1]),
  });
  const ours = () => configMap('settings', { metadata: { labels: { ours: 'yes' } }, data: { a: 'ours', c: 'ours' } });
  const adopt = { foreign: 'adopt', atomic: true };

  test.each([
    ['client-side', ['apply'], false],
    ['server-side', ['apply', '--server-side', '--field-manager=argocd-controller'], false],
    ['beside an instance that has a revision', ['create'], true],
  ])('that was applied %s is restored when an atomic deploy fails', async (_, verb, hasRevision) => {
    const it = await fresh();
    if (hasRevision) await it.deploy(() => void configMap('other', {}));
    await it.kubectl([...verb, '-f-'], theirs({ a: 'theirs', b: 'theirs' }));
    const before = await it.get('ConfigMap', 'it-settings');
    expect((await failureOf(it.deploy(thenFail(ours), adopt))).message).toContain('given back: settings');
    const after = await it.get('ConfigMap', 'it-settings');
    expect([content(after), after.metadata.uid]).toEqual([content(before), before.metadata.uid]);
    await it.remove();
    expect(await it.remains()).toEqual(['it-settings']);
  });

  test('is restored by a delete, after several failures', async () => {
    const it = await fresh();
    await it.kubectl(['create', 'deployment', 'it-web', '--image=theirs:1', '--replicas=2']);
    await it.patch('Deployment', 'it-web', { spec: { template: { metadata: { labels: { more: 'theirs' } } } } });
    const { spec } = await it.get('Deployment', 'it-web');
    const labels = { app: 'it-web' };
    const template = {
      metadata: { labels },
      spec: { containers: [{ name: 'ours', image: 'simulated.invalid/crashing' }] },
    };
    const body = () => void workload('web', { selector: { matchLabels: labels }, template });
    for (const _ of [1, 2]) await failureOf(it.deploy(body, { foreign: 'adopt', historyLimit: 1 }));
    expect((await it.remove()).left).toMatchObject([{ reason: expect.stringContaining('has been restored') }]);
    expect((await it.get('Deployment', 'it-web')).spec).toEqual(spec);
  });

  test('goes back to the instance that had it', async () => {
    const it = await fresh();
    const named = (a) => () => configMap('settings', { metadata: { name: 'shared' }, data: { a } });
    await it.deploy(named('theirs'), { name: 'other' });
    await failureOf(it.deploy(thenFail(named('ours')), adopt));
    expect((await it.get('ConfigMap', 'shared')).data).toEqual({ a: 'theirs' });
    expect((await it.remove({ name: 'other' })).deleted).toMatchObject([{ id: 'settings' }]);
  });

  test('that was replaced is made anew', async () => {
    const it = await fresh();
    await it.kubectl(['create', '-f-'], theirs({ a: 'theirs' }, { immutable: true }));
    const before = await it.get('ConfigMap', 'it-settings');
    const frozen = () => configMap('settings', { immutable: true, data: { a: 'ours' } });
    await failureOf(it.deploy(thenFail(frozen), { ...adopt, replace: true }));
    expect(content(await it.get('ConfigMap', 'it-settings'))).toEqual(content(before));
  });

  test('that cannot go back is given back as it is, with the reason', async () => {
    const it = await fresh();
    await it.kubectl(['create', '-f-'], theirs({ a: 'theirs' }));
    const frozen = () => configMap('settings', { immutable: true, data: { a: 'ours' } });
    await failureOf(it.deploy(thenFail(frozen), adopt));
    expect(it.warnings()).toMatch(/only its metadata could be restored .*immutable/);
    expect((await it.get('ConfigMap', 'it-settings')).metadata.labels).toBeUndefined();
  });
});

describe.concurrent('deleting', () => {
  test('leaves what another controller has taken, but not what we declared, nor what goes anyway', async () => {
    const it = await fresh();
    const boss = await client.create({
      apiVersion: 'v1',
      kind: 'ConfigMap',
      metadata: { name: 'boss', namespace: it.namespace },
    });
    await it.deploy(() => {
      for (const id of ['taken', 'parent', 'child']) configMap(id, {});
      configMap('declared', { metadata: controlledBy(boss) });
    });
    await it.patch('ConfigMap', 'it-taken', { metadata: controlledBy(boss) });
    await it.patch('ConfigMap', 'it-child', { metadata: controlledBy(await it.get('ConfigMap', 'it-parent')) });
    expect(actions(await it.diff(() => {}))).toEqual({
      taken: 'leave',
      parent: 'prune',
      child: 'prune',
      declared: 'prune',
    });
    expect((await it.remove()).left).toMatchObject([{ id: 'taken' }]);
    expect(it.warnings()).toContain('the ConfigMap boss controls it by now');
    expect(await it.remains()).toEqual(['boss', 'it-taken']);
  });

  test('keeps the record for a ResourceGraphDefinition that has instances, until it can go', async () => {
    const it = await fresh();
    const definitions = widgetDefinition('kro.run', undefined, {
      kind: 'ResourceGraphDefinition',
      plural: 'resourcegraphdefinitions',
    });
    await client.create({ ...definitions, spec: { ...definitions.spec, scope: 'Cluster' } });
    await client.create(widgetDefinition(it.group));
    const instance = {
      apiVersion: `${it.group}/v1`,
      kind: 'Widget',
      metadata: { name: 'live', namespace: it.namespace },
    };
    await until(() => client.create(instance));
    const spec = { schema: { group: it.group, kind: 'Widget' } };
    await until(() =>
      it.deploy(
        () => void resource('rgd', { apiVersion: 'kro.run/v1', kind: 'ResourceGraphDefinition', spec }, exists),
      ),
    );

    expect(await it.remove()).toMatchObject({ left: [{ id: 'rgd' }], remains: true });
    expect(await it.direct.list({ namespace: it.namespace })).toMatchObject([{ phase: 'leftovers' }]);
    await client.delete(refOf(instance));
    expect(await it.remove()).toEqual({ found: true, deleted: [expect.objectContaining({ id: 'rgd' })], left: [] });
    expect(await it.remains()).toEqual([]);
  });

  test("a pruned StatefulSet's claims survive its retention policy", async () => {
    const it = await fresh();
    const labels = { app: 'db' };
    const spec = {
      selector: { matchLabels: labels },
      template: { metadata: { labels }, spec: { containers: [{ name: 'db', image: 'db:1' }] } },
      volumeClaimTemplates: [{ metadata: { name: 'data' }, spec: claimSpec() }],
      persistentVolumeClaimRetentionPolicy: { whenDeleted: 'Delete' },
    };
    await it.deploy(() => void statefulSet('db', { spec }));
    await until(async () =>
      expect((await it.get('PersistentVolumeClaim', 'data-it-db-0')).metadata.ownerReferences).toHaveLength(1),
    );
    expect((await it.deploy(() => {})).pruned).toMatchObject([{ id: 'db' }]);
    const { ownerReferences, deletionTimestamp } = (await it.get('PersistentVolumeClaim', 'data-it-db-0')).metadata;
    expect([ownerReferences, deletionTimestamp]).toEqual([undefined, undefined]);
  });

  test('a generated password stays with the claim that an atomic deploy or a prune leaves', async () => {
    const it = await fresh();
    const login = () => generatedSecret('login', { keys: ['password'] });
    const database = () => [login(), persistentVolumeClaim('data', { spec: claimSpec() })];
    await failureOf(it.deploy(thenFail(database), { atomic: true }));
    const { data } = await it.get('Secret', 'it-login');
    await it.deploy(() => void database());
    expect(actions(await it.diff(() => {}))).toEqual({ login: 'leave', data: 'leave' });
    expect(ids((await it.deploy(() => {}, { maxDeletions: 0 })).left)).toEqual(['data', 'login']);
    expect((await it.get('Secret', 'it-login')).data).toEqual(data);
    expect(ids((await it.deploy(() => {}, { pruneClaims: true })).pruned)).toEqual(['data', 'login']);

    await it.deploy(() => void login());
    expect((await it.deploy(() => {})).pruned).toMatchObject([{ id: 'login' }]);
  });

  test('a custom resource that owns claims is pruned only with them', async () => {
    const it = await fresh();
    await client.create(widgetDefinition(it.group));
    await until(() => it.deploy(() => void widget('db', it.group, {}, exists)));
    const metadata = { name: 'data', namespace: it.namespace, ...controlledBy(await it.get('Widget', 'it-db')) };
    await client.create({ apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata, spec: claimSpec() });
    expect(actions(await it.diff(() => {}))).toEqual({ db: 'leave' });
    expect((await it.deploy(() => {})).left).toMatchObject([{ reason: expect.stringContaining('its claim data') }]);
    expect((await it.deploy(() => {}, { pruneClaims: true })).pruned).toMatchObject([{ id: 'db' }]);
  });

  test("diff and deploy agree on a Namespace that holds a Service's unlabelled Endpoints, as before Kubernetes 1.33", async () => {
    const it = await fresh();
    const other = `${it.namespace}-other`;
    await it.deploy(() => {
      namespace('ns', { metadata: { name: other } });
      service('svc', { metadata: { namespace: other }, spec: { ports: [{ port: 80 }] } });
    });
    await client.create({ apiVersion: 'v1', kind: 'Endpoints', metadata: { name: 'it-svc', namespace: other } });
    expect(actions(await it.diff(() => {}))).toEqual({ ns: 'prune', svc: 'prune' });
    expect(ids((await it.deploy(() => {})).pruned)).toEqual(['ns', 'svc']);
  });

  test('with orphan forgets the instance, and leaves every object for whoever adopts it', async () => {
    const it = await fresh();
    const body = () => void [settings({ a: '1' })(), persistentVolumeClaim('data', { spec: claimSpec() })];
    await it.deploy(body);
    expect((await failureOf(it.remove({ orphan: true, pruneClaims: true }))).code).toBe('invalid-option');
    expect(await it.remove({ orphan: true })).toMatchObject({ found: true, deleted: [], left: { length: 2 } });
    expect([await it.remains(), (await it.remove()).found]).toEqual([['it-settings'], false]);
    expect((await failureOf(it.deploy(body))).code).toBe('foreign');
    expect(changes(await it.deploy(body, { foreign: 'adopt' }))).toEqual({ settings: 'adopted', data: 'adopted' });
  });
});
