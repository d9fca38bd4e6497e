import type { Composition } from '@trivet/core';
import { TrivetError } from '@trivet/core';
import { groupKind, type Typed } from '@trivet/core/kubernetes';
import type { Instance } from '../identity.js';
import type { SpecOptions, WaitOptions } from '../options.js';
import { type Context, Session } from '../session.js';
import { type Traced, traceInstance } from './traced.js';

/**
 * Traces an instance with the scope that the cluster has for each kind that nothing else describes. A trace cannot wait
 * for an answer, so it takes such a kind to be namespaced, and is run again if that was wrong.
 */
export async function traceOnCluster(
  context: Context,
  composition: Composition,
  instance: Instance,
  options: SpecOptions & WaitOptions,
): Promise<Traced> {
  const clusterScoped = new Set<string>();
  for (;;) {
    const assumed = new Map<string, Typed>();
    const isNamespaced = (type: Typed): boolean => {
      if (clusterScoped.has(groupKind(type))) return false;
      assumed.set(groupKind(type), type);
      return true;
    };
    const outcome = attempt(() => traceInstance(composition, instance, options, { isNamespaced }));
    const mistaken = await clusterScopedAmong([...assumed.values()], () => new Session(context, instance, options));
    for (const type of mistaken) clusterScoped.add(groupKind(type));
    if (mistaken.length > 0) continue;
    if (outcome instanceof TrivetError) throw outcome;
    return outcome;
  }
}

/** Returns the one refusal that a wrong scope can cause. */
function attempt(trace: () => Traced): Traced | TrivetError {
  try {
    return trace();
  } catch (error) {
    if (error instanceof TrivetError && error.code === 'missing-namespace') return error;
    throw error;
  }
}

async function clusterScopedAmong(types: readonly Typed[], openSession: () => Session): Promise<Typed[]> {
  if (types.length === 0) return [];
  const session = openSession();
  const served = await session.run(() => Promise.all(types.map((type) => session.client.resource(type))));
  return types.filter((_, index) => served[index]?.namespaced === false);
}
