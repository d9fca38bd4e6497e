import type { Composition } from '@trivet/core';
import { type Graph, trace } from '@trivet/core/backend';
import { checkGraph } from '../refusals.js';
import type { Observed } from './hydrate.js';
import { type Candidate, candidatesIn, KeptNames } from './kept-names.js';

/** For each composition, in declarations; a long spec counts for one in every hundred characters. */
const CAPACITY = 10_000;

/** More than fit in the 4 MiB of a response, where the smallest takes over 150 bytes. */
const MOST_RESOURCES = 50_000;

/** A checked graph, and the names in it that are not the body's. */
export interface Traced {
  readonly graph: Graph;
  readonly keptNames: KeptNames | undefined;
}

const caches = new WeakMap<Composition, { graphs: Map<string, Traced>; weight: number }>();
const weigh = (key: string, { graph }: Traced): number => 1 + graph.declarations.size + Math.floor(key.length / 100);

function traceComposite({ composition, instance }: Observed, candidates: readonly Candidate[]): Traced {
  const keptNames = candidates.length > 0 ? new KeptNames(candidates) : undefined;
  const graph = trace(composition, instance, { mostDeclarations: MOST_RESOURCES, renamer: keptNames });
  checkGraph(graph, instance.namespace);
  return { graph, keptNames };
}

/** The graph of a composite. A body is deterministic, so the most recently used graphs are kept. */
export function graphOf(observed: Observed): Traced {
  const { composition, instance } = observed;
  const cache = caches.get(composition) ?? { graphs: new Map<string, Traced>(), weight: 0 };
  caches.set(composition, cache);
  const candidates = candidatesIn(observed);
  const key = JSON.stringify([instance, candidates]);
  let traced = cache.graphs.get(key);
  if (traced) {
    cache.graphs.delete(key);
  } else {
    traced = traceComposite(observed, candidates);
    cache.weight += weigh(key, traced);
  }
  cache.graphs.set(key, traced);
  if (cache.weight <= CAPACITY) return traced;
  // A tenth goes at once, since a Map is slow to find its oldest entry after many deletions.
  for (const [oldKey, old] of cache.graphs) {
    if (cache.weight <= CAPACITY * 0.9 || oldKey === key) break;
    cache.graphs.delete(oldKey);
    cache.weight -= weigh(oldKey, old);
  }
  return traced;
}
