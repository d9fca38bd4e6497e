import { toInstance, toRgd } from '@trivet/kro';
import { describe, expect, it, vi } from 'vitest';
import {
  client,
  converge,
  createInstance,
  expectSameObjects,
  install,
  kubeconfig,
  objectsOf,
  patiently,
  ref,
  remove,
  settled,
} from './kro-cluster.js';
import { growing, limitsModule, SIZES } from './kro-limits.js';
import { load, project } from './project.js';

describe.skipIf(!kubeconfig)(
  'at the limits of the real kro (skipped without KRO_KUBECONFIG)',
  { timeout: 300_000 },
  async () => {
    const apps = kubeconfig && (await load(project({ 'limits.ts': limitsModule })));
    const some = { f0: 2, f3: 5, f20: 3, f30: 9, f44: 4, more: ['3', 'b'], map: { k0: 'mine', a: 'b' } };
    const urls = [
      'postgres://db',
      'https://a:b@x.example:443',
      'http://10.0.0.1:8080/a/b.c?d=1#e',
      'redis://me@cache:6379/0',
    ];

    it.concurrent.each([
      ...Object.keys(growing).map((name) => [name + SIZES[1], [{}, some]]),
      ...['nestedJumps', 'filters'].map((name) => [name, [{}, some]]),
      ...['dashboard', 'longText', 'managedBy', 'graphengine'].map((name) => [name, [{}]]),
      ['counts', [{ n: -1 }, { n: 2 }]],
      ['trims', ['a', '--a-b--', ' -ab'].map((text) => ({ text }))],
      ['manyValues', [{ text: 'a' }]],
      ['numbers', [3, 0, 2.5, -1234567.25, 1e-7].map((n) => ({ n }))],
      ['keys', [{ map: { b: '<', 10: '', 9: '', a: '\\u003c' } }]],
      ['url', urls.map((url) => ({ url }))],
      ['checks', [{}, { tls: true, cert: 'abc', map: { a: 'b' }, hosts: ['a'] }]],
    ])("%s gives render's objects", (name, specs) => expectSameObjects(apps[name], toRgd(apps[name]), specs));

    it.concurrent('serves a kind whose name and group are long', async () => {
      const rgd = await client.create(toRgd(apps.longName));
      await vi.waitFor(async () => expect(await settled(rgd)).toBe(true), patiently);
      const instance = await client.create(toInstance(apps.longName, { name: 'long' }));
      expect(await converge(rgd, instance)).toHaveLength(1);
      await remove(rgd, instance);
      await client.delete(ref(rgd));
    });

    it.concurrent.each([
      ['checks', { tls: true }, 'tls needs a cert'],
      ['checks', { map: { a: '', b: '' } }, 'one key at most'],
      ['checks', { hosts: ['a b'] }, 'no spaces in a host'],
    ])('%s makes nothing for %j, says why, and can be deleted', async (name, spec, message) => {
      const rgd = await install(toRgd(apps[name]));
      const instance = await createInstance(rgd, spec);
      await vi.waitFor(async () => expect(await settled(instance)).toContain(message), patiently);
      expect(await objectsOf(rgd, instance)).toEqual([]);
      await remove(rgd, instance);
      await client.delete(ref(rgd));
    });

    it.concurrent.each([
      ['checks', {}, () => ({ text: 'é' }), 'a letter beyond ASCII'],
      ['checks', {}, () => ({ tls: true }), 'tls needs a cert'],
      ['url', { url: urls[0] }, () => ({ url: 'http://UPPER/../a' }), 'only plain URLs'],
      ['namedNamespace', { text: `n${Date.now()}` }, (text) => ({ text }), "the name of the instance's own"],
    ])('%s keeps its objects when it fails on an update (%#)', async (name, first, second, message) => {
      const rgd = await install(toRgd(apps[name]));
      const instance = await createInstance(rgd, first);
      const uids = async () => (await objectsOf(rgd, instance)).map(({ metadata }) => metadata.uid).sort();
      await converge(rgd, instance);
      const before = await uids();
      await client.patch(ref(instance), { spec: second(instance.metadata.namespace) }, { type: 'merge' });
      await vi.waitFor(async () => expect(await settled(instance)).toContain(message), patiently);
      expect(await uids()).toEqual(before);
      await client.patch(ref(instance), [{ op: 'replace', path: '/spec', value: first }], { type: 'json' });
      await converge(rgd, instance);
      await remove(rgd, instance);
      await client.delete(ref(rgd));
    });

    it.concurrent('has the API server refuse what a rule can', async () => {
      const [checks, fixed] = await Promise.all([apps.checks, apps.immutable].map((app) => install(toRgd(app))));
      const instance = await createInstance(fixed, { text: 'a' });
      await expect(client.patch(ref(instance), { spec: { text: 'b' } }, { type: 'merge' })).rejects.toThrow(
        'immutable',
      );
      await expect(createInstance(checks, { ratio: -1 })).rejects.toThrow('ratio');
      await remove(fixed, instance);
      await Promise.all([checks, fixed].map((rgd) => client.delete(ref(rgd))));
    });
  },
);
