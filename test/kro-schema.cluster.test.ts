// What the real kro controller makes of a schema and a status. KRO_KUBECONFIG names a throwaway cluster in which it runs.
import { randomUUID } from 'node:crypto';
import { createClient } from '@trivet/client';
import { toInstance, toRgd } from '@trivet/kro';
import { expect, it, vi } from 'vitest';
import { load, project } from './project.js';

const kubeconfig = process.env.KRO_KUBECONFIG;
const patiently = { timeout: 40_000, interval: 200 };

const source = (group) => String.raw`
import { compose, orElse } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import { z } from 'zod';

const Inner = compose({ apiVersion: '${group}/v1', kind: 'Inner', spec: z.object({ text: z.string().max(3) }) }, ({ text }) => ({
  uid: configMap('c', { data: { text } }).metadata.uid,
}));

const spec = z.object({
  text: z.string().min(1).max(9).regex(/^\d+"?$/).describe('say "hi" | there'),
  quoted: z.string().default('a"\\\n b'),
  count: z.int().positive().lt(10).default(1),
  level: z.literal([1, 2]).default(2),
  ports: z.array(z.int().min(1)).min(1).default([80]),
  db: z.object({ size: z.int(), 'a-b': z.string().default('c') }),
  users: z.record(z.string(), z.object({ admin: z.boolean().default(false) })).default({ root: { admin: true } }),
  host: z.string().max(20).optional(),
});

export default compose({ apiVersion: '${group}/v1', kind: 'Rich', spec }, (spec) => {
  if (spec.count === 7) throw new Error('not seven');
  if (spec.host?.startsWith('-')) throw new Error('bad host');
  const inner = Inner('inner', { text: spec.text });
  const extra = spec.host ? configMap('extra', { data: { dashed: spec.db['a-b'] } }) : undefined;
  return { echo: spec, one: 1, made: inner.uid, extra: orElse(extra?.data.dashed, 'none'), big: spec.count > 1 ? 'yes' : undefined };
});`;

it.skipIf(!kubeconfig)('kro keeps every default and check of a schema (skipped without KRO_KUBECONFIG)', async () => {
  const client = await createClient({ kubeconfig });
  const name = `t${randomUUID().slice(0, 8)}`;
  const { default: Rich } = await load(project({ 'rich.ts': source(`${name}.example.com`) }));
  const rgd = toRgd(Rich);
  const statusOf = async ({ apiVersion, kind, metadata }) =>
    (await client.get({ apiVersion, kind, ...metadata })).status;
  await client.create(rgd);
  await vi.waitFor(
    async () => expect(await statusOf(rgd), JSON.stringify(await statusOf(rgd))).toMatchObject({ state: 'Active' }),
    patiently,
  );

  const valid = toInstance(Rich, { name, spec: { text: '12"', db: { size: 1 } } });
  const changed = (changes, suffix = '') => ({
    ...valid,
    metadata: { ...valid.metadata, name: name + suffix },
    spec: { ...valid.spec, ...changes },
  });
  for (const bad of [
    { text: 'x' },
    { count: 0 },
    { count: 10 },
    { count: 7 },
    { level: 3 },
    { ports: [0] },
    { ports: [] },
    { db: {} },
    { host: '-a' },
  ]) {
    await expect(client.create(changed(bad), { dryRun: true }), JSON.stringify(bad)).rejects.toThrow('is invalid');
  }

  const defaults = {
    quoted: 'a"\\\n b',
    count: 1,
    level: 2,
    ports: [80],
    db: { size: 1, 'a-b': 'c' },
    users: { root: { admin: true } },
  };
  for (const [changes, rest] of [
    [{}, { extra: 'none' }],
    [
      { host: 'h', count: 2 },
      { extra: 'c', big: 'yes' },
    ],
  ]) {
    const instance = await client.create(changed(changes, `-${rest.extra}`));
    await vi.waitFor(async () => {
      const { conditions: _, ...status } = await statusOf({ ...valid, metadata: instance.metadata });
      expect(status).toEqual({
        state: 'ACTIVE',
        echo: { ...defaults, text: '12"', ...changes },
        one: 1,
        made: expect.any(String),
        ...rest,
      });
    }, patiently);
  }

  // Valid outside, but too long for the nested composition: its resource is held back.
  const held = await client.create(changed({ text: '1234' }, '-held'));
  await vi.waitFor(
    async () => expect(await statusOf({ ...valid, metadata: held.metadata })).toMatchObject({ one: 1 }),
    patiently,
  );
  expect(
    await client.get({ apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default', name: `${name}-held-inner-c` }),
  ).toBeUndefined();
});
