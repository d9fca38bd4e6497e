// Whole programs on the real kro controller.
import { toRgd } from '@trivet/kro';
import { describe, expect, it, vi } from 'vitest';
import { casesIn, REFUSED, releasedCases } from './kro-cases.js';
import {
  client,
  converge,
  createInstance,
  expectRendered,
  expectSameObjects,
  install,
  kubeconfig,
  patiently,
  ref,
  remove,
} from './kro-cluster.js';
import { load } from './project.js';
import { underFormerNames, withAllRenamed } from './renaming.js';

const timeout = 400_000;
const uidsOf = (objects) => objects.map(({ metadata }) => metadata.uid).sort();

describe.skipIf(!kubeconfig)('on the real kro controller (skipped without KRO_KUBECONFIG)', () => {
  const cases = ['natural', 'more', 'unsound'].flatMap(casesIn).filter(({ name }) => !(name in REFUSED));

  it.concurrent.each(cases)("$name gives render's objects", { timeout }, async ({ file, specs }) => {
    const { default: composition } = await load(file);
    await expectSameObjects(composition, toRgd(composition), specs);
  });

  // Its lodash call compiles for a stored field, and is refused for a computed one.
  const renameable = cases.filter(({ name }) => name !== 'overrides');

  it.concurrent.each(renameable)('$name does so with every field renamed', { timeout }, async ({ file, specs }) => {
    const { default: original } = await load(file);
    const renamed = withAllRenamed(original);
    await expectSameObjects(
      renamed,
      toRgd(renamed),
      specs.map((spec) => underFormerNames(original, spec)),
    );
  });

  it.concurrent.each(releasedCases)(
    'takes over the live instances of $name from version 0.1.0',
    { timeout },
    async ({ file, specs, released }) => {
      const { default: composition } = await load(file);
      const before = await install(released);
      const instances = await Promise.all(specs.map((spec) => createInstance(before, spec)));
      const objects = await Promise.all(instances.map((instance) => converge(before, instance)));

      const after = await install(toRgd(composition), before);
      for (const [index, instance] of instances.entries()) {
        await client.patch(ref(instance), { metadata: { annotations: { touched: 'yes' } } }, { type: 'merge' });
        const ids = after.spec.resources.map(({ id }) => id);
        const isRelabelled = ({ metadata }) => ids.includes(metadata.labels['kro.run/node-id']);
        await vi.waitUntil(async () => (await converge(after, instance)).every(isRelabelled), patiently);
        const observed = await converge(after, instance);
        expect(uidsOf(observed)).toEqual(uidsOf(objects[index]));
        await expectRendered(composition, { ...instance, given: specs[index] }, observed);
        await remove(after, instance);
      }
      await client.delete(ref(after));
    },
  );
});
