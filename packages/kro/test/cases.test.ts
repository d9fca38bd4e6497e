import { expect, it } from 'vitest';
import { casesIn, REFUSED } from '../../../test/kro-cases.js';
import { root } from '../../../test/project.js';
import { emitFile } from '../src/index.js';

// `test/kro-cases.cluster.test.ts` runs the same programs on the real controller.
const cases = ['natural', 'more', 'unsound'].flatMap(casesIn);

it.each(cases.filter(({ name }) => !(name in REFUSED)))(
  'compiles $name, with readiness lines that can be read',
  async ({ file }) => {
    const { resources } = (await emitFile(file, { fallback: root })).spec;
    // The longest is the general rule's list of bad signs, which is mostly its words.
    const isLong = (line) => line.length > 750;
    const untyped = resources.filter(({ template }) => /\..*\..*\//.test(template.apiVersion));
    expect(resources).not.toEqual([]);
    expect(untyped.flatMap(({ readyWhen = [] }) => readyWhen).filter(isLong)).toEqual([]);
  },
);

it.each(cases.filter(({ name }) => name in REFUSED))('refuses $name at a line of its own', async ({ name, file }) => {
  await expect(emitFile(file, { fallback: root })).rejects.toMatchObject({
    problem: expect.stringContaining(REFUSED[name]),
    source: { file },
  });
});
