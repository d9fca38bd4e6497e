// A composition is a function that users call. Its recipe is what back ends need of it.
import { type Input, type Site, singleton, TrivetError } from '@trivet/tracking';
import type { Definition } from './definition.js';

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

const recipes = singleton('recipes.v1', () => new WeakMap<object, Recipe>());

export function registerRecipe(composition: object, recipe: Recipe): void {
  recipes.set(composition, recipe);
}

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
