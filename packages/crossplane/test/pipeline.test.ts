import {
  compose,
  derive,
  each,
  edit,
  external,
  generatedSecret,
  isReady,
  resource,
  secretValue,
  when,
} from '@trivet/core';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { runPipeline } from '../src/index.js';
import { app, configMap, READY, Reconciler, thing } from './reconciler.js';

const start = (body, spec?, definition?) => new Reconciler(app(body, definition), spec).reconcile();
const chain = (spec) => {
  const db = thing('db', { version: spec.version });
  const web = thing('web', { host: db.status.host, version: spec.version });
  thing('smoke', { version: spec.version }, { dependsOn: [web] });
  return { host: db.status.host, ready: isReady(web) };
};
async function converged(spec = {}) {
  const xr = await start(chain, spec);
  for (const status of [{ db: { host: 'a' } }, { web: {} }, { smoke: {} }]) await xr.ready(status);
  return xr;
}

describe('withholding', () => {
  test('each stage appears when the one before is ready, and the composite is ready only at the end', async () => {
    const xr = await start(chain);
    expect(xr).toMatchObject({ keys: ['db'], isReady: false, status: { ready: false } });
    expect(xr.condition).toMatchObject({ type: 'TrivetReady', status: 'False', reason: 'Blocked' });
    expect(xr.condition.message).toContain('web: waits for db.status.host');
    expect(await xr.ready({ db: {} })).toMatchObject({ keys: ['db'], isReady: false });
    expect(xr.condition.message).toContain('is ready, but has no status.host');
    expect(await xr.ready({ db: { host: 'a' } })).toMatchObject({ keys: ['db', 'web'], isReady: false });
    expect(await xr.ready({ web: {} })).toMatchObject({ keys: ['db', 'smoke', 'web'], isReady: false });
    expect(await xr.ready({ smoke: {} })).toMatchObject({ isReady: true, status: { host: 'a', ready: true } });
    expect(xr.response.meta).toEqual({ tag: 'tag', ttl: { seconds: 60 } });
    expect(xr.response.results).toBeUndefined();
  });

  test('an update goes out in order too', async () => {
    const xr = await converged({ version: 1 });
    const versions = () => ['db', 'web', 'smoke'].map((key) => xr.objects[key].spec.version).join();
    xr.spec = { version: 2 };
    for (const expected of ['2,1,1', '2,2,1', '2,2,2']) {
      expect((await xr.reconcile()).isReady).toBe(false);
      expect(versions()).toBe(expected);
    }
    expect((await xr.reconcile()).isReady).toBe(true);
  });

  test('the diagnosis of a thousand blocked resources is bounded', async () => {
    const xr = new Reconciler(
      app(() => {
        const db = thing('db');
        for (let index = 0; index < 1000; index++) configMap(`c${index}`, { host: db.status.host });
      }),
    );
    xr.extra = { input: { structuredStatus: true } };
    await xr.reconcile();
    expect(xr.condition.message).toMatch(/^db: does not exist yet; c\d+: waits for .* and 991 more$/);
    expect(xr.condition.message.length).toBeLessThan(1000);
    expect(xr.status.trivet).toMatchObject({ emittedCount: 1, blockedCount: 1000, blocked: { length: 100 } });
    expect(xr.status.trivet.emitted).toEqual([
      { id: 'db', kind: 'Thing', name: 'demo-db', ready: false, reason: 'does not exist yet' },
    ]);
  });
});

