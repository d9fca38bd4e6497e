import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { createClient, refOf } from '@trivet/client';
import { resource } from '@trivet/core';
import { startControlPlane } from '@trivet/testing';
import { afterAll, expect, test, vi } from 'vitest';
import { z } from 'zod';
import Platform from '../../../apps/examples/src/network.js';
import { runPipeline, toClusterRole, toComposite, toComposition, toFunction, toXrd } from '../src/index.js';
import { app, configMap, MANAGER } from './reconciler.js';

const cluster = await startControlPlane();
const client = await createClient({ kubeconfig: cluster.kubeconfig });
afterAll(cluster.stop);

const apply = (object, fieldManager = MANAGER) => client.apply(object, { fieldManager, force: true });

test('holding applies exactly what was applied before, and leaves other managers their fields', async () => {
  const labels = { app: 'web' };
  const composition = app(() => {
    const { data } = configMap('source', {});
    const container = {
      name: 'web',
      image: 'web',
      args: ['a', 'a'],
      env: [
        { name: 'B', value: data.host },
        { name: 'A', valueFrom: { fieldRef: { fieldPath: 'metadata.name' } } },
      ],
      ports: [{ containerPort: 53 }, { containerPort: 53, protocol: 'UDP' }],
      resources: { limits: { cpu: '0.5' } },
    };
    const template = {
      metadata: { labels },
      spec: { containers: [container], volumes: [{ name: 'tmp', emptyDir: {} }] },
    };
    const metadata = { finalizers: ['example.com/ours'] };
    const spec = { selector: { matchLabels: labels }, template };
    resource('web', { apiVersion: 'apps/v1', kind: 'Deployment', metadata, spec });
    resource('svc', {
      apiVersion: 'v1',
      kind: 'Service',
      spec: { selector: { host: data.host }, ports: [{ port: 80 }] },
    });
    resource('auth', { apiVersion: 'v1', kind: 'Secret', stringData: { host: data.host } });
  });
  const composite = { resource: toComposite(composition, { name: 'demo' }) };
  const refs = new Map();
  const reconcile = async () => {
    const live = await Promise.all([...refs].map(async ([key, ref]) => [key, { resource: await client.get(ref) }]));
    const { desired } = runPipeline(composition, { observed: { composite, resources: Object.fromEntries(live) } });
    for (const [key, { resource }] of Object.entries(desired.resources)) refs.set(key, refOf(await apply(resource)));
    return Object.fromEntries(Object.entries(desired.resources).map(([key, { resource }]) => [key, resource]));
  };
  const setHost = (host) => client.patch(refs.get('source'), { data: { host } });
  const scale = (replicas) =>
    client.patch(refs.get('web'), { spec: { replicas } }, { subresource: 'scale', fieldManager: 'hpa' });
  const snapshot = async (key) => {
    const { metadata, spec, data } = await client.get(refs.get(key));
    const ours = metadata.managedFields.find(({ manager }) => manager === MANAGER).fieldsV1;
    return { ours, spec, data, generation: metadata.generation, finalizers: metadata.finalizers };
  };

  await reconcile();
  await setHost('db');
  const applied = await reconcile();
  await scale(5);
  const sidecar = { spec: { template: { spec: { containers: [{ name: 'proxy', image: 'proxy' }] } } } };
  const { name, ...type } = refs.get('web');
  await apply(
    {
      apiVersion: type.apiVersion,
      kind: type.kind,
      metadata: { name, finalizers: ['example.com/theirs'] },
      ...sidecar,
    },
    'mesh',
  );
  await vi.waitFor(
    async () =>
      expect((await client.get(refs.get('web'))).metadata.annotations['deployment.kubernetes.io/revision']).toBe('2'),
    60_000,
  );
  const before = await Promise.all(['web', 'svc', 'auth'].map(snapshot));

  await setHost(null);
  const held = await reconcile();
  expect(await Promise.all(['web', 'svc', 'auth'].map(snapshot))).toEqual(before);
  expect([held.svc, held.auth]).toEqual([applied.svc, applied.auth]);
  // Only the server's spelling differs: a normalised quantity, and a default within an atomic value.
  const respelt = JSON.stringify(applied.web).replace('"0.5"', '"500m"').replace('"fieldPath"', '"apiVersion":"v1",$&');
  expect(held.web).toEqual(JSON.parse(respelt));

  // The autoscaler acts between the observation and the apply.
  await scale(8);
  expect((await apply(held.web)).spec.replicas).toBe(8);
  await setHost('db');
  await reconcile();
  expect((await client.get(refs.get('web'))).spec).toEqual({ ...before[0].spec, replicas: 8 });
});

