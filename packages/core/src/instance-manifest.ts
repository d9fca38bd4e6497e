import type { Instance, Manifest } from './model.js';
import { type Composition, recipeOf } from './recipe.js';

/** An instance as the custom resource that a controller serves. It is not validated. */
export function instanceManifest(composition: Composition, instance: Instance): Manifest {
  const { apiVersion, kind, scope } = recipeOf(composition).definition;
  const { name, labels, annotations, spec = {} } = instance;
  const namespace = scope === 'Cluster' ? undefined : (instance.namespace ?? 'default');
  return JSON.parse(JSON.stringify({ apiVersion, kind, metadata: { name, namespace, labels, annotations }, spec }));
}
