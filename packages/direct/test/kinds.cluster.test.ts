import { compose, external, resource } from '@trivet/core';
import { configMap, namespace } from '@trivet/kinds';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { actions, failureOf, until, useCluster, widget, widgetDefinition } from './support.js';

const { fresh, client, cluster } = await useCluster();

const withFields = (properties) => ({ schema: { openAPIV3Schema: { type: 'object', properties } } });
const NO_STATUS = withFields({ spec: { type: 'object' } });

async function install(group, version, scope = 'Namespaced') {
  const definition = widgetDefinition(group, version);
  await client.create({ ...definition, spec: { ...definition.spec, scope } });
  await until(async () => expect(await client.resource({ apiVersion: `${group}/v1`, kind: 'Widget' })).toBeDefined());
}

describe.concurrent('a kind that only the cluster describes', () => {
  test('has its scope, and is ready at once if it has no status', async () => {
    const it = await fresh();
    await install(it.group, NO_STATUS, 'Cluster');
    const body = (version) => () => {
      const made = widget('w', it.group);
      const read = external(
        'read',
        { apiVersion: `${it.group}/v1`, kind: 'Widget', name: 'it-w' },
        { dependsOn: made },
      );
      configMap('after', { data: { version, uid: made.metadata.uid, again: read.metadata.uid } });
    };
    expect(actions(await it.diff(body('1'))).w).toBe('create');
    await it.deploy(body('1'));
    expect(
      (await client.get({ apiVersion: `${it.group}/v1`, kind: 'Widget', name: 'it-w' })).metadata.namespace,
    ).toBeUndefined();
    expect([(await it.diff(body('1'))).changed, (await it.status()).health]).toEqual([false, 'healthy']);
    await it.deploy(body('2'));
    await it.rollback();
    expect(it.warnings()).not.toContain('readiness rule');
  });

  test('needs no namespace in a cluster-scoped composition, unless it is namespaced', async () => {
    const [it, other] = [await fresh(), await fresh()];
    await Promise.all([install(it.group, NO_STATUS, 'Cluster'), install(other.group, NO_STATUS)]);
    const definition = { apiVersion: 'test.trivet.dev/v1', kind: 'App', scope: 'Cluster', spec: z.object({}) };
    const deploy = (group) =>
      it.direct.deploy(
        compose(definition, () => void widget('w', group)),
        { name: 'it', namespace: it.namespace },
      );
    expect((await failureOf(deploy(other.group))).code).toBe('missing-namespace');
    expect((await deploy(it.group)).resources).toMatchObject([{ id: 'w', change: 'created' }]);
  });

  test('may get its CRD during the deploy', async () => {
    const it = await fresh();
    const deploying = it.deploy(() => void widget('w', it.group, {}, { dependsOn: configMap('installer', {}) }));
    await until(async () => expect(await it.get('ConfigMap', 'it-installer')).toBeDefined());
    await install(it.group, NO_STATUS);
    expect((await deploying).revision).toBe(1);
  });

  test('waits for a flag with its message, and says that this is a guess', async () => {
    const it = await fresh();
    const status = { type: 'object', properties: { applied: { type: 'boolean' }, message: { type: 'string' } } };
    await install(it.group, { ...withFields({ status }), subresources: { status: {} } });
    const report = (status) => it.patch('Widget', 'it-w', { status }, { subresource: 'status' });
    const deploying = it.deploy(() => void widget('w', it.group));
    await it.waitsFor('w', `a guess: to correct it, set readiness: { 'Widget.${it.group}'`);
    await report({ applied: false, message: 'no such role' });
    await it.waitsFor('w', 'status.applied is false: no such role');
    await report({ applied: true });
    await deploying;
  });

  test('is known to a user who may not read CRDs', async () => {
    const admin = await fresh();
    await install(admin.group, NO_STATUS);
    const rules = [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }];
    const { kubeconfig } = await cluster.createUser({ namespace: admin.namespace, rules });
    await until(() => client.request({ path: `/openapi/v3/apis/${admin.group}/v1` }));
    const it = await fresh({ create: false, namespace: admin.namespace, kubeconfig });
    await it.deploy(() => void resource('w', { apiVersion: `${it.group}/v1`, kind: 'Widget' }));
  });
});

