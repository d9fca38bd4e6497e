// Values are remembered, deletions are announced, and secrets are shown nowhere.
import { inspect } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { compose, derive, each } from '@trivet/core';
import { deployVia, diffVia } from '@trivet/fleet';
import { configMap, secret } from '@trivet/kinds';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { backend, step } from '../src/index.js';
import { address, failureOf, settings, task, until, useCluster, widget, widgetDefinition } from './support.js';

const { client, fresh } = await useCluster();
const define = (spec, body) => compose({ apiVersion: 'test.trivet.dev/v1', kind: 'App', spec: z.object(spec) }, body);

async function instanceOf(composition) {
  const it = await fresh();
  const common = { name: 'it', namespace: it.namespace, onEvent: (event) => it.events.push(event) };
  return {
    ...it,
    deploy: (spec, options = {}) => it.direct.deploy(composition, { ...common, spec, ...options }),
    diff: (spec, options = {}) => it.direct.diff(composition, { ...common, spec, ...options }),
    values: (options = {}) => it.direct.values({ ...common, ...options }),
    revisions: () => it.direct.history(common),
  };
}

const Shop = define(
  {
    image: z.string().default('task:1'),
    queues: z.array(z.string()).default([]),
    db: z.object({ size: z.number().optional(), zone: z.string().optional() }).optional(),
  },
  ({ image, queues }) => {
    for (const queue of queues) configMap(queue, {});
    if (image !== 'task:1') task('check', { image });
  },
);

describe.concurrent('values', () => {
  test('are stored as given with each revision, with the user and the message, and go back with it', async () => {
    const it = await instanceOf(Shop);
    await it.deploy({ queues: ['a'] }, { message: 'first' });
    expect((await it.deploy({ queues: ['a'] }, { message: 'the same' })).revision).toBe(1);
    // No manifest changes, but the values must not be forgotten.
    await it.deploy({ queues: ['a'], db: { size: 1 } });
    await failureOf(it.deploy({ queues: ['a'], image: 'simulated.invalid/crashing' }, { message: 'risky' }));
    expect(await it.values()).toEqual({ revision: 2, spec: { queues: ['a'], db: { size: 1 } } });
    expect((await it.values({ revision: 3 })).spec.image).toBe('simulated.invalid/crashing');
    expect((await failureOf(it.values({ revision: 9 }))).message).toContain('Its revisions: 1, 2, 3.');

    await it.rollback({ revision: 1, message: 'back' });
    expect(await it.values()).toEqual({ revision: 4, spec: { queues: ['a'] } });
    expect((await it.revisions()).map(({ user, message }) => `${user} ${message}`)).toEqual([
      'admin first',
      'admin undefined',
      'admin risky',
      'admin back',
    ]);
  });

  test('are reused: maps merge, lists replace, and null removes', async () => {
    const it = await instanceOf(Shop);
    const reuse = { reuseValues: true };
    await it.deploy({ queues: ['a', 'b'], db: { size: 1, zone: 'x' } }, reuse);
    expect((await it.diff({ db: { size: 2 } }, reuse)).changed).toBe(false);
    expect((await it.deploy({ db: { size: 2 } }, reuse)).pruned).toEqual([]);
    await it.deploy({ queues: ['c'], db: { size: null } }, reuse);
    expect((await it.values()).spec).toEqual({ queues: ['c'], db: { zone: 'x' } });
  });

  test('of a failed first deploy are reused', async () => {
    const it = await instanceOf(Shop);
    await failureOf(it.deploy({ queues: ['a'], image: 'simulated.invalid/crashing' }));
    await it.deploy({ image: null }, { reuseValues: true });
    expect(await it.names('ConfigMap')).toEqual(['it-a']);
  });

  test('that another deploy stores meanwhile are built on, not lost', async () => {
    const it = await instanceOf(Shop);
    await it.deploy({ queues: ['a'] });
    const second = [];
    const confirm = async () => {
      second.push(it.deploy({ db: { size: 1 } }, { reuseValues: true }));
      await until(() => expect(it.events).toContainEqual(expect.objectContaining({ type: 'locked' })));
      return true;
    };
    await it.deploy({ queues: ['b'] }, { confirm });
    await Promise.all(second);
    expect((await it.values()).spec).toEqual({ queues: ['b'], db: { size: 1 } });
  });

  test('cost a deploy that changes nothing no request', async () => {
    const it = await instanceOf(Shop);
    await it.deploy({ queues: ['a'] });
    it.log.length = 0;
    await it.deploy({ queues: ['a'] });
    const requests = it.log.map((line) => line.replace(/ \S*\/namespaces\/[^/]+\/(\S+) .*/, ' $1'));
    expect(requests.filter((request) => !request.includes('leases'))).toEqual([
      'GET secrets/trivet.it',
      'GET configmaps/it-a',
    ]);
  });
});

