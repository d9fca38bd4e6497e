// The readiness rules of custom kinds, as CEL on a real kro, against the table's own verdicts.
import { compose, external } from '@trivet/core';
import { isBuiltIn, isNamespaced } from '@trivet/core/kubernetes';
import { judge, readinessFor } from '@trivet/core/readiness';
import { configMap } from '@trivet/kinds';
import { toRgd } from '@trivet/kro';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { samples } from '../packages/core/test/readiness-cases.js';
import { client, createInstance, install, kubeconfig, patiently, ref, serve, settled } from './kro-cluster.js';

/** The server has its own schema for a built-in kind, and for kro's. */
const canBeMadeUp = ({ apiVersion, kind }) => !isBuiltIn(apiVersion) && kind !== 'ResourceGraphDefinition';

/** The samples by their rule. The first of each stands for the kinds of all. */
const byRule = new Map();
for (const live of samples.filter(canBeMadeUp)) {
  const rule = readinessFor(live);
  if (rule.requirements.length > 0) byRule.set(rule, [...(byRule.get(rule) ?? []), live]);
}
const groups = [...byRule.values()].map((objects) => {
  const { apiVersion, kind } = objects[0];
  return { apiVersion, kind, objects };
});

function rgdFor({ apiVersion, kind }) {
  const definition = { apiVersion: 'example.com/v1', kind: 'Waiter', spec: z.object({ name: z.string() }) };
  const namespace = isNamespaced({ apiVersion, kind }) ? 'default' : undefined;
  const waiter = compose(definition, ({ name }) => {
    configMap('after', {}, { dependsOn: external('it', { apiVersion, kind, name, namespace }) });
  });
  return toRgd(waiter);
}

/** A new object is at generation 1, so the generations that its status names must move with it. */
function asNew({ metadata: { generation = 1 }, spec, status }) {
  const shifted = (key, value) => {
    if (key !== 'observedGeneration' || !/^\d+$/.test(value)) return value;
    const moved = Number(value) - generation + 1;
    return typeof value === 'string' ? String(moved) : moved;
  };
  return JSON.parse(JSON.stringify({ spec, status }, shifted));
}

test('each rule prints in less than 1,600 characters', () => {
  const sizes = groups.map((group) => rgdFor(group).spec.resources[0].readyWhen.join('').length);
  expect(Math.max(...sizes)).toBeLessThan(1600);
});

describe.skipIf(!kubeconfig)('kro agrees with the table (needs KRO_KUBECONFIG)', () => {
  test.each(groups)('on the rule of $kind', { timeout: 600_000 }, async ({ apiVersion, kind, objects }) => {
    const type = { apiVersion, kind };
    await serve(type, isNamespaced(type) ? 'Namespaced' : 'Cluster');
    const rgd = await install(rgdFor(type));
    for (const object of objects) {
      const metadata = { generateName: 'sample-', namespace: isNamespaced(type) ? 'default' : undefined };
      const live = await client.create({ ...type, metadata, ...asNew(object) });
      const instance = await createInstance(rgd, { name: live.metadata.name });
      const hasDecided = async () => /^true$|waiting for external/.test(await settled(instance));
      await vi.waitUntil(hasDecided, { ...patiently, interval: 20 });
      const verdict = await settled(instance);
      const isReady = judge(readinessFor(type), live).state === 'ready';
      expect.soft(verdict === true, `${JSON.stringify(live.status)}: ${verdict}`).toBe(isReady);
      await client.delete(ref(instance));
    }
    await client.delete(ref(rgd));
  });
});
