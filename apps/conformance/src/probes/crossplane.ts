import assert from 'node:assert/strict';
import { valueAt } from '@trivet/core/data';
import type { Probe } from '../case.js';
import { conditionsOf, holds } from '../drivers/controller.js';

/**
 * For the case `externals`: a value vanishes, an autoscaler scales the Deployment that is held for it, and the value
 * comes back changed, with no edit to the composite.
 */
export async function holdsThroughAnOutage({ client, namespace, instance, eventually }: Probe): Promise<void> {
  const settings = { apiVersion: 'v1', kind: 'ConfigMap', namespace, name: 'settings' };
  const web = { apiVersion: 'apps/v1', kind: 'Deployment', namespace, name: 'demo-web' };
  const scale = (replicas: number) =>
    client.patch(web, { spec: { replicas } }, { subresource: 'scale', fieldManager: 'autoscaler' });
  const { spec, metadata } = await scale(2).then(async () => (await client.get(web)) ?? assert.fail('It is missing.'));

  await client.patch(settings, { data: { region: null } });
  await scale(3);
  await eventually(async () => {
    const conditions = conditionsOf(await client.get(instance));
    assert.match(
      conditions.find(({ type }) => type === 'TrivetReady')?.message ?? '',
      /web: is held.*settings\.data\.region/,
    );
    assert.equal(conditions.find(({ type }) => type === 'Ready')?.status, 'False');
  });
  await scale(8);
  await eventually(async () => {
    assert.equal(valueAt(await client.get(instance), ['status', 'replicas']), 8);
    const held = await client.get(web);
    assert.deepEqual([held?.metadata.uid, held?.spec], [metadata.uid, { ...(spec as object), replicas: 8 }]);
  });

  await client.patch(settings, { data: { region: 'us' } });
  await eventually(async () => {
    const live = await client.get(web);
    assert.equal(valueAt(live, ['spec', 'template', 'spec', 'containers', 0, 'env', 0, 'value']), 'us');
    assert.equal(valueAt(live, ['spec', 'replicas']), 8);
    assert(holds((await client.get(instance)) ?? assert.fail('It is missing.'), 'Ready', 'Synced'));
  });
  await client.patch(settings, { data: { region: 'eu' } });
}
