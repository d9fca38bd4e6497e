// Kubernetes' own types in a spec, and shorthands on a symbolic spec. `apps/conformance` deploys an example of both.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compose, render, resource } from '@trivet/core';
import { jsonSchemaOf, sampleSpecs } from '@trivet/core/schema';
import { builtIn } from '@trivet/kinds/zod';
import { toRgd } from '@trivet/kro';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { createInstance, expectSameObjects, install, kubeconfig, patiently, settled } from './kro-cluster.js';
import { load, project, root } from './project.js';

const source = readFileSync(join(root, 'packages/kinds/src/zod.ts'), 'utf8');
const NAMES = [...source.matchAll(/^ {2}(\w+): types\./gm)].map(([, name]) => name);

/** It copies a value of the type into an object of a kind that takes anything. */
const passing = (name) =>
  compose({ apiVersion: 'example.com/v1', kind: 'Passer', spec: z.object({ it: builtIn(name) }) }, ({ it }) => {
    resource('copy', { apiVersion: 'any.example.com/v1', kind: 'Holder', spec: { it } });
  });

describe('builtIn', () => {
  test('has a schema for each type that it is typed for', () => {
    expect(NAMES.map((name) => jsonSchemaOf(builtIn(name)).type)).toEqual(Array(26).fill('object'));
    expect(() => builtIn('Tolerations')).toThrow('Did you mean "Toleration"?');
  });

  test.each([
    ['Toleration', { efect: 'NoSchedule' }, 'spec.it.efect: Unknown field. Did you mean "effect"?'],
    ['Probe', { httpGet: { path: '/' } }, 'spec.it.httpGet.port'],
    ['Probe', { httpGet: { port: 1.5 } }, 'spec.it.httpGet.port'],
    ['ResourceRequirements', { limits: { cpu: true } }, 'spec.it.limits.cpu'],
  ])('refuses as a %s %j', (name, it, message) => {
    expect(() => render(passing(name), { name: 'a', spec: { it } })).toThrow(message);
  });

  test.each(NAMES)('%s compiles for kro', (name) => {
    expect(toRgd(passing(name)).spec.resources).toHaveLength(1);
  });
});

describe.skipIf(!kubeconfig)('on kro (needs KRO_KUBECONFIG)', () => {
  test.each(NAMES)('a full and an empty %s give what render does', async (name) => {
    const composition = passing(name);
    const specs = sampleSpecs(jsonSchemaOf(composition.definition.spec)).slice(0, 2);
    await expectSameObjects(composition, toRgd(composition), specs);
  });

  test.each([
    [{ port: true }, 'spec.it.httpGet may have only'],
    [{ port: 80, pth: '/' }, 'spec.it.httpGet may have only'],
    [{ path: '/' }, 'spec.it.httpGet.port is required'],
  ])('a guard stops the probe %j', async (httpGet, message) => {
    const instance = await createInstance(await install(toRgd(passing('Probe'))), { it: { httpGet } });
    await vi.waitFor(async () => expect(await settled(instance)).toContain(message), patiently);
  });
});

test('an object whose rules a free-form one would lose is refused on kro', () => {
  const spec = z.object({ target: z.object({ port: z.union([z.string(), z.int().min(1)]) }) });
  expect(() => toRgd(compose({ apiVersion: 'example.com/v1', kind: 'A', spec }, () => {}))).toThrow('is a union');
});

// Compiling compares the RGD with plain JavaScript on sample specs, so each of these that compiles gives the same objects.
const CALLS = {
  'either a claim or a volume': `web({ mounts: { '/a': spec.on ? claim() : { emptyDir: {} } } })`,
  'a mount that may be absent': `web({ mounts: { '/a': spec.on && map(), '/b': spec.volume } })`,
  'a mount that is spread in': `web({ mounts: { ...(spec.on && { '/a': map() }), '/b': claim() } })`,
  'sources before those of the spec': 'web({ envFrom: [map(), ...(spec.envFrom ?? [])] })',
  'sources under a condition': 'web({ envFrom: spec.on ? [map()] : [] })',
  'lists and a selector from the spec': `k.serviceFor('svc', web({ ports: spec.ports, selector: spec.labels }))`,
  'labels for a Job': `k.simpleJob('job', { image: 'a', podLabels: spec.labels })`,
};

describe('shorthands compile for kro with', async () => {
  const program = `
    import { compose } from '@trivet/core';
    import * as k from '@trivet/kinds';
    import { builtIn } from '@trivet/kinds/zod';
    import { z } from 'zod';
    const spec = z.object({
      on: z.boolean(),
      volume: z.object({ name: z.string().optional(), emptyDir: z.object({ medium: z.string() }) }).optional(),
      envFrom: z.array(builtIn('EnvFromSource')).optional(),
      ports: z.array(builtIn('ContainerPort')).min(1),
      labels: z.record(z.string(), z.string()).optional(),
    });
    const web = (fields) => k.simpleDeployment('web', { image: 'a', ...fields });
    const claim = () => k.volumeClaim('data', { size: '1Gi' });
    const map = () => k.configMap('settings', {});
    const app = (body) => compose({ apiVersion: 'example.com/v1', kind: 'App', spec }, body);
    export const all = [${Object.values(CALLS).map((call) => `app((spec) => void ${call})`)}];`;
  const { all } = await load(project({ 'calls.ts': program }));

  test.each(Object.keys(CALLS).map((title, index) => [title, all[index]]))('%s', (_, composition) => {
    expect(JSON.stringify(toRgd(composition))).toContain('schema.spec.');
  });
});
