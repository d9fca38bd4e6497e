import { compose, render } from '@trivet/core';
import { runPipeline, toXrd } from '@trivet/crossplane';
import { configMap } from '@trivet/kinds';
import { toRgd } from '@trivet/kro';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { casesIn, REFUSED } from './kro-cases.js';
import { load } from './project.js';
import { underFormerNames, withAllRenamed } from './renaming.js';

const spec = z.object({
  cidr: z.string().default('10.0.0.0/16'),
  region: z.string(),
  subnets: z.array(z.object({ zone: z.string() })).default([]),
});
const network = (more) =>
  compose({ apiVersion: 'example.com/v1', kind: 'Network', spec, ...more }, ({ cidr, region }) => {
    configMap('vpc', { data: { cidr, region } });
  });
const formerFields = { cidr: ['cidrBlock', 'range'], region: 'location', 'subnets.zone': 'subnets.az' };
const Network = network({ formerFields });
const dataFor = (given) => render(Network, { name: 'net', spec: given }).resources.vpc.data;

describe('formerFields', () => {
  test.each([
    ['the former names', { cidrBlock: '10.1.0.0/16', location: 'eu' }, '10.1.0.0/16'],
    ['an older name still', { range: '10.2.0.0/16', region: 'eu' }, '10.2.0.0/16'],
    ['both names, alike', { cidr: '10.3.0.0/16', cidrBlock: '10.3.0.0/16', region: 'eu' }, '10.3.0.0/16'],
    ['neither name', { region: 'eu' }, '10.0.0.0/16'],
  ])('the body sees the current name for %s', (_, given, cidr) => {
    expect(dataFor(given)).toEqual({ cidr, region: 'eu' });
    const resource = { apiVersion: 'example.com/v1', kind: 'Network', metadata: { name: 'net' }, spec: given };
    const { desired } = runPipeline(Network, { observed: { composite: { resource } } });
    expect(desired.resources.vpc.resource.data).toEqual({ cidr, region: 'eu' });
  });

  test('two different values are refused, in a list too', () => {
    const given = { cidr: 'a', cidrBlock: 'b', region: 'eu', subnets: [{ zone: 'a', az: 'b' }] };
    expect(() => dataFor(given)).toThrow(/spec\.cidrBlock: Is a former name of spec\.cidr.*\n.*subnets\[0\]\.az/);
  });

  test('neither name has a default or is required in an emitted schema', () => {
    const stored = toXrd(Network).spec.versions[0].schema.openAPIV3Schema.properties.spec;
    expect(stored.required).toBeUndefined();
    expect(stored.properties.cidr).toEqual({ type: 'string' });
    expect(stored.properties.cidrBlock).toEqual({ type: 'string', description: 'Deprecated: use cidr.' });
    expect(toRgd(Network).spec.schema.spec).toMatchObject({
      cidr: 'string',
      cidrBlock: 'string | description="Deprecated: use cidr."',
      region: 'string',
    });
  });

  test.each([
    [{ formerFields: { cidrBlock: 'cidr' } }, 'is no field of the spec'],
    [{ formerFields: { cidr: 'region' } }, '"region" is still in use'],
    [{ formerFields: { cidr: 'old', region: 'old' } }, '"old" is still in use'],
    [{ formerFields: { 'subnets.zone': 'zone' } }, 'only within its object'],
    [{ formerFields: { cidr: 3 } }, 'cannot have been 3'],
    [{ formerFields: ['cidr'] }, 'must be an object'],
    [{ formerVersions: ['example.com/v1alpha1'] }, 'without their group'],
    [{ formerVersions: ['v1'] }, 'is the current one'],
  ])('%j is refused', (more, problem) => {
    expect(() => network(more)).toThrow(problem);
  });

  // `kro-cases.cluster.test.ts` runs these on the real controller.
  test.each(casesIn('natural').filter(({ name }) => !(name in REFUSED)))(
    '$name gives the same objects, and compiles for kro, with every field renamed',
    async ({ file, specs }) => {
      const { default: original } = await load(file);
      const renamed = withAllRenamed(original);
      for (const given of specs) {
        const old = underFormerNames(original, given);
        expect(render(renamed, { name: 'a', spec: old })).toEqual(render(original, { name: 'a', spec: given }));
      }
      expect(toRgd(renamed).spec.resources).toHaveLength(toRgd(original).spec.resources.length);
    },
  );
});

describe('formerVersions', () => {
  const Versioned = network({ formerVersions: ['v1alpha1'] });

  test('Crossplane serves them with the same schema', () => {
    const [current, former] = toXrd(Versioned).spec.versions;
    expect(current).toMatchObject({ name: 'v1', served: true, referenceable: true });
    expect(former).toEqual({ ...current, name: 'v1alpha1', referenceable: false });
  });

  test('kro refuses them, at the definition', () => {
    expect(() => toRgd(Versioned)).toThrow(/former-fields\.test\.ts:\d+: kro cannot honour formerVersions/);
  });
});
