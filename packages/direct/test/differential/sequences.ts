import fc from 'fast-check';
import { COMMON, FAMILIES } from './families.js';

function sequenceOf(family) {
  const { build, edits } = FAMILIES[family];
  const knobs = Object.entries({ ...COMMON.knobs, ...FAMILIES[family].knobs });
  const turn = fc.oneof(...knobs.map(([name, values]) => fc.tuple(fc.constant(name), fc.constantFrom(...values))));
  const step = fc.record({
    turns: fc.array(turn, { maxLength: 4 }),
    edit: fc.option(fc.constantFrom(...COMMON.edits, ...edits), { freq: 2, nil: undefined }),
    replace: fc.boolean(),
  });
  const drawn = fc.record({
    start: fc.record(Object.fromEntries(knobs.map(([name, values]) => [name, fc.constantFrom(...values)]))),
    steps: fc.array(step, { minLength: 3, maxLength: 4 }),
    isAdopted: fc.constantFrom(false, false, false, true),
  });
  return drawn.map(({ start, steps, isAdopted }) => (name) => {
    let values = start;
    const withManifests = steps.map(({ turns, ...rest }) => {
      values = { ...values, ...Object.fromEntries(turns) };
      const { labels, annotations, ...own } = values;
      const manifests = build(name, own).map((each) => ({
        ...each,
        metadata: { ...each.metadata, labels, annotations },
      }));
      return { ...rest, manifests: JSON.parse(JSON.stringify(manifests)) };
    });
    return { name, family, isAdopted, steps: withManifests };
  });
}

/**
 * The same for the same seed and number. Each step of a sequence changes a few fields of the one before, and may follow
 * a foreign edit. With `isAdopted`, kubectl takes the first step on both sides, and Trivet adopts what it made.
 */
export function sequence(seed, number) {
  const families = Object.keys(FAMILIES);
  const arbitrary = fc.noBias(sequenceOf(families[number % families.length]));
  const [named] = fc.sample(arbitrary, { seed: seed * 1_000_003 + number, numRuns: 1 });
  return named(`s${number}`);
}