describe('holding', () => {
  test.each([
    ['turns unready', {}],
    ['loses its value', READY],
  ])('when a dependency %s, its dependents stay as they are', async (_, status) => {
    const xr = await converged();
    const before = structuredClone(xr.response.desired.resources);
    xr.objects.db.status = status;
    await xr.reconcile(2);
    for (const key of ['web', 'smoke'])
      expect(xr.response.desired.resources[key].resource).toEqual(before[key].resource);
    expect(xr.isReady).toBe(false);
    expect(xr.condition.message).toContain('web: is held, and waits for db.status.host');
  });

  test('what cannot be held freezes the composite', async () => {
    const xr = await converged();
    xr.objects.db.status = {};
    xr.objects.web.metadata.managedFields = [];
    expect((await xr.reconcile()).fatal).toContain('Thing demo-web must stay as it is');
  });

  test('no sequence of vanishing observations drops an existing resource that is still declared', async () => {
    const composition = app(() => {
      const root = thing('root');
      const { data } = external('settings', { apiVersion: 'v1', kind: 'ConfigMap', name: 'settings' });
      const named = thing('named', { mode: data.mode }, {}, { name: `n-${root.status.id}` });
      when(named.status.on, () => thing('optional', { id: named.status.id }));
      each('zone', root.status.zones, (zone) => {
        const subnet = thing('subnet', { zone });
        when(subnet.status.on, () => configMap('route', { id: subnet.status.id }));
      });
    });
    const full = { ...READY, id: 'x', on: true, zones: ['a', 'b'] };
    const settings = { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'settings', namespace: 'team' } };
    const heal = async (xr) => {
      xr.externals = [{ ...settings, data: { mode: 'fast' } }];
      for (let round = 0; round < 5; round++) await xr.ready(Object.fromEntries(xr.keys.map((key) => [key, full])));
    };
    const loss = fc.record({
      index: fc.nat(),
      what: fc.constantFrom('conditions', 'id', 'on', 'zones', 'status', 'object', 'external', 'nothing'),
    });

    const property = fc.asyncProperty(fc.array(fc.array(loss, { maxLength: 4 }), { maxLength: 8 }), async (rounds) => {
      const xr = new Reconciler(composition);
      await heal(xr);
      const contents = () =>
        Object.fromEntries(xr.keys.map((key) => [key, xr.objects[key].spec ?? xr.objects[key].data]));
      const whole = contents();
      expect(xr.keys).toHaveLength(7);
      for (const losses of rounds) {
        for (const { index, what } of losses) {
          const key = xr.keys[index % xr.keys.length];
          if (what === 'external') xr.externals = [];
          else if (what === 'object') delete xr.objects[key];
          else if (key) xr.objects[key].status = what === 'status' ? {} : { ...full, [what]: undefined };
        }
        expect(await xr.reconcile()).toMatchObject({ fatal: undefined, deleted: [] });
        for (const [key, content] of Object.entries(contents())) expect(content).toEqual(whole[key]);
      }
      await heal(xr);
      expect(xr).toMatchObject({ isReady: true, deleted: [] });
      expect(contents()).toEqual(whole);
    });
    await fc.assert(property, { seed: 5, numRuns: Number(process.env.TRIVET_RUNS ?? 150) });
  });
});

