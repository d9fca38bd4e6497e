import { compose } from '@trivet/core';
import { configMap, secret } from '@trivet/kinds';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { backend } from '../src/index.js';

const IMAGE = 'registry.example.com/function-net:v2';

const net = (more = {}, body = () => void configMap('vpc', {})) =>
  compose({ apiVersion: 'example.com/v1', kind: 'Net', spec: z.object({}), ...more }, body);

const objectsOf = (installations) =>
  Object.fromEntries(installations.flatMap(({ objects }) => objects).map(({ id, manifest }) => [id, manifest]));

const edited = (manifest, name, spec) => ({ ...manifest, metadata: { name }, spec: { ...manifest.spec, ...spec } });

/** What would be installed in a cluster that has these objects. */
async function fitted(composition, live, { adopt = true, ...options } = {}) {
  const find = async ({ kind, name }) =>
    live.filter((object) => object.kind === kind && (!name || object.metadata.name === name));
  const installations = backend.definitions([composition], options);
  const all = await Promise.all(installations.map(async (each) => ({ ...each, ...(await each.fit(find, { adopt })) })));
  return { ...objectsOf(all), notes: all.flatMap(({ notes = [] }) => notes) };
}

const usual = objectsOf(backend.definitions([net()], { image: 'registry.example.com/function-net:v1' }));
const others = (name) => edited(usual.composition, name, { pipeline: [{ step: 'x', functionRef: { name: 'x' } }] });

describe('an XRD that exists', () => {
  const names = { kind: 'Net', plural: 'eks', categories: ['cloud'] };

  test('keeps its names and its settings, and other names are refused', async () => {
    const settings = { names, defaultCompositionUpdatePolicy: 'Manual', metadata: { labels: { team: 'a' } } };
    const live = [edited(usual.xrd, 'eks.example.com', settings)];
    expect((await fitted(net(), live)).xrd).toMatchObject({ metadata: { name: 'eks.example.com' }, spec: settings });
    await expect(fitted(net({ names: { plural: 'nets' } }), live)).rejects.toMatchObject({ code: 'immutable' });
  });

  test('in the style of v1 keeps its claims', async () => {
    const spec = { scope: 'LegacyCluster', claimNames: { kind: 'NetClaim' }, connectionSecretKeys: ['url'] };
    const cluster = net({ scope: 'Cluster' }, () => void configMap('vpc', { metadata: { namespace: 'a' } }));
    const { xrd } = await fitted(cluster, [edited(usual.xrd, 'nets.example.com', spec)]);
    expect(xrd).toMatchObject({ apiVersion: 'apiextensions.crossplane.io/v1', spec });
  });
});

test.each([
  ['the enforced one', { enforcedCompositionRef: { name: 'gcp' }, defaultCompositionRef: { name: 'aws' } }, 'gcp'],
  ['the default one', { defaultCompositionRef: { name: 'aws' } }, 'aws'],
  ['none, if that is not clear', {}, 'nets.example.com'],
])('of several Compositions, adopting takes %s', async (_, settings, name) => {
  const live = [edited(usual.xrd, 'nets.example.com', settings), others('aws'), others('gcp')];
  const { composition, notes } = await fitted(net(), live);
  expect(composition.metadata.name).toBe(name);
  expect(notes).toEqual([expect.stringContaining('stay on that')]);
});

describe('a stage', () => {
  const stage = { image: IMAGE, stage: true, adopt: false };

  test('has a Function of its own, with the settings of the one before', async () => {
    const settings = { packagePullSecrets: [{ name: 'login' }], runtimeConfigRef: { name: 'big' } };
    const live = [usual.xrd, usual.composition, edited(usual.function, 'function-net', settings)];
    const staged = await fitted(net(), live, stage);
    expect(staged.function).toMatchObject({ spec: { package: IMAGE, ...settings } });
    expect(staged.function.metadata.name).toMatch(/^function-net-[0-9a-f]{8}$/);
    expect(staged.composition.spec.pipeline[0].functionRef.name).toBe(staged.function.metadata.name);
  });

  test('keeps the status fields and the rights that only the old code needs', async () => {
    const old = net({}, () => ({ login: secret('login', {}).metadata.uid }));
    const live = Object.values(objectsOf(backend.definitions([old])));
    const needsOld = ({ xrd, role }) => [/"login"/.test(JSON.stringify(xrd)), /"secrets"/.test(JSON.stringify(role))];
    expect(needsOld(await fitted(net(), live, stage))).toEqual([true, true]);
    expect(needsOld(await fitted(net(), live, { ...stage, stage: false }))).toEqual([false, false]);
  });

  test('cannot change the version', async () => {
    const next = net({ apiVersion: 'example.com/v2', formerVersions: ['v1'] });
    await expect(fitted(next, [usual.xrd, usual.composition], stage)).rejects.toThrow('cannot be staged');
  });
});
