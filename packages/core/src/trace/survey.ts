import { TrivetError } from '@trivet/tracking';
import type { Graph } from '../model.js';
import { type Composition, recipeOf } from '../recipe.js';
import { sampleSpecs } from '../schema/samples.js';
import { jsonSchemaOf } from '../schema/standard.js';
import { SAMPLE_UID } from './self.js';
import { trace, traceSample } from './trace.js';

/** Faults of the code, which no made-up value can be blamed for. */
const CERTAIN =
  /^(pending-|cycle|excluded-read|unknown-|secret-in-status|conditional-effect|async-function|invalid-status|no-uid)/;

/** Made-up specs that between them reach as much of a body as samples can. */
export const surveySpecs = (composition: Composition): unknown[] =>
  sampleSpecs(jsonSchemaOf(recipeOf(composition).definition.spec), { mixtures: 32 });

/**
 * The graphs of a composition for the real `specs` and for made-up ones, under the name and namespace `sample`.
 * A made-up spec that the body rejects is passed over, unless there is no other. With `hasUid` off, a body that reads
 * `self.uid` is refused.
 */
export function* surveyGraphs(
  composition: Composition,
  specs: readonly unknown[] = [],
  { hasUid = true } = {},
): Generator<Graph> {
  const instance = { name: 'sample', namespace: 'sample', uid: hasUid ? SAMPLE_UID : undefined };
  for (const spec of specs) yield trace(composition, { ...instance, spec });

  const samples = surveySpecs(composition);
  const failures: TrivetError[] = [];
  for (const spec of samples) {
    try {
      yield traceSample(composition, { ...instance, spec });
    } catch (error) {
      if (!(error instanceof TrivetError) || CERTAIN.test(error.code)) throw error;
      failures.push(error);
    }
  }

  const [first] = failures;
  if (first && specs.length === 0 && failures.length === samples.length) {
    const fix = `${first.fix} If only the made-up spec is at fault, give a real one (-f, or the option specs).`;
    throw new TrivetError(first.code, first.problem, { fix, id: first.id, source: first.source, cause: first });
  }
}
