import { compose, external, resource } from '@trivet/core';
import { configMap } from '@trivet/kinds';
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
