// A composite names its Composition. So code reaches live composites only through the Composition that they name.
import type { JsonObject, Manifest } from '@trivet/core';
import { valueAt } from '@trivet/core/data';
import { groupKind, type Typed, usersOwn } from '@trivet/core/kubernetes';
import { STEP } from './composition.js';

export const isFor = ({ spec }: Manifest, type: Typed): boolean =>
  groupKind(valueAt(spec, ['compositeTypeRef']) as Typed) === groupKind(type);

/** The Function that a Composition's Trivet step calls, if it has such a step. */
export function functionIn({ spec }: Manifest): string | undefined {
  const steps = (valueAt(spec, ['pipeline']) ?? []) as JsonObject[];
  const ours = steps.find(({ step }) => step === STEP);
  return valueAt(ours, ['functionRef', 'name']) as string | undefined;
}

/** An emitted Composition, with another Function. */
export function callingFunction(composition: Manifest, name: string): Manifest {
  const spec = composition.spec as JsonObject;
  const pipeline = (spec.pipeline as JsonObject[]).map((step) => ({ ...step, functionRef: { name } }));
  return { ...composition, spec: { ...spec, pipeline } };
}

/** Of a kind's Compositions, the one to write. Another's is taken only to `adopt` it, and only if it is clear which. */
export function chooseComposition(all: readonly Manifest[], xrd: Manifest, adopt: boolean): Manifest | undefined {
  const named = (name: unknown): Manifest | undefined => all.find(({ metadata }) => metadata.name === name);
  const usual = named(xrd.metadata.name);
  const installed = [usual ?? [], all].flat().find(functionIn);
  if (installed || !adopt) return installed ?? usual;

  const enforced = named(valueAt(xrd.spec, ['enforcedCompositionRef', 'name']));
  const byDefault = named(valueAt(xrd.spec, ['defaultCompositionRef', 'name']));
  return enforced ?? byDefault ?? (all.length === 1 ? all[0] : usual);
}

/** `composition`, as the next state of `live`. Composites may select that by its labels. */
export function inPlaceOfComposition(composition: Manifest, live: Manifest): Manifest {
  const labels = usersOwn(live.metadata.labels);
  const { writeConnectionSecretsToNamespace } = live.spec as JsonObject;
  return {
    ...composition,
    metadata: { name: live.metadata.name, ...(Object.keys(labels).length > 0 && { labels }) },
    spec: {
      ...(composition.spec as JsonObject),
      ...(writeConnectionSecretsToNamespace !== undefined && { writeConnectionSecretsToNamespace }),
    },
  };
}