describe.concurrent('what a deploy will delete', () => {
  const announced = (it) => it.events.flatMap(({ deletes }) => (deletes ? [deletes.map(({ id }) => id)] : []));

  test('is listed before the first write, and by a rollback too', async () => {
    const it = await instanceOf(Shop);
    await it.deploy({ queues: ['a', 'b'] });
    it.events.length = 0;
    await it.deploy({ queues: ['c'] });
    expect(it.events[1].message).toBe(
      `This will delete 2 objects:\n  ConfigMap ${it.namespace}/it-a (a)\n  ConfigMap ${it.namespace}/it-b (b)`,
    );
    await it.rollback();
    expect(announced(it)).toEqual([['a', 'b'], ['c']]);
  });

  test.each([
    ['too-many-deletions', { maxDeletions: 1 }],
    ['declined', { confirm: () => false }],
  ])('stops it without a trace, as %s', async (code, guard) => {
    const it = await instanceOf(Shop);
    await it.deploy({ queues: ['a', 'b'] }, guard);
    expect((await failureOf(it.deploy({ queues: ['c'] }, { ...guard, atomic: true }))).code).toBe(code);
    expect([await it.names('ConfigMap'), await it.history()]).toEqual([['it-a', 'it-b'], ['1 deployed']]);
    expect((await it.deploy({ queues: ['c'] }, { maxDeletions: 2, confirm: () => true })).pruned).toHaveLength(2);
  });

  test('has neither what is left, nor what is gone already, but has what is replaced', async () => {
    const it = await fresh();
    const frozen = (version) => void configMap('frozen', { immutable: true, data: { version } });
    await it.deploy(() => [frozen('1'), configMap('kept', {}, { keep: true }), configMap('gone', {})][0]);
    await it.kubectl(['delete', 'cm', 'it-gone']);
    const error = await failureOf(it.deploy(() => frozen('2'), { replace: true, maxDeletions: 0 }));
    expect(error.message).toMatch(/would delete 1 object, and the limit is 0:\n {2}ConfigMap \S+ \(frozen\)\n/);
  });

  test('is asked about again if only the deploy finds it out', async () => {
    const it = await fresh();
    const body = (names, isEarly) => () => {
      each(
        'late',
        derive(address().spec.clusterIP, () => names),
        (name) => configMap('map', { data: { name } }),
      );
      if (isEarly) configMap('early', {});
    };
    await it.deploy(body(['a', 'b'], true));
    expect((await failureOf(it.deploy(body(['a'], false), { maxDeletions: 1 }))).code).toBe('too-many-deletions');
    expect(await it.names('ConfigMap')).toHaveLength(3);
    const confirm = vi.fn(() => true);
    await it.deploy(body(['a'], false), { confirm });
    expect(confirm.mock.calls.map(([deletes]) => deletes.map(({ id }) => id))).toEqual([['early'], ['late/b/map']]);
  });

  test('is confirmed for a delete too, and an abort ends the wait for an answer', async () => {
    const it = await fresh();
    await it.deploy(settings({}));
    expect((await failureOf(it.remove({ confirm: () => false }))).code).toBe('declined');
    const stop = new AbortController();
    const never = () => new Promise(() => stop.abort(new Error('enough')));
    expect((await failureOf(it.remove({ confirm: never, signal: stop.signal }))).message).toBe('enough');
    expect([(await it.status()).health, await it.names('Lease')]).toEqual(['healthy', []]);
  });
});

