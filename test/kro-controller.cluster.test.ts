// Ordinary TypeScript on the real kro controller. KRO_KUBECONFIG names a throwaway cluster in which kro is running.
import { randomUUID } from 'node:crypto';
import { render } from '@trivet/core';
import { toInstance, toRgd } from '@trivet/kro';
import { describe, expect, it, vi } from 'vitest';
import { constructs } from './constructs.js';
import { randomSpec, seeded } from './expressions.js';
import { dataByName, moduleOf, plainly } from './idiom-module.js';
import { compiles, samples as given, harmless, mayRefuse } from './idioms.mjs';
import { client, kubeconfig, patiently, ref, settled } from './kro-cluster.js';
import { program } from './programs.js';
import { load, project } from './project.js';

const PROGRAMS = Number(process.env.PROGRAMS ?? 100);
const SPECS = Number(process.env.SPECS ?? 3);
const FIRST = Number(process.env.FIRST_SEED ?? 0);
// One idiom spreads the labels into a ConfigMap, where the API server allows no slash in a key.
const samples = JSON.parse(JSON.stringify(given).replace('a.b/c', 'a.b-c'));
const KINDS = [
  ['v1', 'ConfigMap'],
  ['v1', 'Service'],
  ['v1', 'Secret'],
  ['apps/v1', 'Deployment'],
];

/** Emits each body under a scope of its name, joins the RGDs into one, and takes one instance through `specs` and deletion. Returns the names that were refused. */
async function run(bodies, specs, oracle = 'javascript') {
  const scoped = Object.entries(bodies).map(([name, body]) => [name, `scope("${name}", () => { ${body} })`]);
  const compositions = await load(project({ 'bodies.ts': moduleOf(Object.fromEntries(scoped)) }));
  const emitted = Object.keys(bodies).flatMap((name) => {
    try {
      return { name, rgd: toRgd(compositions[name]) };
    } catch (error) {
      expect(error).toMatchObject({ name: 'TrivetError', source: { line: expect.any(Number) } });
      return [];
    }
  });

  if (emitted.length === 0) return Object.keys(bodies);
  const namespace = `t${randomUUID().slice(0, 8)}`;
  const group = `${namespace}.example.com`;
  const [{ name: first, rgd: base }] = emitted;
  const rgd = {
    ...base,
    metadata: { name: group },
    spec: { schema: { ...base.spec.schema, group }, resources: emitted.flatMap((each) => each.rgd.spec.resources) },
  };
  const instanceFor = (spec) => ({
    ...toInstance(compositions[first], { name: 'app', namespace, spec }),
    apiVersion: `${group}/v1`,
  });
  const made = async () =>
    (await Promise.all(KINDS.map(([apiVersion, kind]) => client.list({ apiVersion, kind, namespace }))))
      .flatMap(({ items }) => items)
      .filter(({ metadata }) => metadata.name !== 'kube-root-ca.crt');
  await client.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: namespace } });
  await client.create(rgd);
  try {
    await vi.waitUntil(async () => /^true$|failed/.test(await settled(rgd)), patiently);
    expect(await settled(rgd)).toBe(true);
    for (const spec of specs) {
      const instance = instanceFor(spec);
      if (spec === specs[0]) await client.create(instance);
      else await client.patch(ref(instance), [{ op: 'replace', path: '/spec', value: spec }], { type: 'json' });
      await vi.waitFor(async () => expect(await settled(instance), JSON.stringify(spec)).toBe(true), patiently);
      const observed = await made();
      const names = emitted.map(({ name }) => name);
      if (oracle === 'direct') {
        const wanted = names.flatMap(
          (name) => render(compositions[name], { name: 'app', namespace, spec, observed }).objects,
        );
        const byName = (objects) =>
          Object.fromEntries(objects.map((object) => [`${object.kind} ${object.metadata.name}`, object]));
        expect(dataByName(observed), JSON.stringify(spec)).toEqual(dataByName(wanted));
        expect(Object.keys(byName(observed)).sort()).toEqual(Object.keys(byName(wanted)).sort());
        // The server drops empty values and adds defaults.
        const stored = JSON.parse(
          JSON.stringify(wanted, (key, value) =>
            (value === '' && key === 'value') || (key && JSON.stringify(value)?.match(/^(\{\}|\[\])$/))
              ? undefined
              : value,
          ),
        );
        expect(byName(observed), JSON.stringify(spec)).toMatchObject(byName(stored));
      } else {
        const scope = (name) =>
          Object.entries(plainly(bodies[name], spec)).map(([id, data]) => [
            id.replace('app-', `app-${name.toLowerCase()}-`),
            data,
          ]);
        expect(dataByName(observed), JSON.stringify(spec)).toEqual(Object.fromEntries(names.flatMap(scope)));
      }
    }
    // kro deletes one resource in each reconcile, which takes minutes for a whole batch of programs.
    if (rgd.spec.resources.length <= 20) {
      const instance = ref(instanceFor(specs[0]));
      await client.delete(instance);
      await vi.waitFor(async () => expect(await client.get(instance)).toBeUndefined(), patiently);
      expect(await made()).toEqual([]);
    }
  } finally {
    await client.delete(ref(rgd));
  }
  return Object.keys(bodies).filter((name) => !emitted.some((each) => each.name === name));
}

describe.skipIf(!kubeconfig)('on the real kro controller (skipped without KRO_KUBECONFIG)', () => {
  it("every idiom that must compile gives plain JavaScript's objects", async () => {
    expect(await run(compiles, samples)).toEqual([]);
  });

  it('so does every idiom that may be refused', async () => {
    expect(await run(mayRefuse, samples)).toEqual([]);
  });

  it.concurrent.each(Object.entries({ ...harmless, ...constructs }))(
    "%s gives direct's objects",
    async (name, body) => {
      expect(await run({ [name]: body }, samples, 'direct')).toEqual([]);
    },
  );

  it.each(Array.from({ length: Math.ceil(PROGRAMS / 50) }, (_, batch) => FIRST + batch * 50))(
    'generated programs from seed %i are right or refused',
    { timeout: 600_000 },
    async (start) => {
      const random = seeded(start);
      const specs = Array.from({ length: SPECS }, () => randomSpec(random));
      // One that throws would stop the whole instance, as it should.
      const completes = ([, body]) => {
        try {
          return specs.every((spec) => plainly(body, spec));
        } catch {
          return false;
        }
      };
      const all = Array.from({ length: 50 }, (_, index) => [`p${start + index}`, program(start + index)]);
      const bodies = all.filter(completes);
      const refused = await run(Object.fromEntries(bodies), specs);
      console.log(`${bodies.length - refused.length} of ${bodies.length} compiled, and were right`);
      expect(refused.length).toBeLessThan(15);
    },
  );
});
