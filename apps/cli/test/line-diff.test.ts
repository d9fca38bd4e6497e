import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffLines, hunksOf } from '../src/direct/line-diff.js';

const without = (lines, omitted) => lines.filter(({ sign }) => sign !== omitted).map(({ text }) => text);
const shown = (lines) => lines.map(({ sign, text }) => sign + text).join();
const numbered = (count, line) => Array.from({ length: count }, (_, index) => line(index));

test('a diff holds both texts', () => {
  const text = fc.array(fc.nat(12).map(String), { maxLength: 30 });
  const holdsBoth = fc.property(text, text, (from, to) => {
    const lines = diffLines(from, to);
    expect([without(lines, '+'), without(lines, '-')]).toEqual([from, to]);
  });
  fc.assert(holdsBoth, { seed: 1, numRuns: 300 });
});

test('hunks have three lines around each change, and merge when those touch', () => {
  const hunks = (from, to) => hunksOf(diffLines([...from], [...to])).map(shown);
  expect(hunks('abcdefghijklm', 'Abcdefghijk_lm')).toEqual(['-a,+A, b, c, d', ' i, j, k,+_, l, m']);
  expect(hunks('abcdefgh', 'AbcdefgH')).toEqual(['-a,+A, b, c, d, e, f, g,-h,+H']);
  expect(hunks('aaaaabaaaa', 'aaaaacaaaa')).toEqual([' a, a, a,-b,+c, a, a, a']);
  expect(hunks('abc', 'abc')).toEqual([]);
});

test.each([
  ['every line', (index) => `old ${index}`, (index) => `new ${index}`, 40_000],
  ['every other line', (index) => `${index}`, (index) => (index % 2 ? `new ${index}` : `${index}`), 20_000],
  ['one of many equal lines', () => 'same', (index) => (index === 777 ? 'new' : 'same'), 2],
])('of 20,000 lines, a change to %s shows no more than that', (_, before, after, changed) => {
  const lines = diffLines(numbered(20_000, before), numbered(20_000, after));
  expect(lines.filter(({ sign }) => sign !== ' ')).toHaveLength(changed);
});