describe.concurrent('a secret of the spec', () => {
  const SECRET = 'p@ss w/rd+1';
  const leaks = (...things) => inspect(things, { depth: 20, maxStringLength: null }).match(/p(@|%40)ss.{0,12}/g) ?? [];
  const recordOf = async (it) =>
    gunzipSync(Buffer.from((await it.get('Secret', 'trivet.it')).data.record, 'base64')).toString();
  const marked = z.string().meta({ secret: true });

  test('is masked in the values if it is marked, named like one, or goes into a Secret', async () => {
    const schema = {
      pin: z.number().meta({ secret: true }),
      adminPassword: z.string(),
      word: z.string(),
      plain: z.string(),
    };
    const it = await instanceOf(
      define(
        schema,
        ({ word }) =>
          void secret('login', {
            stringData: { url: `db://me:${encodeURIComponent(word)}@${address().spec.clusterIP}` },
          }),
      ),
    );
    const spec = { pin: 1234, adminPassword: 'hunter2', word: SECRET, plain: 'shown' };
    await it.deploy(spec);
    const masked = (await it.values()).spec;
    expect(masked).toEqual({ pin: '***', adminPassword: '***', word: '***', plain: 'shown' });
    expect((await it.values({ showSecrets: true })).spec).toEqual(spec);
    expect((await failureOf(it.deploy({ ...masked, pin: 1 }))).message).toContain(
      'spec.adminPassword, spec.word is "***"',
    );
  });

  test('is masked in the values of a failed deploy, be it base64, a number, or hidden in a function', async () => {
    const schema = { encoded: z.string(), code: z.number(), word: z.string() };
    const it = await instanceOf(
      define(schema, ({ encoded, code, word }) => {
        const stringData = { code: `${code}`, word: derive(1, () => word) };
        configMap(
          'bad',
          { data: { 'not a key': '' } },
          { dependsOn: secret('login', { data: { encoded }, stringData }) },
        );
      }),
    );
    await failureOf(it.deploy({ encoded: btoa('a certificate'), code: 1234, word: SECRET }));
    expect((await it.values()).spec).toEqual({ encoded: '***', code: '***', word: '***' });
  });

  test('is masked in the status, which keeps its addresses', async () => {
    const it = await instanceOf(
      define(
        {
          user: z.string(),
          host: z.string(),
          word: z.string().default(SECRET),
          region: z.string().meta({ secret: false }),
        },
        (spec) => {
          const { user, host, word, region } = spec;
          const { name } = secret('postgres', {
            stringData: { user, word, region, url: `db://${host}/shop` },
          }).metadata;
          return { word, url: `db://${user}:${encodeURIComponent(word)}@${host}`, name, host, region };
        },
      ),
    );
    const { status } = await it.deploy({ user: 'postgres', host: 'db.example.com', region: 'eu-west' });
    const shown = {
      word: '***',
      url: 'db://postgres:***@db.example.com',
      name: 'it-postgres',
      host: 'db.example.com',
      region: 'eu-west',
    };
    expect([status, (await it.status()).status]).toEqual([shown, shown]);
    expect(it.warnings()).toContain('masked in status.word, status.url');
    expect(leaks(await recordOf(it))).toEqual([]);
  });

  test.each([
    ['is in a Secret', z.string(), (word) => secret('login', { stringData: { word } })],
    ['is marked', marked, () => undefined],
  ])("that %s is neither in a step's error, URL-encoded, nor in the history", async (_, field, use) => {
    const it = await instanceOf(
      define({ word: field }, ({ word }) => {
        const call = () => Promise.reject(new Error(`GET /login?${new URLSearchParams({ word })} failed`));
        step('call', {}, call, { dependsOn: [configMap('first', {}), use(word)] });
        return { word };
      }),
    );
    const error = await failureOf(it.deploy({ word: SECRET }));
    expect(error.message).toContain('GET /login?word=*** failed');
    expect(
      leaks(error, it.events, await it.revisions(), await it.status(), await it.values(), await recordOf(it)),
    ).toEqual([]);
  });

  test('is masked on both sides of a diff of any object', async () => {
    const it = await instanceOf(
      define({ word: marked }, ({ word }) => void configMap('map', { data: { url: `db://${word}` } })),
    );
    await it.deploy({ word: SECRET });
    const [{ before, after }] = (await it.diff({ word: `${SECRET}2` })).entries;
    expect([before.data, after.data]).toEqual([{ url: '*** (before)' }, { url: '*** (after)' }]);
  });

  test('and terminal escapes are in nothing that repeats a live condition', async () => {
    const group = 'escapes.trivet.dev';
    const it = await instanceOf(
      define({ word: marked }, ({ word }) => void widget('db', group, { spec: { url: `db://${word}` } })),
    );
    await client.create(widgetDefinition(group));
    await until(() => it.deploy({ word: SECRET }, { wait: false }));
    const message = `\x1b[2J\x1b]0;title\x07cannot log in with ${SECRET}\x9b1m`;
    const conditions = [{ type: 'Ready', status: 'False', message }];
    const db = { apiVersion: `${group}/v1`, kind: 'Widget', name: 'it-db', namespace: it.namespace };
    await client.patch(db, { status: { conditions } }, { subresource: 'status' });
    const error = await until(async () => {
      const failure = await failureOf(it.deploy({ word: 'the next one' }, { timeoutMs: 1500 }));
      expect(failure.message).toContain('cannot log in with ***\n');
      return failure;
    });
    const everything = [error.message, it.events, await it.revisions(), await it.status()];
    expect(everything[3].resources[0].reason).toMatch(/cannot log in with \*\*\*$/);
    expect([leaks(everything), JSON.stringify(everything).match(/\\u001b|\x9b|title/g)]).toEqual([[], null]);
  });
});

