import type { Composition, JsonObject, Manifest } from '@trivet/core';
import { groupKind } from '@trivet/core/backend';
import { type FunctionRequest, type FunctionResponse, runPipeline } from '@trivet/crossplane';
import { CliError } from '../frame/errors.js';

export const KEY_ANNOTATION = 'crossplane.io/composition-resource-name';
const MOST_CALLS = 6;

/** One reconcile as Crossplane runs it, with a list of objects for the cluster. They answer requirements too. */
export function reconcileOffline(
  compositions: readonly Composition[],
  composite: Manifest,
  objects: readonly Manifest[],
  input: JsonObject,
): FunctionResponse {
  const home = composite.metadata.namespace;
  const cluster = objects.map((object) => ({ ...object, metadata: { namespace: home, ...object.metadata } }));
  const resources = cluster
    .filter(({ metadata }) => !home || metadata.namespace === home)
    .map((object) => {
      const { name, namespace = '', annotations } = object.metadata;
      return [
        annotations?.[KEY_ANNOTATION] ?? `${groupKind(object)}/${namespace}/${name}`,
        { resource: asApplied(object) },
      ];
    });
  let request: FunctionRequest = {
    observed: { composite: { resource: composite }, resources: Object.fromEntries(resources) },
    input,
  };

  for (let call = 1, asked = '{}'; call <= MOST_CALLS; call++) {
    const response = runPipeline(compositions, request);
    const [failure] = response.results ?? [];
    if (failure) throw new CliError('fatal-result', failure.message, '');
    const selectors = response.requirements?.resources ?? {};
    if (JSON.stringify(selectors) === asked) return response;
    asked = JSON.stringify(selectors);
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
    request = { ...request, requiredResources: Object.fromEntries(answers) };
  }
  const message = `Crossplane calls a function ${MOST_CALLS} times at most, and these externals need more.`;
  throw new CliError('too-many-calls', message, 'Shorten the chain of externals that are found through one another.');
}

/** kubectl hides `managedFields`, and nobody writes them by hand. Without them, all of an object counts as applied. */
function asApplied(object: Manifest): Manifest {
  const whole = (keys: string[]) => Object.fromEntries(keys.map((key) => [`f:${key}`, {}]));
  const fieldsV1 = { ...whole(Object.keys(object)), 'f:metadata': whole(['labels', 'annotations']) };
  const managedFields = [{ manager: 'apiextensions.crossplane.io/composed/offline', operation: 'Apply', fieldsV1 }];
  return { ...object, metadata: { managedFields, ...object.metadata } };
}
