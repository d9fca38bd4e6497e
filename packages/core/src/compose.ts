import { here, type Input, type Site, singleton, TrivetError } from '@trivet/tracking';
import { nest } from './authoring/nest.js';
import { checkDefinition, type Definition, type Scope } from './definition.js';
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

/** Call it inside another body to nest it under `id`. The call returns its status, which stands for its resources. */
export interface Composition<Spec = never, Status = unknown> {
  (id: string, spec: Input<Spec>): Status;
  readonly definition: Definition;
}

export interface Recipe {
  readonly definition: Definition;
  readonly body: (spec: never, self: never) => unknown;
  readonly site: Site;
}

type Types<S> = S extends Schema<infer In, infer Out> ? { in: In; out: Out } : never;
type Returned<Status> = Status extends Schema ? Input<Types<Status>['out']> : unknown;

const recipes = singleton('recipes.v1', () => new WeakMap<object, Recipe>());

export const isComposition = (value: unknown): value is Composition => recipes.has(value as object);

/** The default export of `file` as a composition, or a refusal that names the file. */
export function exportedComposition(exported: unknown, file: string): Composition {
  if (isComposition(exported)) return exported;
  const problem = `The default export of ${file} is not a composition.`;
  throw new TrivetError('invalid-composition', problem, { fix: 'Write export default compose(…).', source: undefined });
}

export function recipeOf(composition: unknown): Recipe {
  const recipe = recipes.get(composition as object);
  if (recipe) return recipe;
  throw new TrivetError('invalid-composition', 'This is not a composition.', { fix: 'Pass what compose(…) returns.' });
}

/**
 * Defines a composition. The body declares resources and returns the status.
 * It must be synchronous and deterministic, because it may run more than once.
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
  recipes.set(composition, recipe);
  return Object.assign(composition, { definition: recipe.definition });
}
