import { here, type Input, type Site, singleton, TrivetError } from '@trivet/tracking';
import { nest } from './authoring/nest.js';
import type { Schema } from './schema/standard.js';

export type Scope = 'Namespaced' | 'Cluster';

/** A column of `kubectl get`, on the back ends that define a kind. */
export interface PrinterColumn {
  readonly name: string;
  readonly type: 'string' | 'integer' | 'number' | 'boolean' | 'date';
  /** Such as `.status.url`. */
  readonly jsonPath: string;
  readonly description?: string;
  readonly priority?: number;
}

export interface Definition<
  Spec extends Schema = Schema,
  Status extends Schema | undefined = Schema | undefined,
  In extends Scope = Scope,
> {
  /** Group and version, such as `example.com/v1alpha1`. */
  readonly apiVersion: string;
  readonly kind: string;
  readonly spec: Spec;
  readonly status?: Status;
  /** `Namespaced` by default. */
  readonly scope?: In;
  readonly printerColumns?: readonly PrinterColumn[];
}

/** The instance that a body is running for. */
export interface Self<In extends Scope = 'Namespaced'> {
  readonly name: string;
  readonly namespace: In extends 'Cluster' ? undefined : string;
  readonly labels: Readonly<Record<string, string>>;
  readonly annotations: Readonly<Record<string, string>>;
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

export function recipeOf(composition: unknown): Recipe {
  const recipe = recipes.get(composition as object);
  if (recipe) return recipe;
  throw new TrivetError('invalid-composition', 'This is not a composition.', { fix: 'Pass what compose(…) returns.' });
}

const isSchema = (value: Partial<Schema> | undefined): boolean => value?.['~standard']?.jsonSchema !== undefined;

function definitionProblem({ apiVersion, kind, spec, status, scope }: Definition, body: unknown): string | undefined {
  if (!/^[a-z0-9-]+(?:\.[a-z0-9-]+)+\/v\d+(?:(?:alpha|beta)\d+)?$/.test(apiVersion)) {
    return `apiVersion must be a group and a version, such as "example.com/v1alpha1", not ${JSON.stringify(apiVersion)}.`;
  }
  if (!/^[A-Z][A-Za-z0-9]{0,62}$/.test(kind)) return `kind must be like "WebApp", not ${JSON.stringify(kind)}.`;
  if (!isSchema(spec) || (status !== undefined && !isSchema(status))) {
    return 'spec and status must be Standard Schemas with JSON Schema output, such as z.object({ … }) of zod 4.2 or later.';
  }
  if (scope !== undefined && scope !== 'Namespaced' && scope !== 'Cluster')
    return 'scope must be Namespaced or Cluster.';
  return typeof body === 'function' ? undefined : 'The body must be a function.';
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
  body: (spec: Types<Spec>['out'], self: Self<In>) => Result,
): Composition<Types<Spec>['in'], Result extends object ? Result : object> {
  const problem = definitionProblem({ ...definition }, body);
  if (problem) throw new TrivetError('invalid-composition', problem, { fix: 'Correct the call of compose.' });

  const recipe: Recipe = { definition: { ...definition, scope: definition.scope ?? 'Namespaced' }, body, site: here() };
  const composition = (id: string, spec: unknown): never => nest(recipe, id, spec) as never;
  recipes.set(composition, recipe);
  return Object.assign(composition, { definition: recipe.definition });
}
