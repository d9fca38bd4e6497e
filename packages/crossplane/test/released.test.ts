// released/objects.json is what Crossplane v2.3.4 made with the function of commit ebdbc1e, managedFields and all.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { runPipeline } from '../src/index.js';
import Shop from './released/shop.js';

const [composite, ...objects] = JSON.parse(readFileSync(new URL('released/objects.json', import.meta.url), 'utf8'));
const keyOf = ({ metadata }) => metadata.annotations['crossplane.io/composition-resource-name'];
const byKey = Object.fromEntries(objects.map((object) => [keyOf(object), object]));

function reconcile(spec = {}, existing = objects) {
  const observed = {
    composite: { resource: { ...composite, spec: { ...composite.spec, ...spec } } },
    resources: Object.fromEntries(existing.map((resource) => [keyOf(resource), { resource }])),
  };
  return runPipeline(Shop, { observed, input: { usages: true } });
}

test('a composite of the release keeps every key and every value, and stays ready', () => {
  const { desired, conditions } = reconcile();
  expect(conditions).toMatchObject([{ type: 'TrivetReady', reason: 'Ready' }]);
  expect(Object.keys(desired.resources).sort()).toEqual(Object.keys(byKey).sort());
  for (const [key, { resource }] of Object.entries(desired.resources)) {
    // The digest among the annotations covers the whole manifest, so Crossplane has nothing to write.
    expect(resource.metadata.annotations).toHaveProperty(['trivet.dev/digest']);
    expect(byKey[key].metadata).toMatchObject(resource.metadata);
  }
});

test('a new object gets the key that the release gave it', () => {
  const isRenamed = (object) => ['same-name', 'name-2'].includes(object.metadata.name);
  for (const missing of objects.filter((object) => !isRenamed(object))) {
    const others = objects.filter((object) => object !== missing);
    expect(reconcile({}, others).desired.resources[keyOf(missing)].resource.metadata.name).toBe(missing.metadata.name);
  }
});

test('an object that the release renamed is renamed again without being lost', () => {
  const { resources } = reconcile({ version: 3 }).desired;
  const names = Object.fromEntries(
    Object.entries(resources).map(([key, { resource }]) => [key, resource.metadata.name]),
  );
  expect(names).toMatchObject({ 'id-1': 'same-name', 'same-id~dfa429': 'name-2', 'same-id': 'name-3' });
});