describe('renaming and pruning', () => {
  test('a renamed id keeps its key and its object, even while it is blocked', async () => {
    const xr = await start(
      (spec) => {
        const db = thing('db');
        thing(spec.id, { host: db.status.host }, {}, { name: 'fixed' });
      },
      { id: 'old' },
    );
    await xr.ready({ db: { host: 'a' } });
    await xr.ready({ old: {} });
    xr.spec = { id: 'new' };
    expect(await xr.ready({ db: {} })).toMatchObject({ keys: ['db', 'old'], isReady: false });
    expect(await xr.ready({ db: { host: 'a' } })).toMatchObject({ keys: ['db', 'old'], isReady: true, deleted: [] });
  });

  test('a renamed object is replaced, and the old one goes once the new one is ready', async () => {
    const xr = await start((spec) => void thing('job', {}, {}, { name: spec.name }), { name: 'one' });
    await xr.ready({ job: {} });
    xr.spec = { name: 'two' };
    await xr.reconcile(2);
    expect(xr.keys.map((key) => xr.objects[key].metadata.name)).toEqual(['one', 'two']);
    const [, key] = xr.keys;
    expect(await xr.ready({ [key]: {} })).toMatchObject({ keys: [key], deleted: ['one'], isReady: true });
  });

  test('what is switched off or leaves a list is deleted, but a volume claim stays', async () => {
    const xr = await start(
      ({ on, names }) => {
        when(on, () => configMap('extra', {}));
        when(on, () => resource('data', { apiVersion: 'v1', kind: 'PersistentVolumeClaim' }, { readyWhen: 'exists' }));
        each('queue', names, () => configMap('config', {}));
      },
      { on: true, names: ['a', 'b'] },
    );
    xr.spec = { on: false, names: ['b'] };
    await xr.reconcile();
    expect(xr).toMatchObject({ keys: ['data', 'queue/b/config'], isReady: true });
    expect(xr.condition.message).toContain('kept until you delete them: PersistentVolumeClaim demo-data');
    xr.objects.data.metadata.deletionTimestamp = '2026-01-01T00:00:00Z';
    expect((await xr.reconcile()).keys).toEqual(['queue/b/config']);
  });

  test.each([
    ['v1', 'PersistentVolume'],
    ['v1', 'Namespace'],
    ['apiextensions.k8s.io/v1', 'CustomResourceDefinition'],
    ['apiextensions.crossplane.io/v2', 'CompositeResourceDefinition'],
    ['kro.run/v1alpha1', 'ResourceGraphDefinition'],
  ])('a %s %s that is switched off stays, with what it holds', async (apiVersion, kind) => {
    const body = ({ on }) => void when(on, () => resource('holder', { apiVersion, kind }, { readyWhen: 'exists' }));
    const xr = await new Reconciler(app(body, { scope: 'Cluster' }), { on: true }).reconcile(2);
    xr.spec = { on: false };
    expect(await xr.reconcile(2)).toMatchObject({ keys: ['holder'], deleted: [], isReady: true });
    expect(xr.condition.message).toContain(`kept until you delete them: ${kind} demo-holder`);
  });

  test('an id may be any word', async () => {
    const xr = await start(() => void configMap('constructor', {}));
    expect(await xr.reconcile()).toMatchObject({ keys: ['constructor'], isReady: true });
  });
});

describe('readiness', () => {
  test("a managed resource's own complaint reaches the composite", async () => {
    const xr = await start(() => void thing('db'));
    const synced = { type: 'Synced', status: 'False', message: 'quota exceeded' };
    await xr.ready({ db: { conditions: [{ type: 'Ready', status: 'False', reason: 'Creating' }, synced] } });
    expect(xr.condition.message).toBe('db: waiting for Ready=True: Creating; Synced=False: quota exceeded');
  });

  test.each([
    ['v1', 'ConfigMap', undefined, 'Ready'],
    ['apps/v1', 'Deployment', { observedGeneration: 1, replicas: 1, updatedReplicas: 1 }, 'Waiting'],
    ['batch/v1', 'Job', { conditions: [{ type: 'Failed', status: 'True', reason: 'BackoffLimitExceeded' }] }, 'Failed'],
  ])('%s %s is judged by its own rule', async (apiVersion, kind, status, reason) => {
    const xr = await start(() => void resource('it', { apiVersion, kind }));
    xr.objects.it.status = status;
    xr.objects.it.metadata.generation = 1;
    await xr.reconcile();
    expect(xr.response.desired.resources.it.ready).toBe(reason === 'Ready');
    expect(xr.condition.reason).toBe(reason);
  });
});

