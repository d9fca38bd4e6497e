import { here, type Input } from '@trivet/tracking';
import { nest } from './authoring/nest.js';
import { checkDefinition, type Definition, type Scope } from './definition.js';
import { type Composition, type Recipe, registerRecipe } from './recipe.js';
import type { Schema } from './schema/standard.js';

/** The instance that a body is running for. */
export interface Self<In extends Scope = 'Namespaced'> {
  readonly name: string;
  readonly namespace: In extends 'Cluster' ? undefined : string;
  readonly labels: Readonly<Record<string, string>>;
  readonly annotations: Readonly<Record<string, string>>;
  /** The UID of the custom resource. A direct deploy has none, and refuses a read of it. It is not enumerable. */
  readonly uid?: string;
}

type Types<S> = S extends Schema<infer In, infer Out> ? { in: In; out: Out } : never;
type Returned<Status> = Status extends Schema ? Input<Types<Status>['out']> : unknown;

/**
 * Defines a composition. The body declares resources and returns the status.
 * It must be synchronous and deterministic, because it may run more than once.
 *
 * @example
 * ```ts
 * import { compose } from '@trivet/core';
 * import { configMap } from '@trivet/kinds';
 * import { z } from 'zod';
 *
 * const spec = z.object({ to: z.string() });
 *
 * export default compose({ apiVersion: 'example.com/v1', kind: 'Greeting', spec }, ({ to }) => {
 *   const text = configMap('text', { data: { text: `Hello, ${to}` } });
 *   return { uid: text.metadata.uid };
 * });
 * ```
 */
export function compose<
  Spec extends Schema,
  Result extends Returned<Status>,
  Status extends Schema | undefined = undefined,
  In extends Scope = 'Namespaced',
>(
  definition: Definition<Spec, Status, In>,
  body: (spec: Types<Spec>['out'], self: Required<Self<In>>) => Result,
): Composition<Types<Spec>['in'], Result extends object ? Result : object> {
  checkDefinition(definition, body);
  const recipe: Recipe = { definition: { ...definition, scope: definition.scope ?? 'Namespaced' }, body, site: here() };
  const composition = (id: string, spec: unknown): never => nest(recipe, id, spec) as never;
  registerRecipe(composition, recipe);
  return Object.assign(composition, { definition: recipe.definition });
}
