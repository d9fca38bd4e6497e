import { type Composition, TrivetError, uniqueName } from '@trivet/core';
import { type Backend, type Graph, type Installation, survey } from '@trivet/core/backend';
import { SUPPORT } from './rgd/limits.js';
import { type RgdOptions, toInstance, toRgd } from './to-rgd.js';

export interface DefinitionOptions extends RgdOptions {
  /** Lets kro change the schema in ways that existing instances may not fit. */
  readonly allowBreakingChanges?: boolean | undefined;
}

const UNORDERED_UPDATES =
  'kro orders creation, but not updates: a changed resource does not wait for its dependencies.';

const hasOrder = ({ dependencies }: Graph): boolean => [...dependencies.values()].some((ids) => ids.length > 0);

function installationOf(composition: Composition, { name, allowBreakingChanges }: DefinitionOptions): Installation {
  const rgd = toRgd(composition, { name });
  if (allowBreakingChanges) {
    rgd.metadata.annotations = { ...rgd.metadata.annotations, 'kro.run/allow-breaking-changes': 'true' };
  }
  const objects = [{ id: 'rgd', manifest: rgd }];
  return { name: uniqueName('kro', rgd.metadata.name), kind: 'KroKind', objects, serves: composition };
}

/** The kro back end, for `check` and for `@trivet/fleet`. */
export const backend: Backend<DefinitionOptions> = {
  ...SUPPORT,
  controller: { title: 'kro', type: { apiVersion: 'kro.run/v1alpha1', kind: 'ResourceGraphDefinition' } },

  check(composition, options) {
    toRgd(composition);
    const { graphs, warnings } = survey(composition, backend, options);
    return graphs.some(hasOrder) ? [...warnings, UNORDERED_UPDATES] : warnings;
  },

  definitions(compositions, options = {}) {
    if (options.name !== undefined && compositions.length > 1) {
      const fix = 'Give one composition at a time.';
      throw new TrivetError('name-collision', 'Several definitions cannot have one name.', { fix, source: undefined });
    }
    return compositions.map((composition) => installationOf(composition, options));
  },

  instance: (composition, instance) => ({ id: 'instance', manifest: toInstance(composition, instance) }),

  selector: ({ uid = '' }) => ({ 'kro.run/instance-id': uid }),
};
