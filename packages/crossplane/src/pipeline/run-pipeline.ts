import type { Composition } from '@trivet/core';
import { isPlainObject } from '@trivet/core/data';
import { OWN_CONDITION } from '../features.js';
import { readInput } from '../options.js';
import type { FunctionRequest, FunctionResponse, Json, JsonObject } from '../protocol.js';
import { type Served, servedKinds } from '../served.js';
import { bounded } from './brief.js';
import { diagnose, structuredStatus } from './diagnose.js';
import { graphOf } from './graph-cache.js';
import { hydrate } from './hydrate.js';
import { Resolver } from './resolve.js';
import { sequence } from './sequence.js';
import { usagesFor } from './usages.js';

const TTL_SECONDS = 60;
/** Crossplane does not watch required resources, and for a while ignores a composed one that changes often. */
const UNREADY_TTL_SECONDS = 10;

/**
 * Answers one call of a Crossplane pipeline, without gRPC or any other I/O. It does not throw for a fault in
 * the request or the composition: that is a fatal result, on which Crossplane changes and deletes nothing.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { runPipeline, toComposite } from '@trivet/crossplane';
 *
 * export function firstKeys(app: Composition) {
 *   const resource = toComposite(app, { name: 'shop', spec: { image: 'shop:1.4' } });
 *   return Object.keys(runPipeline(app, { observed: { composite: { resource } } }).desired?.resources ?? {});
 * }
 * ```
 */
export function runPipeline(served: Served, request: FunctionRequest): FunctionResponse {
  return respond(servedKinds(served), request);
}

export function respond(kinds: ReadonlyMap<string, Composition>, request: FunctionRequest): FunctionResponse {
  let mask = (text: string): string => text;
  try {
    const options = readInput(request.input);
    const observed = hydrate(kinds, request);
    const { graph, keptNames } = graphOf(observed);
    const resolver = new Resolver(graph, observed, request, keptNames);
    const { evaluator, externals, extensions } = resolver;
    mask = evaluator.mask;

    const standings = resolver.resolve();
    const usages = options.usages ? usagesFor(graph, standings) : [];
    const provisional = externals.awaitsAnswers;
    const { composite: earlier, resources: others } = request.desired ?? {};
    const sequenced = sequence({ observed, earlier: others, standings, usages, provisional, options });
    const condition = diagnose(standings, sequenced, observed.ignoredFields, mask);

    const status = {
      ...evaluator.status(),
      ...(options.structuredStatus && { trivet: structuredStatus(standings, mask) }),
    };
    const composite = {
      ...earlier,
      resource: merge(earlier?.resource, { status }) as JsonObject,
      // What is withheld is not among the desired resources, which are all that Crossplane judges by.
      ...(condition.status === 'False' && { ready: false }),
    };
    const ttl = options.ttlSeconds ?? TTL_SECONDS;
    const seconds = condition.status === 'False' ? Math.min(ttl, UNREADY_TTL_SECONDS) : ttl;
    // A repeat call is given this response's context, and would read its own writes.
    const writes = provisional || extensions.context.size === 0 ? undefined : Object.fromEntries(extensions.context);
    return {
      meta: { tag: request.meta?.tag, ttl: { seconds } },
      desired: { composite, resources: Object.fromEntries(sequenced.resources) },
      context: writes ? { ...request.context, ...writes } : request.context,
      requirements: externals.requirements(),
      conditions: [condition, ...extensions.conditions],
    };
  } catch (error) {
    return fatal(request, mask(error instanceof Error ? error.message : String(error)));
  }
}

export function fatal({ meta, desired, context }: FunctionRequest, text: string): FunctionResponse {
  const message = bounded(text);
  return {
    meta: { tag: meta?.tag },
    desired,
    context,
    results: [{ severity: 'fatal', message }],
    conditions: [{ type: OWN_CONDITION, status: 'False', reason: 'Error', message }],
  };
}

/** Maps merge. Anything else of ours replaces the earlier step's, so no list is ever spliced. */
function merge(earlier: Json | undefined, ours: Json | undefined): Json | undefined {
  if (!isPlainObject(earlier) || !isPlainObject(ours)) return ours;
  const entries = new Map(Object.entries(earlier as JsonObject));
  for (const [key, value] of Object.entries(ours as JsonObject)) entries.set(key, merge(entries.get(key), value));
  return Object.fromEntries(entries);
}
