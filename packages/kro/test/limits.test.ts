import { expect, it } from 'vitest';
import { growing, limitsModule, SIZES } from '../../../test/kro-limits.js';
import { load, project } from '../../../test/project.js';
import { backend, toRgd } from '../src/index.js';

// `test/kro-limits.cluster.test.ts` runs those that are accepted on the real controller.
const file = project({ 'limits.ts': limitsModule });
const apps = await load(file);

it.each(Object.keys(growing))('grows in step with the number of conditions: %s', (name) => {
  const [small, large] = SIZES.map((n) => JSON.stringify(toRgd(apps[name + n]).spec.resources).length);
  expect(large / small).toBeLessThan((1.3 * SIZES[1]) / SIZES[0]);
});

it.each([
  ['longTextWithDollar', 'kro allows 100000'],
  ['longTextBesideOptional', 'kro allows 100000'],
  ['tooDeep', 'kro allows 250'],
  ['emptyMatchHides', 'Replacing /^ *|[ab]+$/g'],
  ['annotation', 'kro keeps the labels and annotations'],
  ['ownNamespace', "A Namespace has the name of the instance's own"],
])('refuses %s', (name, problem) => {
  expect(() => toRgd(apps[name])).toThrow(
    expect.objectContaining({ problem: expect.stringContaining(problem), source: expect.objectContaining({ file }) }),
  );
});

it('keeps a name within the length of a label', () => {
  expect(toRgd(apps.longName).metadata.name.length).toBeLessThanOrEqual(63);
  expect(() => toRgd(apps.dashboard, { name: 'a'.repeat(64) })).toThrow('63 characters');
});

it('marks an immutable field', () => {
  expect(toRgd(apps.immutable).spec.schema.spec).toEqual({ text: 'string | required=true immutable=true' });
});

it('notes that kro overwrites managed-by', () => {
  expect([backend.check(apps.managedBy), backend.check(apps.dashboard)]).toEqual([
    [expect.stringContaining('overwrites')],
    [],
  ]);
});

it('grants kro the kind and what it makes', () => {
  const [{ manifest }] = backend.definitions([apps.numbers])[0].grants;
  expect(manifest.metadata.labels).toEqual({ 'rbac.kro.run/aggregate-to-controller': 'true' });
  expect(manifest.rules.map(({ apiGroups, resources }) => `${apiGroups}: ${resources}`)).toEqual([
    'example.com: apps,apps/status,apps/finalizers',
    ': configmaps,resourcequotas',
  ]);
});