describe.concurrent('a shared object', () => {
  const common =
    (data = { a: '1' }, options = { shared: true }) =>
    () =>
      void configMap('common', { metadata: { name: 'common' }, data }, options);
  const named = (name, more = {}) => ({ name, ...more });

  test('is made by the first instance, and goes with the last', async () => {
    const it = await fresh();
    await it.deploy(common());
    const { uid } = (await it.get('ConfigMap', 'common')).metadata;
    expect((await it.diff(common(), named('second'))).changed).toBe(false);
    await it.deploy(common(), named('second'));
    await it.deploy(common(), named('third'));
    expect([(await it.diff(common())).changed, (await it.status()).health]).toEqual([false, 'healthy']);

    expect((await it.remove()).left).toMatchObject([{ reason: expect.stringContaining(`${it.namespace}/second`) }]);
    expect((await it.diff(common(), named('second'))).changed).toBe(false);
    expect((await it.direct.status({ name: 'third', namespace: it.namespace })).health).toBe('healthy');
    await it.deploy(common({ b: '2' }), named('second'));
    await it.deploy(() => {}, named('third'));
    expect(await it.get('ConfigMap', 'common')).toMatchObject({ metadata: { uid }, data: { b: '2' } });
    expect((await it.remove(named('second'))).deleted).toMatchObject([{ id: 'common' }]);
    await it.remove(named('third'));
    expect(await it.remains()).toEqual([]);
  });

  test('must be declared alike, and as shared by both', async () => {
    const it = await fresh();
    await it.deploy(common({ a: '1' }, {}));
    expect((await failureOf(it.deploy(common(), named('second')))).code).toBe('foreign');
    await it.deploy(common());
    expect((await failureOf(it.deploy(common({ a: '1' }, {}), named('second')))).code).toBe('foreign');
    expect((await it.diff(common({ a: '2' }), named('second'))).entries[0].refusal).toContain('another data.a');
    expect((await failureOf(it.deploy(common({ a: '2' }), named('second')))).code).toBe('shared');
    await it.remove(named('second'));
    expect((await it.get('ConfigMap', 'common')).data).toEqual({ a: '1' });
  });

  test('is not recreated under the others', async () => {
    const it = await fresh();
    const frozen = (a) => () =>
      void configMap('c', { metadata: { name: 'c' }, immutable: true, data: { a } }, { shared: true });
    await it.deploy(frozen('1'));
    await it.deploy(frozen('1'), named('second'));
    expect((await failureOf(it.deploy(frozen('2'), { replace: true }))).code).toBe('shared');
  });

  test('stays for good once an instance has been orphaned', async () => {
    const it = await fresh();
    await it.deploy(common());
    await it.deploy(common(), named('second'));
    await it.remove({ orphan: true });
    await it.remove(named('second'));
    expect(await it.names('ConfigMap')).toEqual(['common']);
  });

  test('may be the namespace of instances that come and go at once', async () => {
    const it = await fresh({ create: false });
    const body = () => {
      namespace('home', { metadata: { name: it.namespace, labels: { team: 'a' } } }, { shared: true });
      common()();
    };
    const [last, ...names] = [...'abcdefghi'];
    await Promise.all([last, ...names].map((name) => it.deploy(body, { name })));
    await Promise.all(names.map((name) => it.remove({ name })));
    expect(await it.names('ConfigMap')).toEqual(['common']);
    expect((await it.remove({ name: last })).deleted.map(({ id }) => id)).toEqual(['common', 'home']);
  });

  describe("with 'if-needed', as a chart's CRDs are", () => {
    const crds = (group, version?) => () =>
      void resource('crd', widgetDefinition(group, version), { shared: 'if-needed' });
    const crdOf = ({ group }) => client.get({ ...widgetDefinition(group), name: `widgets.${group}` });

    test('goes with its only instance', async () => {
      const it = await fresh();
      await it.deploy(crds(it.group));
      await it.remove();
      expect(await crdOf(it)).toBeUndefined();
    });

    test('stays once a second has declared it, and a later instance writes it', async () => {
      const it = await fresh();
      await it.deploy(() => void resource('crd', widgetDefinition(it.group)));
      await it.deploy(crds(it.group, NO_STATUS), named('second'));
      expect(it.warnings()).toContain('It was left as it is');
      await it.remove();
      await it.remove(named('second'));
      expect((await crdOf(it)).spec.versions[0].subresources).toBeDefined();
      await it.deploy(crds(it.group, NO_STATUS), named('third'));
      await it.remove(named('third'));
      expect((await crdOf(it)).spec.versions[0].subresources).toBeUndefined();
    });

    test("is left as it is if it is another tool's", async () => {
      const it = await fresh();
      await install(it.group, NO_STATUS);
      expect((await it.deploy(crds(it.group))).resources).toMatchObject([{ change: 'skipped' }]);
      await it.remove();
      expect((await crdOf(it)).metadata.labels).toBeUndefined();
    });
  });
});
