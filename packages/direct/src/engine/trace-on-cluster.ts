import type { Composition } from '@trivet/core';
import { TrivetError } from '@trivet/core';
import { groupKind, type Typed } from '@trivet/core/kubernetes';
import type { Instance } from '../identity.js';
import type { SpecOptions, WaitOptions } from '../options.js';
import { type Context, Session } from '../session.js';
import type { InstanceRecord } from '../state/format.js';
import { Inquiries } from './inquiries.js';
import { type Traced, traceInstance } from './traced.js';

export interface TracedOnCluster extends Traced {
  /** Whether it holds for the record as it is now. */
  fits(record: InstanceRecord): boolean;
}

/** Why a run of the body failed. */
class Failed {
  constructor(readonly error: unknown) {}
}

/**
 * Traces an instance with what only the cluster knows. A trace cannot wait for an answer, so it is run again: once a
 * chart's question has been answered, and if a kind that nothing describes was wrongly taken to be namespaced.
 */
export async function traceOnCluster(
  context: Context,
  composition: Composition,
  instance: Instance,
  options: SpecOptions & WaitOptions,
): Promise<TracedOnCluster> {
  const clusterScoped = new Set<string>();
  const inquirer = new Inquiries();
  for (;;) {
    const assumed = new Map<string, Typed>();
    const isNamespaced = (type: Typed): boolean => {
      if (clusterScoped.has(groupKind(type))) return false;
      assumed.set(groupKind(type), type);
      return true;
    };
    const outcome = attempt(() => traceInstance(composition, instance, options, { isNamespaced, inquirer }));
    if (inquirer.areOpen) {
      // The operation itself gives the warnings about the record.
      const session = new Session(context, instance, { ...options, onEvent: undefined });
      await session.run(() => inquirer.answer(session));
      continue;
    }
    if (outcome instanceof Failed && !mayBeOfScope(outcome.error)) throw outcome.error;

    const mistaken = await clusterScopedAmong([...assumed.values()], () => new Session(context, instance, options));
    for (const type of mistaken) clusterScoped.add(groupKind(type));
    if (mistaken.length > 0) continue;
    if (outcome instanceof Failed) throw outcome.error;
    return { ...outcome, fits: (record) => inquirer.fit(record) };
  }
}

function attempt(trace: () => Traced): Traced | Failed {
  try {
    return trace();
  } catch (error) {
    return new Failed(error);
  }
}

/** Whether this is the one refusal that a wrong scope can cause. */
const mayBeOfScope = (error: unknown): boolean => error instanceof TrivetError && error.code === 'missing-namespace';

async function clusterScopedAmong(types: readonly Typed[], openSession: () => Session): Promise<Typed[]> {
  if (types.length === 0) return [];
  const session = openSession();
  const served = await session.run(() => Promise.all(types.map((type) => session.client.resource(type))));
  return types.filter((_, index) => served[index]?.namespaced === false);
}