test('through a controller, values are remembered and masked too', async () => {
  const it = await fresh();
  await client.create(widgetDefinition(it.group));
  await until(() => it.names('Widget'));
  const instance = (_, { name, namespace, spec }) => ({
    id: 'instance',
    manifest: { apiVersion: `${it.group}/v1`, kind: 'Widget', metadata: { name, namespace }, spec },
  });
  const controller = { ...backend, name: 'widgets', instance };
  const App = define(
    { word: z.string(), size: z.number() },
    ({ word }) => void secret('login', { stringData: { word } }),
  );
  const common = { name: 'it', namespace: it.namespace, wait: false };
  const deploy = (options) => deployVia(it.direct, controller, App, { ...common, ...options });

  await deploy({ spec: { word: 'hunter2', size: 1 } });
  await deploy({ spec: { size: 2 }, reuseValues: true });
  expect((await it.get('Widget', 'it')).spec).toEqual({ word: 'hunter2', size: 2 });
  expect((await it.direct.values(common)).spec).toEqual({ word: '***', size: 2 });
  await it.patch('Widget', 'it', { status: { url: 'db://me:hunter2@db' } }, { subresource: 'status' });
  expect((await it.status()).status).toEqual({ url: 'db://me:***@db' });
  const { entries } = await diffVia(it.direct, controller, App, {
    ...common,
    spec: { word: 'hunter3' },
    reuseValues: true,
  });
  expect([entries[0].before.spec.word, entries[0].after.spec.word]).toEqual(['*** (before)', '*** (after)']);
  expect((await failureOf(deploy({ reuseValues: true, maxDeletions: 0 }))).code).toBe('invalid-option');
});