const Everything = app(() => ({}), {
  spec: z.object({
    name: z
      .string()
      .min(1)
      .max(9)
      .regex(/^[a-z]+$/)
      .describe('A name'),
    email: z.email().optional(),
    letters: z
      .string()
      .regex(/^\p{L}+\u0041$/u)
      .optional(),
    tier: z.enum(['dev', 'prod']).default('dev'),
    ratio: z.number().positive().max(1).optional(),
    port: z.union([z.int(), z.string()]).default(80),
    size: z.union([z.literal(1), z.literal(2)]).optional(),
    note: z.string().nullable().optional(),
    labels: z.record(z.string(), z.string()).default({}),
    pair: z.tuple([z.string(), z.int()]).optional(),
    free: z.unknown().optional(),
    loose: z.looseObject({ a: z.int().optional() }).optional(),
    db: z.strictObject({ size: z.int().default(10) }).prefault({}),
    source: z
      .discriminatedUnion('type', [
        z.object({ type: z.literal('git'), url: z.url() }),
        z.object({ type: z.literal('none') }),
      ])
      .optional(),
    queues: z
      .array(z.object({ name: z.string() }))
      .max(3)
      .optional(),
  }),
  printerColumns: [{ name: 'Tier', type: 'string', jsonPath: '.spec.tier' }],
});

test("the XRD's schema is structural, keeps valid specs whole and rejects bad ones", async () => {
  const { metadata, spec } = toXrd(Everything, { structuredStatus: true });
  const versions = spec.versions.map(({ referenceable, ...version }) => ({ ...version, storage: referenceable }));
  await apply({
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata,
    spec: { ...spec, versions },
  });
  const create = (spec) =>
    client.create({ apiVersion: 'example.com/v1', kind: 'App', metadata: { name: 'a' }, spec }, { dryRun: true });

  const least = await vi.waitFor(() => create({ name: 'a' }), 60_000);
  expect(least.spec).toEqual({ name: 'a', tier: 'dev', port: 80, labels: {}, db: { size: 10 } });
  const full = {
    ...least.spec,
    ...{ email: 'a@example.com', letters: 'éA', ratio: 0.5, port: 'http', size: 2, note: null, labels: { a: 'b' } },
    ...{
      pair: ['a', 1],
      free: [{ a: 1 }],
      loose: { b: 1 },
      source: { type: 'git', url: 'https://a' },
      queues: [{ name: 'q' }],
    },
  };
  expect((await create(full)).spec).toEqual(full);
  for (const bad of [{ name: 'A' }, { name: undefined }, { tier: 'x' }, { ratio: 0 }, { size: 3 }, { port: true }]) {
    await expect(create({ name: 'a', ...bad })).rejects.toMatchObject({ status: 422 });
  }
});

const crds = fileURLToPath(new URL('../../../../shared/data/crossplane', import.meta.url));

test("Crossplane's own CRDs accept what is emitted", async ({ skip }) => {
  skip(!existsSync(crds), `${crds} is absent`);
  await cluster.kubectl(['create', '-f', crds]);
  const options = { usages: true, structuredStatus: true, credentials: { api: { namespace: 'ops', name: 'token' } } };
  const objects = [Platform, Everything].flatMap((composition) => [
    toXrd(composition, options),
    toComposition(composition, options),
    toFunction(composition, { image: 'registry.example.com/team/function:v1' }),
  ]);
  for (const object of [...objects, toClusterRole(Platform)]) {
    expect(await vi.waitFor(() => apply(object), 60_000)).toMatchObject(object);
  }
});
