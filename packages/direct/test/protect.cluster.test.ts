import { generatedSecret } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import { expect, test } from 'vitest';
import { actions, failureOf, useCluster, widget, widgetDefinition } from './support.js';

const { client, fresh } = await useCluster();

const data =
  (options, body = {}) =>
  () =>
    void configMap('data', { data: { a: '1' }, immutable: true, ...body }, options);
const nothing = () => {};
const PROTECT = { protect: true };

test('a protected object outlives its resource and its instance, and goes once the mark is removed', async () => {
  const it = await fresh();
  await it.deploy(() => {
    data(PROTECT)();
    generatedSecret('password', { keys: ['value'] });
  });
  expect(actions(await it.diff(nothing))).toEqual({ data: 'leave', password: 'leave' });
  expect((await it.deploy(nothing)).left.map(({ reason }) => reason).join()).toContain('it is protected');
  expect(await it.remove()).toMatchObject({ deleted: [], remains: true });

  await it.kubectl(['annotate', 'configmap', 'it-data', 'trivet.dev/protect-']);
  await it.remove({ pruneClaims: true });
  expect(await it.remains()).toEqual([]);
});

test.each([
  ['a change to an immutable field', { data: { a: '2' } }],
  ['a new name', { metadata: { name: 'other' } }],
])('%s is refused until a deploy has taken the mark off', async (_, change) => {
  const it = await fresh();
  await it.deploy(data(PROTECT));
  const before = await it.get('ConfigMap', 'it-data');

  const changed = data({ replaceable: true }, change);
  const { entries } = await it.diff(changed, { replace: true });
  expect(entries.map(({ refusal }) => refusal).join()).toContain('it-data is protected');
  expect(await failureOf(it.deploy(changed, { replace: true }))).toMatchObject({ code: 'protected', id: 'data' });
  expect(await it.names('ConfigMap')).toEqual(['it-data']);
  expect(await it.get('ConfigMap', 'it-data')).toEqual(before);

  await it.deploy(data({}));
  await it.deploy(changed, { replace: true });
  expect((await it.get('ConfigMap', 'it-data'))?.metadata.uid).not.toBe(before.metadata.uid);
});

test('a rollback leaves the mark on, and the next deploy can still take it off', async () => {
  const it = await fresh();
  const mark = async () => (await it.get('ConfigMap', 'it-data')).metadata.annotations?.['trivet.dev/protect'];
  await it.deploy(data({}));
  await it.deploy(data(PROTECT));
  await it.rollback();
  expect(await mark()).toBe('true');
  await it.deploy(data({}));
  expect(await mark()).toBeUndefined();
});

test('a composite stays while one of its objects is protected', async () => {
  const it = await fresh();
  await client.create(widgetDefinition(it.group));
  await it.kubectl(['wait', '--for=condition=Established', `crd/widgets.${it.group}`]);
  const part = { apiVersion: 'v1', kind: 'ConfigMap' };
  const spec = { crossplane: { resourceRefs: [{ ...part, name: 'part' }] } };
  await it.deploy(() => void widget('xr', it.group, { spec }, { readyWhen: 'exists' }));
  const { apiVersion, kind, metadata } = await it.get('Widget', 'it-xr');
  const ownerReferences = [{ apiVersion, kind, name: metadata.name, uid: metadata.uid, controller: true }];
  const annotations = { 'trivet.dev/protect': 'true' };
  await client.create({ ...part, metadata: { name: 'part', namespace: it.namespace, ownerReferences, annotations } });

  const { deleted, left } = await it.remove();
  expect(deleted).toEqual([]);
  expect(left[0].reason).toContain(`its ConfigMap ${it.namespace}/part is protected`);
});