describe('externals', () => {
  const settings = (name, namespace, data, labels = {}) => ({
    apiVersion: 'v1',
    kind: 'ConfigMap',
    metadata: { name, namespace, labels },
    data,
  });
  const composition = app(() => {
    const first = external('first', { apiVersion: 'v1', kind: 'ConfigMap', name: 'settings' });
    const all = external('all', { apiVersion: 'v1', kind: 'ConfigMap', labels: { tier: first.data.tier } });
    configMap('out', { names: derive(all, (list) => list.map(({ metadata }) => metadata.name).join()) });
  });

  test("they are looked up in the composite's namespace, and polled for until they appear", async () => {
    const xr = new Reconciler(composition);
    xr.externals = [settings('settings', 'other', { tier: 'gold' })];
    expect(await xr.reconcile()).toMatchObject({
      keys: [],
      isReady: false,
      response: { meta: { ttl: { seconds: 10 } } },
    });
    expect(xr.condition.message).toContain('first: ConfigMap team/settings was not found');

    const members = ['b', 'a'].map((name) => settings(name, 'team', {}, { tier: 'gold' }));
    xr.externals.push(settings('settings', 'team', { tier: 'gold' }), ...members);
    expect(await xr.reconcile(2)).toMatchObject({ isReady: true, objects: { out: { data: { names: 'a,b' } } } });
    expect(xr.response.meta.ttl.seconds).toBe(60);

    xr.externals[1].data = {};
    expect((await xr.reconcile()).response.meta.ttl.seconds).toBe(10);
  });

  test('the deprecated fields work, and are left out for a Crossplane that knows the current ones', async () => {
    const old = new Reconciler(composition, {}, ({ requiredResources, ...request }) => {
      const response = runPipeline(composition, { ...request, extraResources: requiredResources });
      const asked = Object.entries(response.requirements.extraResources);
      const resources = Object.fromEntries(asked.map(([key, selector]) => [key, { ...selector, namespace: '' }]));
      return { ...response, requirements: { resources } };
    });
    const gold = { tier: 'gold' };
    old.externals = [settings('settings', 'other', {}, gold), settings('settings', 'team', gold, gold)];
    expect((await old.reconcile()).objects.out.data).toEqual({ names: 'settings' });

    const current = new Reconciler(composition);
    current.extra = { meta: { capabilities: ['capabilities', 'required-resources'] } };
    expect(Object.keys((await current.reconcile()).response.requirements)).toEqual(['resources']);
  });
});

describe('other steps', () => {
  const theirs = { resource: { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'theirs' }, list: [1, 1] } };

  test('what they wrote passes through untouched', async () => {
    const xr = new Reconciler(
      app(() => {
        configMap('same', {});
        return { nested: { ours: [2, 2] } };
      }),
    );
    const status = { list: ['a', 'a'], nested: { theirs: 1 } };
    const composite = { resource: { status }, connectionDetails: { key: new Uint8Array([1]) }, ready: false };
    xr.extra = { desired: { composite, resources: { same: theirs } }, context: { list: [0, 0] } };
    const { desired, context } = (await xr.reconcile(2)).response;
    expect(desired.resources.same).toEqual(theirs);
    expect(xr.keys.map((key) => xr.objects[key].metadata.name)).toEqual(['theirs', 'demo-same']);
    expect(desired.composite).toEqual({
      ...composite,
      resource: { status: { ...status, nested: { theirs: 1, ours: [2, 2] } } },
    });
    expect(context).toEqual({ list: [0, 0] });
  });

  test("a later step's objects are left to it", async () => {
    const xr = await start(chain);
    xr.objects.later = theirs.resource;
    expect((await xr.reconcile()).keys).toEqual(['db']);
  });

  test('composing the same object as one of them is refused', async () => {
    const xr = new Reconciler(app(() => void resource('ours', theirs.resource)));
    xr.extra = { desired: { resources: { theirs } } };
    expect((await xr.reconcile()).fatal).toContain('An earlier step of the pipeline composes the same object');
  });

  test('a second Trivet step is fatal', async () => {
    const first = await start(() => void thing('a'));
    const xr = new Reconciler(app(() => void thing('b')));
    xr.extra = { desired: first.response.desired };
    expect((await xr.reconcile()).fatal).toContain('two Trivet steps');
  });
});

