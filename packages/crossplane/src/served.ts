import { type Composition, TrivetError } from '@trivet/core';
import { groupKind } from '@trivet/core/kubernetes';
import { recipeOf } from '@trivet/core/tracing';

/** The compositions of one function. */
export type Served = Composition | readonly Composition[];

/** The compositions by the group and kind of their composites. */
export function servedKinds(served: Served): Map<string, Composition> {
  const kinds = new Map<string, Composition>();
  for (const composition of Array.isArray(served) ? served : [served]) {
    const { definition, site } = recipeOf(composition);
    const kind = groupKind(definition);
    if (kinds.has(kind)) {
      const fix = 'Give each composition of a function a kind of its own.';
      throw new TrivetError('name-collision', `Two compositions define ${kind}.`, { fix, site });
    }
    kinds.set(kind, composition);
  }
  return kinds;
}
