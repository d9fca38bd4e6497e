import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { allCases } from '../src/case.js';
import { recordOf, rgdText } from '../src/recorded.js';

const cases = await allCases();
const isRefused = ({ refusedBy }) => refusedBy?.includes('kro');

test.each(cases.filter((subject) => !isRefused(subject)))(
  '$name gives the RGD that passed on the real kro',
  async (subject) => {
    expect(await rgdText(subject)).toBe(readFileSync(recordOf(subject), 'utf8'));
  },
);

test.each(cases.filter(isRefused))('$name is refused for kro, with file and line', async (subject) => {
  await expect(rgdText(subject)).rejects.toMatchObject({ source: { file: expect.stringMatching(/\.ts$/) } });
});