test('a generated Secret keeps its values, which no error shows', async () => {
  const xr = await start(({ fail }) => {
    const secret = generatedSecret('auth', { keys: ['password'], stringData: { user: 'app' } });
    configMap('length', { value: derive(secretValue(secret, 'password'), (text) => (fail ? JSON.parse(text) : 'ok')) });
  });
  const { data, stringData } = xr.objects.auth;
  expect({ stringData, user: atob(data.user) }).toEqual({ user: 'app' });
  expect(await xr.reconcile(2)).toMatchObject({ isReady: true, objects: { auth: { data } } });
  xr.spec = { fail: true };
  expect((await xr.reconcile()).fatal).toContain('hidden');
  expect(JSON.stringify(xr.response)).not.toContain(atob(data.password).slice(0, 8));
});

test('a generated Secret is not made twice by a reconcile that has not seen it yet, but is once it was deleted', () => {
  const composition = app(() => void generatedSecret('auth', { keys: ['password'] }));
  const send = (uid, resources = {}) => {
    const resource = { apiVersion: 'example.com/v1', kind: 'App', metadata: { name: 'demo', uid } };
    return runPipeline(composition, { observed: { composite: { resource }, resources } }).desired.resources;
  };
  const first = send('a');
  expect(send('a')).toEqual(first);
  expect(send('b')).not.toEqual(first);
  expect(send('a', first).auth.resource).toEqual(first.auth.resource);
  expect(send('a')).not.toEqual(first);
});

describe('usages', () => {
  const body = ({ zones }) => {
    const network = thing('network');
    each('zone', zones, () => {
      const subnet = thing('subnet', { id: network.status.id });
      thing('route', { id: subnet.status.id });
    });
  };
  const pairs = (xr) =>
    Object.values(xr.objects)
      .filter(({ kind }) => kind === 'Usage')
      .map(({ spec }) => `${spec.by.resourceRef.name} > ${spec.of.resourceRef.name}`.replaceAll('demo-', ''));

  test('each dependency gets one, and users are pruned before what they use', async () => {
    const xr = new Reconciler(app(body), { zones: ['a', 'b'] });
    xr.extra = { input: { usages: true } };
    for (let round = 0; round < 5; round++)
      await xr.ready(Object.fromEntries(xr.keys.map((key) => [key, { id: 'x' }])));
    expect(xr.isReady).toBe(true);
    expect(pairs(xr).sort()).toEqual([
      'zone-a-route > zone-a-subnet',
      'zone-a-subnet > network',
      'zone-b-route > zone-b-subnet',
      'zone-b-subnet > network',
    ]);
    expect(pairs(await xr.ready({ network: {} }))).toHaveLength(4);

    xr.objects[xr.keys.find((key) => key.startsWith('usage:'))].status = {};
    expect((await xr.reconcile()).condition.message).toContain('Usages that are not ready: 1');

    xr.spec = { zones: ['b'] };
    await xr.ready({ network: { id: 'x' } });
    expect(xr.isReady).toBe(false);
    expect(xr.condition.message).toMatch(/deleted once their users are: .*demo-zone-a-subnet/);
    await xr.reconcile(4);
    expect(xr.isReady).toBe(true);
    expect(xr.deleted.join(' ')).toMatch(/^demo-zone-a-route \S+route-uses\S+ demo-zone-a-subnet \S+subnet-uses\S+$/);
  });
});

