import { TrivetError } from '@trivet/tracking';
import { type Composition, recipeOf } from '../recipe.js';
import { parseSpec } from '../schema/spec.js';
import type { Backend, CheckOptions } from './backend.js';

export interface CheckResult {
  readonly backend: string;
  /** What the user should know, if it accepts the composition. */
  readonly notes: readonly string[];
  readonly refusal?: TrivetError | undefined;
}

/**
 * Says of each back end whether it accepts a composition, without a cluster. Throws only for a spec that is not valid.
 *
 * @example
 * ```ts
 * import { type Composition, check } from '@trivet/core';
 * import { backend as crossplane } from '@trivet/crossplane';
 * import { backend as kro } from '@trivet/kro';
 *
 * export const isPortable = (app: Composition) => check(app, [kro, crossplane]).every(({ refusal }) => !refusal);
 * ```
 */
export function check(
  composition: Composition,
  backends: readonly Backend[],
  options: CheckOptions = {},
): CheckResult[] {
  for (const spec of options.specs ?? []) parseSpec(recipeOf(composition).definition, spec);
  return backends.map((backend) => {
    try {
      return { backend: backend.name, notes: backend.check(composition, options) };
    } catch (error) {
      if (!(error instanceof TrivetError)) throw error;
      return { backend: backend.name, notes: [], refusal: error };
    }
  });
}
