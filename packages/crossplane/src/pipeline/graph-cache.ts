import type { Composition, Instance } from '@trivet/core';
import { type Graph, trace } from '@trivet/core/backend';
import { checkGraph } from '../refusals.js';

/** For each composition, in declarations; a long spec counts for one in every hundred characters. */
const CAPACITY = 10_000;

/** More than fit in the 4 MiB of a response, where the smallest takes over 150 bytes. */
const MOST_RESOURCES = 50_000;

const caches = new WeakMap<Composition, { graphs: Map<string, Graph>; weight: number }>();
const weigh = (key: string, graph: Graph): number => 1 + graph.declarations.size + Math.floor(key.length / 100);

/** The checked graph of an instance. A body is deterministic, so the most recently used graphs are kept. */
export function graphOf(composition: Composition, instance: Instance): Graph {
  const cache = caches.get(composition) ?? { graphs: new Map<string, Graph>(), weight: 0 };
  caches.set(composition, cache);
  const key = JSON.stringify(instance);
  let graph = cache.graphs.get(key);
  if (graph) {
    cache.graphs.delete(key);
  } else {
    graph = trace(composition, instance, { mostDeclarations: MOST_RESOURCES });
    checkGraph(graph, instance.namespace);
    cache.weight += weigh(key, graph);
  }
  cache.graphs.set(key, graph);
  if (cache.weight <= CAPACITY) return graph;
  // A tenth goes at once, since a Map is slow to find its oldest entry after many deletions.
  for (const [oldKey, old] of cache.graphs) {
    if (cache.weight <= CAPACITY * 0.9 || oldKey === key) break;
    cache.graphs.delete(oldKey);
    cache.weight -= weigh(oldKey, old);
  }
  return graph;
}
