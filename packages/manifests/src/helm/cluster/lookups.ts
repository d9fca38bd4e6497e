import { TrivetError } from '@trivet/core';
import type { ClusterView, Query } from '@trivet/core/backend';
import { USE_FLUX } from '../options.js';
import type { Rendering } from '../rendering.js';
import { unansweredIn } from './sight.js';

/** Each costs a rendering. */
const MOST_LOOKUPS = 100;

/** As Helm gives it: the object, a list, or an empty map. */
async function answer(cluster: ClusterView, query: Query): Promise<object> {
  const found = await cluster.find(query);
  const items = found.map(({ metadata: { managedFields, ...metadata }, ...rest }) => ({ ...rest, metadata }));
  if (query.name !== undefined) return items[0] ?? {};
  return { apiVersion: query.apiVersion, kind: `${query.kind}List`, metadata: {}, items };
}

/** The rendering that has an answer for each of its lookups. */
export async function withAnswers(start: Rendering, cluster: ClusterView): Promise<Rendering> {
  const { served = [], answers: known } = start.job.sight ?? {};
  const answers = { ...known };
  for (let count = 0; count <= MOST_LOOKUPS; count++) {
    const rendering = start.with({ sight: { served, answers: { ...answers } } });
    try {
      rendering.slots();
      return rendering;
    } catch (error) {
      const lookup = unansweredIn(error);
      if (!lookup) throw error;
      answers[lookup.key] = await answer(cluster, lookup.query);
    }
  }
  const problem = `The chart looks up more than ${MOST_LOOKUPS} objects, or one whose name it makes up.`;
  throw new TrivetError('unsteady-chart', problem, { fix: `Take cluster out, or ${USE_FLUX}.` });
}
