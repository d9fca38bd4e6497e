import { isDeepStrictEqual } from 'node:util';
import { expect, it } from 'vitest';
import { randomSpec, seeded } from '../../../test/expressions.js';
import { moduleOf, plainly, tracedObjects, traceOf } from '../../../test/idiom-module.js';
import { program } from '../../../test/programs.js';
import { load, project } from '../../../test/project.js';

const COUNT = Number(process.env.PROGRAMS ?? 150);
const FIRST = Number(process.env.FIRST_SEED ?? 0);
const BATCH = 250;

function expected(body, spec) {
  try {
    return plainly(body, spec);
  } catch {
    return 'throws';
  }
}

// The check on sample specs is left out, so that it cannot turn a wrong trace into a refusal.
it(`gives plain JavaScript's objects for ${COUNT} generated programs, or refuses them`, {
  timeout: COUNT * 1000,
}, async () => {
  const refusals = new Map();
  for (let start = FIRST; start < FIRST + COUNT; start += BATCH) {
    const seeds = Array.from({ length: Math.min(BATCH, FIRST + COUNT - start) }, (_, index) => start + index);
    const file = project({
      'programs.ts': moduleOf(Object.fromEntries(seeds.map((seed) => [`p${seed}`, program(seed)]))),
    });
    const compositions = await load(file);
    for (const seed of seeds) {
      const shown = `seed ${seed}: ${program(seed).split('put("first", 1);')[1].split('configMap("last"')[0]}`;
      let traced: unknown;
      try {
        traced = traceOf(compositions[`p${seed}`]);
      } catch (error) {
        expect.soft(error, `${shown}\n${error.stack}`).toMatchObject({ name: 'TrivetError', source: { file } });
        const reason = error.problem?.slice(0, 130);
        refusals.set(reason, [...(refusals.get(reason) ?? []), seed]);
        continue;
      }
      const random = seeded(-seed);
      const attempt = (spec) => {
        try {
          return tracedObjects(traced, spec);
        } catch (error) {
          return String(error);
        }
      };
      const specs = Array.from({ length: 12 }, () => randomSpec(random));
      const spec = specs.find((each) => !isDeepStrictEqual(attempt(each), expected(program(seed), each))) ?? specs[0];
      expect.soft(attempt(spec), `${shown}\n${JSON.stringify(spec)}`).toEqual(expected(program(seed), spec));
    }
  }
  const compiled = COUNT - [...refusals.values()].flat().length;
  const reasons = [...refusals].map(([reason, seeds]) => `\n  ${seeds.length} (first: ${seeds.slice(0, 3)}) ${reason}`);
  console.log(`${compiled} of ${COUNT} programs compiled. Refused:${reasons.join('')}`);
  expect(compiled / COUNT).toBeGreaterThan(0.8);
});
