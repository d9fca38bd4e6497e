import { createEvaluator } from '@trivet/core/backend';
import { recipeOf } from '@trivet/core/tracing';
import { expect, it } from 'vitest';
import { dataByName, moduleOf, plainly } from '../../../test/idiom-module.js';
import { program, randomSpec, seeded } from '../../../test/programs.js';
import { load, project } from '../../../test/project.js';
import { toRgd } from '../src/index.js';
import { traceSymbolic } from '../src/symbolic/trace.js';

const COUNT = Number(process.env.PROGRAMS ?? 150);
const BATCH = 250;

/** What the graph that is printed as the RGD gives for a spec. The printed CEL is tested on real clusters. */
function objectsOf({ graph }, spec) {
  const instance = { metadata: { name: 'app', namespace: 'default' }, spec };
  const evaluator = createEvaluator(graph, { observe: () => undefined }, new Map([['instance', instance]]));
  const members = [...graph.declarations.values()].flatMap(evaluator.members);
  return dataByName(members.filter(({ state }) => state !== 'excluded').map(({ manifest }) => manifest));
}

it(`gives plain JavaScript's objects for ${COUNT} generated programs, or refuses them`, {
  timeout: COUNT * 1000,
}, async () => {
  const refusals = new Map();
  for (let start = 0; start < COUNT; start += BATCH) {
    const seeds = Array.from({ length: Math.min(BATCH, COUNT - start) }, (_, index) => start + index);
    const file = project({
      'programs.ts': moduleOf(Object.fromEntries(seeds.map((seed) => [`p${seed}`, program(seed)]))),
    });
    const compositions = await load(file);
    for (const seed of seeds) {
      const composition = compositions[`p${seed}`];
      try {
        toRgd(composition);
      } catch (error) {
        expect(error, `${program(seed)}\n${error.stack}`).toMatchObject({ name: 'TrivetError', source: { file } });
        const reason = error.problem.replace(/^With the spec.*/s, 'The check on sample specs').slice(0, 70);
        refusals.set(reason, [...(refusals.get(reason) ?? []), seed]);
        continue;
      }
      const [traced, random] = [traceSymbolic(recipeOf(composition)), seeded(-seed)];
      for (const spec of Array.from({ length: 12 }, () => randomSpec(random))) {
        expect(objectsOf(traced, spec), `${program(seed)}\n${JSON.stringify(spec)}`).toEqual(
          plainly(program(seed), spec),
        );
      }
    }
  }
  const compiled = COUNT - [...refusals.values()].flat().length;
  const reasons = [...refusals].map(([reason, seeds]) => `\n  ${seeds.length} (first: ${seeds.slice(0, 3)}) ${reason}`);
  console.log(`${compiled} of ${COUNT} programs compiled. Refused:${reasons.join('')}`);
  expect(compiled / COUNT).toBeGreaterThan(0.9);
});
