// Runs the back end on the manual's page, exactly as it stands there.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { check, compose, when } from '@trivet/core';
import { pipelineContext } from '@trivet/crossplane';
import { connect, backend as direct } from '@trivet/direct';
import { deployVia, diffVia } from '@trivet/fleet';
import { configMap, secret, service } from '@trivet/kinds';
import { startControlPlane } from '@trivet/testing';
import { afterAll, expect, test } from 'vitest';
import { z } from 'zod';
import { load, project, root } from './project.js';

const [, code] = /^```ts\n(.*?)^```/ms.exec(readFileSync(join(root, 'docs/extending.md'), 'utf8'));
const { parcel } = await load(project({ 'parcel.ts': code }));

const { kubeconfig, stop } = await startControlPlane();
afterAll(stop);
const cluster = await connect({ kubeconfig });

const spec = z.object({ text: z.string(), extra: z.boolean().default(false) });
const app = (body) => compose({ apiVersion: 'example.com/v1', kind: 'App', spec }, body);

test('it takes under 100 lines', () => {
  expect(code.split('\n').length).toBeLessThan(100);
});

test('it is deployed, compared and rolled back like the built-in ones', async () => {
  const App = app(({ text }) => {
    const first = configMap('first', { data: { text } });
    configMap('second', { data: { first: first.metadata.name } }, { dependsOn: first });
  });
  const packed = async () => {
    const ref = { apiVersion: 'v1', kind: 'ConfigMap', name: 'shop-parcel', namespace: 'default' };
    return JSON.parse((await cluster.client.get(ref)).data['objects.json']).items;
  };
  const one = { name: 'shop', spec: { text: 'one' } };
  const two = { name: 'shop', spec: { text: 'two' } };

  await deployVia(cluster, parcel, App, one);
  expect(await packed()).toMatchObject([
    { metadata: { name: 'shop-first', labels: { 'example.com/parcel': 'shop' } }, data: { text: 'one' } },
    { metadata: { name: 'shop-second' }, data: { first: 'shop-first' } },
  ]);
  expect(await diffVia(cluster, parcel, App, one)).toMatchObject({ changed: false });
  expect(await diffVia(cluster, parcel, App, two)).toMatchObject({ changed: true });

  await deployVia(cluster, parcel, App, two);
  expect((await packed())[0].data).toEqual({ text: 'two' });
  await cluster.rollback({ name: 'shop' });
  expect((await packed())[0].data).toEqual({ text: 'one' });
});

test.each([
  ['keep', () => configMap('text', {}, { keep: true }), 'parcel cannot honour keep'],
  ['a Secret', () => secret('login', {}), 'A parcel would show this Secret'],
  ['a live value', () => configMap('text', { data: { ip: service('svc', {}).spec.clusterIP } }), 'svc.spec.clusterIP'],
])('check says that it refuses %s, even behind a condition', (_, declare, problem) => {
  const App = app(({ extra }) => void when(extra, declare));
  const [accepted, refused] = check(App, [direct, parcel]);
  expect(accepted.refusal).toBeUndefined();
  expect(refused.refusal.problem).toContain(problem);
  expect(refused.refusal.source.file).toContain('fourth-back-end');
});

test("it refuses another back end's call before anything is applied", async () => {
  const App = app(() => void pipelineContext('key'));
  const deploying = deployVia(cluster, parcel, App, { name: 'other', spec: { text: '' } });
  await expect(deploying).rejects.toThrow('pipelineContext does not work on parcel');
  expect((await cluster.list()).map(({ name }) => name)).not.toContain('other');
});
