// One reconcile as Crossplane runs it, with a list of objects in place of the cluster.
import { type Manifest, TrivetError } from '@trivet/core';
import { valueAt } from '@trivet/core/data';
import { groupKind } from '@trivet/core/kubernetes';
import type { PipelineOptions } from './options.js';
import { KEY_ANNOTATION } from './pipeline/key.js';
import { runPipeline } from './pipeline/run-pipeline.js';
import type { FunctionRequest, FunctionResponse } from './protocol.js';
import type { Served } from './served.js';

const MOST_CALLS = 6;

export interface OfflineOptions extends Omit<PipelineOptions, 'ttlSeconds'> {
  /** What is in the cluster: both composed resources and externals. */
  readonly observed?: readonly Manifest[] | undefined;
}

export interface Reconciled {
  /** The composite with its new status. */
  readonly composite: object;
  /** What Crossplane would apply. */
  readonly objects: Manifest[];
  /** The observed objects that it would delete. */
  readonly deleted: Manifest[];
  /** The first of the resources that wait, and how many do. */
  readonly blocked: readonly { readonly id: string; readonly reason: string }[];
  readonly blockedCount: number;
}

type Selectors = NonNullable<NonNullable<FunctionResponse['requirements']>['resources']>;

/** kubectl hides `managedFields`, and nobody writes them by hand. Without them, all of an object counts as applied. */
function asApplied(object: Manifest): Manifest {
  const whole = (keys: string[]) => Object.fromEntries(keys.map((key) => [`f:${key}`, {}]));
  const fieldsV1 = { ...whole(Object.keys(object)), 'f:metadata': whole(['labels', 'annotations']) };
  const managedFields = [{ manager: 'apiextensions.crossplane.io/composed/offline', operation: 'Apply', fieldsV1 }];
  return { ...object, metadata: { managedFields, ...object.metadata } };
}

function observedResources(
  cluster: readonly Manifest[],
  home: string | undefined,
): Record<string, { resource: Manifest }> {
  const resources = new Map<string, { resource: Manifest }>();
  for (const object of cluster) {
    const { name, namespace = '', annotations } = object.metadata;
    if (home && namespace !== home) continue;
    const key = annotations?.[KEY_ANNOTATION] ?? `${groupKind(object)}/${namespace}/${name}`;
    resources.set(key, { resource: asApplied(object) });
  }
  return Object.fromEntries(resources);
}

function answer(selectors: Selectors, cluster: readonly Manifest[]): FunctionRequest['requiredResources'] {
  const answers = Object.entries(selectors).map(([key, { namespace, matchName, matchLabels, ...type }]) => {
    const matches = cluster.filter(
      ({ metadata, ...other }) =>
        groupKind(other) === groupKind(type) &&
        (!namespace || metadata.namespace === namespace) &&
        (!matchName || metadata.name === matchName) &&
        Object.entries(matchLabels?.labels ?? {}).every(([label, value]) => metadata.labels?.[label] === value),
    );
    return [key, { items: matches.map((resource) => ({ resource })) }];
  });
  return Object.fromEntries(answers);
}

/** Calls the function until it asks for nothing new. */
function callUntilSettled(served: Served, first: FunctionRequest, cluster: readonly Manifest[]): FunctionResponse {
  let request = first;
  let asked = '{}';
  for (let call = 1; call <= MOST_CALLS; call++) {
    const response = runPipeline(served, request);
    const [failure] = response.results ?? [];
    if (failure) {
      const [problem = '', ...advice] = failure.message.split('\n');
      throw new TrivetError('fatal-result', problem, { fix: advice.join('\n'), source: undefined });
    }
    const selectors = response.requirements?.resources ?? {};
    if (JSON.stringify(selectors) === asked) return response;
    asked = JSON.stringify(selectors);
    request = { ...request, requiredResources: answer(selectors, cluster) };
  }
  const problem = `Crossplane calls a function ${MOST_CALLS} times at most, and these externals need more.`;
  const fix = 'Shorten the chain of externals that are found through one another.';
  throw new TrivetError('too-many-calls', problem, { fix, source: undefined });
}

function withKey(key: string, object: Manifest): Manifest {
  const annotations = { ...object.metadata.annotations, [KEY_ANNOTATION]: key };
  return { ...object, metadata: { ...object.metadata, annotations } };
}

/**
 * What Crossplane would do for one composite, without a cluster. A fatal result is thrown.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { reconcileOffline, toComposite } from '@trivet/crossplane';
 *
 * export const firstObjects = (app: Composition) => reconcileOffline(app, toComposite(app, { name: 'shop' })).objects;
 * ```
 */
export function reconcileOffline(served: Served, composite: Manifest, options: OfflineOptions = {}): Reconciled {
  const { observed = [], usages = false, deleteFirst = false, structuredStatus } = options;
  const home = composite.metadata.namespace;
  const cluster = observed.map((object) => ({ ...object, metadata: { namespace: home, ...object.metadata } }));
  const request = {
    observed: { composite: { resource: composite }, resources: observedResources(cluster, home) },
    input: { usages, deleteFirst, structuredStatus: true },
  };
  const { desired, conditions } = callUntilSettled(served, request, cluster);

  const { trivet, ...status } = valueAt(desired, ['composite', 'resource', 'status']) as {
    trivet: Pick<Reconciled, 'blocked' | 'blockedCount'>;
  };
  const resources = desired?.resources ?? {};
  const isDropped = ({ metadata }: Manifest): boolean => {
    const key = metadata.annotations?.[KEY_ANNOTATION];
    return key !== undefined && !Object.hasOwn(resources, key);
  };
  return {
    composite: { ...composite, status: { ...status, ...(structuredStatus && { trivet }), conditions } },
    objects: Object.entries(resources).map(([key, { resource }]) => withKey(key, resource as Manifest)),
    deleted: observed.filter(isDropped),
    blocked: trivet.blocked,
    blockedCount: trivet.blockedCount,
  };
}
