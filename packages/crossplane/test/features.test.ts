import { derive, external, isReady, orElse, resource } from '@trivet/core';
import { requireBackend, trace } from '@trivet/core/backend';
import { expect, test } from 'vitest';
import {
  connectionDetail,
  pipelineContext,
  runPipeline,
  setCondition,
  setPipelineContext,
  stepCredential,
} from '../src/index.js';
import { app, configMap, Reconciler, thing } from './reconciler.js';

const secret = (id, stringData) => resource(id, { apiVersion: 'v1', kind: 'Secret', stringData });
const credentials = { api: { credentialData: { data: { token: Buffer.from('hunter2') } } } };

test('context is read, with a fallback or else a wait, and a reader is held when its value goes', async () => {
  const xr = new Reconciler(
    app(() => {
      configMap('strict', { region: pipelineContext('env').region });
      configMap('lenient', { tier: orElse(pipelineContext('tier'), 'free') });
    }),
  );
  expect(await xr.reconcile()).toMatchObject({ keys: ['lenient'], objects: { lenient: { data: { tier: 'free' } } } });
  expect(xr.condition.message).toContain('missing under "env" in the pipeline\'s context');
  xr.extra = { context: { env: { region: 'eu' } } };
  expect((await xr.reconcile(2)).isReady).toBe(true);
  xr.extra = { context: { env: {} } };
  expect(await xr.reconcile()).toMatchObject({ isReady: false, objects: { strict: { data: { region: 'eu' } } } });
});

test('context is written once, however often the step is called for its externals', async () => {
  const xr = new Reconciler(
    app(() => {
      external('any', { apiVersion: 'v1', kind: 'ConfigMap', labels: { a: 'b' } });
      setPipelineContext(
        'steps',
        derive(pipelineContext('steps'), (steps) => [...steps, 'trivet']),
      );
    }),
  );
  xr.extra = { context: { steps: ['first'], other: 1 } };
  expect((await xr.reconcile()).response.context).toEqual({ steps: ['first', 'trivet'], other: 1 });
});

test('credentials and connection details reach a Secret', async () => {
  const composition = app(() => {
    secret('out', { token: stepCredential('api', 'token'), password: connectionDetail(thing('db'), 'password') });
  });
  const xr = new Reconciler(composition, {}, (request) => {
    const { db } = request.observed.resources;
    if (db) db.connectionDetails = { password: Buffer.from('swordfish') };
    return runPipeline(composition, { ...request, credentials });
  });
  expect((await xr.reconcile(2)).keys).toEqual(['db']);
  expect((await xr.ready({ db: {} })).objects.out.data).toEqual({
    token: btoa('hunter2'),
    password: btoa('swordfish'),
  });
});

test('a condition is unknown until its values are there, and does not hold the composite back', async () => {
  const xr = new Reconciler(
    app(() => {
      const db = thing('db');
      setCondition('Reachable', { status: isReady(db), reason: 'Checked', message: `at ${db.status.host}` });
    }),
  );
  await xr.reconcile();
  expect((await xr.ready({ db: {} })).isReady).toBe(true);
  expect(xr.response.conditions[1]).toMatchObject({ type: 'Reachable', status: 'Unknown', reason: 'Waiting' });
  await xr.ready({ db: { host: 'a' } });
  expect(xr.response.conditions[1]).toEqual({ type: 'Reachable', status: 'True', reason: 'Checked', message: 'at a' });
});

test.each([
  ['a secret in status', () => ({ token: stepCredential('api', 'token') }), /secret/i],
  [
    'a secret in a condition',
    () => setCondition('A', { status: true, reason: 'B', message: `is ${stepCredential('api', 'token')}` }),
    'would show a secret',
  ],
  ["one of Crossplane's conditions", () => setCondition('Ready', { status: true, reason: 'B' }), 'cannot be the type'],
  ['a condition without a reason', () => setCondition('A', { status: true }), 'needs a status and a reason'],
])('%s is refused', async (_, body, message) => {
  const xr = new Reconciler(app(body));
  xr.extra = { credentials };
  expect((await xr.reconcile()).fatal).toMatch(message);
  expect(JSON.stringify(xr.response)).not.toContain('hunter2');
});

test.each(
  Object.entries({
    pipelineContext: () => pipelineContext('a'),
    setPipelineContext: () => setPipelineContext('a', 1),
    stepCredential: () => stepCredential('a', 'b'),
    connectionDetail: () => connectionDetail(thing('db'), 'a'),
    setCondition: () => setCondition('A', { status: true, reason: 'B' }),
  }),
)('the other back ends refuse %s by name', (name, use) => {
  const graph = trace(
    app(() => void use()),
    { name: 'demo' },
  );
  expect(() => requireBackend(graph, 'direct')).toThrow(`${name} does not work on direct`);
});