describe('fatal results', () => {
  const cycle = () => {
    const [a, b] = [thing('a'), thing('b')];
    edit(a, (draft) => void Object.assign(draft.spec, { id: b.status.id }));
    edit(b, (draft) => void Object.assign(draft.spec, { id: a.status.id }));
  };
  const job = { apiVersion: 'batch/v1', kind: 'Job', spec: { ttlSecondsAfterFinished: 0 } };

  test.each([
    ['a body that throws', () => JSON.parse('{'), 'threw SyntaxError'],
    ['a cycle', cycle, /a.*b.*a|b.*a.*b/s],
    ['NaN', () => void thing('a', { size: Number.NaN }), 'NaN'],
    ['keep', () => void thing('a', {}, { keep: true }), 'cannot honour keep'],
    ['another namespace', () => void thing('a', {}, {}, { namespace: 'other' }), "composite's namespace"],
    ['a cluster-scoped kind', () => void resource('a', { apiVersion: 'v1', kind: 'Namespace' }), 'cluster-scoped'],
    ['a Job with a TTL', () => void resource('a', job), 'run this Job again'],
    ['a reserved status field', () => ({ crossplane: 1 }), 'status.crossplane is reserved'],
  ])('%s, with file and line', async (_, body, message) => {
    const xr = await start(body);
    expect(xr.fatal).toMatch(message);
    expect(xr.fatal).toMatch(/^\S+\.ts:\d+: /);
    expect(xr.response.results[0].severity).toBe('fatal');
    expect(xr.condition).toMatchObject({ status: 'False', reason: 'Error', message: xr.fatal });
  });

  test('a bad spec, an unknown option or kind, and an empty request', async () => {
    expect((await start(() => {}, { size: 'x' }, { spec: z.object({ size: z.int() }) })).fatal).toContain('spec.size');
    const message = (request) =>
      runPipeline(
        app(() => {}),
        request,
      ).results[0].message;
    expect(message({})).toContain('no composite');
    expect(message({ input: { usage: true } })).toContain('usages');
    const resource = { apiVersion: 'other.example.com/v1', kind: 'App', metadata: { name: 'a' } };
    expect(message({ observed: { composite: { resource } } })).toContain('serves App.example.com, and not App.other');
  });
});

describe('what the API server accepted is served', () => {
  const echo = (spec) =>
    compose({ apiVersion: 'example.com/v1', kind: 'App', spec }, (given, self) => ({ given, uid: self.uid }));
  const answer = (schema, spec) => {
    const resource = { apiVersion: 'example.com/v1', kind: 'App', metadata: { name: 'a', uid: 'u-1' }, spec };
    const { results, desired, conditions } = runPipeline(echo(schema), { observed: { composite: { resource } } });
    return { results, ...desired?.composite.resource.status, condition: conditions[0] };
  };

  test("a newer XRD's fields are left out at any depth, and the condition names them", () => {
    const disk = z.union([
      z.strictObject({ size: z.int().optional() }),
      z.strictObject({ claim: z.string().optional() }),
    ]);
    const schema = z.object({
      zones: z.array(z.object({ name: z.string() })),
      disk,
      tags: z.record(z.string(), z.unknown()),
    });
    const known = { zones: [{ name: 'a' }], disk: { size: 1 }, tags: { any: { depth: 1 } } };
    const newer = { ...known, tier: 1, zones: [{ name: 'a', cidr: 'x' }], disk: { size: 1, iops: 2 }, crossplane: {} };
    const { results, given, uid, condition } = answer(schema, newer);
    expect({ results, given, uid }).toEqual({ results: undefined, given: known, uid: 'u-1' });
    expect(condition).toMatchObject({ status: 'True' });
    expect(condition.message).toContain('ignored: spec.zones[0].cidr, spec.disk.iops, spec.tier');
  });

  test("a v1-style composite's own fields reach only a body that declares them", () => {
    const writeConnectionSecretToRef = { name: 'out' };
    const spec = {
      size: 1,
      claimRef: { name: 'c' },
      compositionRef: { name: 'x' },
      resourceRefs: [],
      writeConnectionSecretToRef,
    };
    const open = answer(z.looseObject({ size: z.int() }), spec);
    expect(open.given).toEqual({ size: 1 });
    expect(open.condition.message).toBeUndefined();
    const declares = z.object({ size: z.int(), writeConnectionSecretToRef: z.object({ name: z.string() }) });
    expect(answer(declares, spec).given).toEqual({ size: 1, writeConnectionSecretToRef });
  });

  test('a wrong value of a known field is still fatal', () => {
    expect(answer(z.object({ size: z.int() }), { size: 'big', extra: 1 }).results[0].message).toContain('spec.size');
  });
});
