import { each, resource } from '@trivet/core';
import { describe, expect, test } from 'vitest';
import { app, MANAGER, READY, Reconciler, thing } from './reconciler.js';

/** An object as another function left it, with a name that Crossplane generated. */
const made = (name, spec = {}, kind = 'Thing', status = {}) => ({
  apiVersion: 'example.com/v1',
  kind,
  metadata: {
    name,
    namespace: 'team',
    managedFields: [{ manager: MANAGER, operation: 'Apply', fieldsV1: { 'f:spec': {} } }],
  },
  spec,
  status: { ...READY, ...status },
});

const over = (body, objects, spec = {}) => Object.assign(new Reconciler(app(body), spec), { objects });
const names = (xr) => Object.fromEntries(xr.keys.map((key) => [key, xr.objects[key].metadata.name]));

function network({ vpcId = 'vpc', vpcName = undefined, size = 1 }) {
  const vpc = thing(vpcId, { size }, {}, { name: vpcName });
  thing('subnet', { vpcRef: vpc.metadata.name, url: `https://${vpc.metadata.name}.example`, size });
  return { vpc: vpc.metadata.name };
}
const old = () => ({ vpc: made('demo-1a2b'), subnet: made('demo-3c4d') });

describe("another function's objects", () => {
  test('keep their names, for readers too, through later updates', async () => {
    const xr = over(network, old());
    for (const size of [1, 2, 3]) {
      xr.spec = { size };
      await xr.reconcile(3);
      expect(xr).toMatchObject({ isReady: true, deleted: [], status: { vpc: 'demo-1a2b' } });
      expect(names(xr)).toEqual({ vpc: 'demo-1a2b', subnet: 'demo-3c4d' });
      expect(xr.objects.subnet.spec).toEqual({ vpcRef: 'demo-1a2b', url: 'https://demo-1a2b.example', size });
    }
  });

  test('survive a renamed id that keeps the declared name, and not a new name', async () => {
    const xr = await over(network, old()).reconcile(2);
    xr.spec = { vpcId: 'network', vpcName: 'demo-vpc' };
    expect(names(await xr.reconcile(3))).toEqual({ vpc: 'demo-1a2b', subnet: 'demo-3c4d' });

    xr.spec = { vpcId: 'network' };
    await xr.reconcile();
    await xr.ready({ network: {} });
    expect(xr.deleted).toEqual(['demo-1a2b']);
    expect(xr.objects.subnet.spec.vpcRef).toBe('demo-network');
  });

  test('are held, and then taken, by a resource that has to wait', async () => {
    const xr = over(() => void thing('web', { host: thing('db').status.host }), { web: made('demo-9f', { old: 1 }) });
    expect((await xr.reconcile(2)).objects.web.spec).toEqual({ old: 1 });
    await xr.ready({ db: { host: 'h' } });
    expect(xr.objects.web).toMatchObject({ metadata: { name: 'demo-9f' }, spec: { host: 'h' } });
    expect(xr.deleted).toEqual([]);
  });

  test('are found under a list that only the cluster knows', async () => {
    const body = () => {
      const zones = thing('vpc').status.zones;
      const subnets = each('subnets', zones, (zone) => thing('net', { zone }).metadata.name);
      thing('table', { subnets });
    };
    const xr = over(body, { vpc: made('demo-1', {}, 'Thing', { zones: ['a', 'b'] }), 'subnets/a/net': made('demo-2') });
    await xr.reconcile(2);
    await xr.ready({ 'subnets/b/net': {} });
    expect(xr.objects.table.spec.subnets).toEqual(['demo-2', 'demo-subnets-b-net']);
    expect(xr.deleted).toEqual([]);
  });

  test('lend no name to another kind, nor to a resource that names one of them itself', async () => {
    const body = () => {
      resource('vpc', { apiVersion: 'example.com/v1', kind: 'Other' });
      thing('first', {}, {}, { name: 'b' });
      thing('second', {}, {}, { name: 'a' });
    };
    const xr = await over(body, { vpc: made('demo-1'), first: made('a'), second: made('b') }).reconcile();
    expect(Object.values(names(xr)).sort()).toEqual(['a', 'b', 'demo-vpc']);
    expect(xr.deleted).toEqual(['demo-1']);
  });

  test('do not lend their names to the next composite', async () => {
    const composition = app(network);
    await Object.assign(new Reconciler(composition), { objects: old() }).reconcile();
    expect(names(await new Reconciler(composition).reconcile())).toEqual({ vpc: 'demo-vpc', subnet: 'demo-subnet' });
  });
});

describe('protect', () => {
  const body = ({ has = true, protect = true, name = undefined }) => {
    if (has) thing('db', {}, { protect }, { name });
  };
  const start = async () => (await new Reconciler(app(body)).reconcile()).ready({ db: {} });

  test('holds an object that is no longer declared, until its mark is removed', async () => {
    const xr = await start();
    xr.spec = { has: false };
    xr.extra = { input: { deleteFirst: true } };
    expect(await xr.reconcile(3)).toMatchObject({ keys: ['db'], isReady: true });
    expect(xr.condition.message).toContain(
      'protected until you remove the annotation trivet.dev/protect: Thing demo-db',
    );
    delete xr.objects.db.metadata.annotations['trivet.dev/protect'];
    expect((await xr.reconcile()).deleted).toEqual(['demo-db']);
  });

  test('refuses a new name, even from a change that also drops the option', async () => {
    const xr = await start();
    xr.spec = { name: 'other', protect: false };
    expect((await xr.reconcile()).fatal).toContain('Thing demo-db is protected, and would be replaced by Thing other');

    xr.spec = { protect: false };
    await xr.reconcile();
    xr.spec = { name: 'other' };
    expect((await xr.reconcile()).keys).toHaveLength(2);
  });
});

describe('a new subnet that cannot be ready while the old one exists', () => {
  const body = ({ zone = 'a' }) => {
    const subnet = resource(`subnet-${zone}`, { apiVersion: 'example.com/v1', kind: 'Subnet' });
    each('routes', subnet.status.routes, () => void thing('route'));
  };
  async function stuck() {
    const xr = await new Reconciler(app(body)).reconcile();
    await xr.ready({ 'subnet-a': { routes: ['x'] } });
    xr.spec = { zone: 'b' };
    return xr.reconcile(2);
  }

  test('is explained by the condition, which names what is held', async () => {
    const { condition, deleted } = await stuck();
    expect(condition.message).toMatch(/held until the rest is ready: Subnet demo-subnet-a \(.*--delete-first/);
    expect(deleted).toEqual([]);
  });

  test('is freed by deleteFirst, which spares what may still be wanted', async () => {
    const xr = await stuck();
    xr.extra = { input: { deleteFirst: true } };
    expect(await xr.reconcile(2)).toMatchObject({ deleted: ['demo-subnet-a'], keys: ['routes/x/route', 'subnet-b'] });
  });
});
