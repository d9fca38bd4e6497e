import { compose, each, external, generatedSecret, isReady, resource, secretValue, when } from '@trivet/core';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { matchers, simulate } from '../src/index.js';

expect.extend(matchers);

const define = (spec, body) => compose({ apiVersion: 'example.com/v1', kind: 'App', spec: z.object(spec) }, body);
const configMap = (id, data, options?) => resource(id, { apiVersion: 'v1', kind: 'ConfigMap', data }, options);

const App = define({ size: z.int().default(1), extras: z.boolean().default(false) }, (spec) => {
  const db = resource('db', { apiVersion: 'example.com/v1', kind: 'Database', spec: { size: spec.size } });
  const settings = configMap('settings', { host: db.status.host, size: `${spec.size}` });
  const web = resource(
    'web',
    { apiVersion: 'apps/v1', kind: 'Deployment', spec: { replicas: 2 } },
    { dependsOn: [settings] },
  );
  when(spec.extras, () => [configMap('extra', {}), configMap('kept', {}, { keep: true })]);
  return { host: db.status.host, replicas: web.status.readyReplicas, up: isReady(web) };
});

const ready = { conditions: [{ type: 'Ready', status: 'True' }] };

test('a reader is held back until the real rule finds its source ready', () => {
  const app = simulate(App);
  expect(Object.keys(app.objects)).toEqual(['db']);
  expect(Object.keys(app.blocked)).toEqual(['settings', 'web']);

  app.observe('db', { status: { host: 'db.example.com' } });
  expect(app).toBeBlocked('settings', 'db.status.host');
  expect(app.status).toEqual({ host: 'db.example.com', up: false });

  app.observe('db', { status: ready });
  expect(app).toHaveObject('settings', { metadata: { name: 'test-settings' }, data: { host: 'db.example.com' } });
  expect([app.stateOf('web'), app.ready]).toEqual(['waiting', false]);
  expect(app.settle()).toHaveStatus({ replicas: 2, up: true });
  expect(app.ready).toBe(true);
});

test('an update keeps a blocked object as it was, and prunes only what is gone and not kept', () => {
  const app = simulate(App, { spec: { extras: true } }).markReady('db', { status: { host: 'a' } });
  app.update({ size: 2 });
  expect(app).toBeBlocked('settings');
  expect(app).toHaveObject('settings', { data: { size: '1' } });
  expect(Object.keys(app.objects).sort()).toEqual(['db', 'kept', 'settings', 'web']);
  expect(app.settle()).toHaveObject('settings', { data: { size: '2' } });
});

test('settling leaves a failure, and a value that nobody made up, in the way', () => {
  expect(simulate(App).markFailed('db', 'no quota').settle()).toBeBlocked('settings', 'no quota');
  const app = simulate(App).settle();
  expect(app).toBeBlocked('settings', 'has no status.host');
  expect(app.ready).toBe(false);
});

test('externals and lists are supplied by id, and a generated value stays', () => {
  const Fanned = define({}, () => {
    const password = secretValue(generatedSecret('login', { keys: ['password'] }), 'password');
    const teams = external('teams', { apiVersion: 'v1', kind: 'Namespace', labels: { team: 'yes' } });
    each('for', teams, () => configMap('copy', { password }), { key: (team) => team.metadata.name });
  });
  const app = simulate(Fanned).observe('teams', [{ metadata: { name: 'a' } }, { metadata: { name: 'b' } }]);
  const { data } = app.objects['for/a/copy'];
  expect(data.password).toMatch(/^\w{16,}$/);
  app.observe('teams', [{ metadata: { name: 'b' } }]);
  expect(app).not.toHaveObject('for/a/copy');
  expect(app).toHaveObject('for/b/copy', { data });
});

test('a misspelt id, and an object that is not there yet, are refused', () => {
  expect(() => simulate(App).markReady('bd')).toThrow('Did you mean "db"?');
  expect(() => simulate(App).markReady('settings')).toThrow('it waits for db.status.host');
});

test('a failed matcher says how things stand', () => {
  const app = simulate(App);
  expect(() => expect(app).toHaveObject('settings')).toThrow('It waits for db.status.host');
  expect(() => expect(app).toHaveObject('db', { spec: { size: 9 } })).toThrow('size: 1');
  expect(() => expect(app).toBeBlocked('db')).toThrow('It is waiting');
  expect(() => expect(app).toBeBlocked('settings', 'web')).toThrow('blocked on web');
  expect(() => expect(app).toHaveStatus({ up: true })).toThrow('It is { up: false }');
});
