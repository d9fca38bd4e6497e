import { type Composition, TrivetError, uniqueName } from '@trivet/core';
import { type Backend, type Graph, type Installation, survey } from '@trivet/core/backend';
import { clusterRoleFor } from './cluster-role.js';
import { compile } from './compile.js';
import { reconciler } from './reconciler.js';
import { hasKey, SUPPORT } from './rgd/limits.js';
import { nameOf, type RgdOptions, rgdOf, toInstance } from './to-rgd.js';

export interface DefinitionOptions extends RgdOptions {
  /** Lets the schema change in ways that live instances may not fit. It also turns kro's own check off. */
  readonly allowBreakingChanges?: boolean | undefined;
}

const UNORDERED_UPDATES =
  'kro orders creation, but not updates: a changed resource does not wait for its dependencies.';

const OVERWRITTEN_LABEL =
  'kro overwrites the label app.kubernetes.io/managed-by on each object, though not in a pod template.';

const setsManagedBy = ({ declarations }: Graph): boolean =>
  [...declarations.values()].some(
    ({ role, template }) => role === 'resource' && hasKey(template, 'labels', /^app\.kubernetes\.io\/managed-by$/),
  );

const hasOrder = ({ dependencies }: Graph): boolean => [...dependencies.values()].some((ids) => ids.length > 0);

function installationOf(composition: Composition, { name, allowBreakingChanges }: DefinitionOptions): Installation {
  const compiled = compile(composition);
  const rgd = rgdOf(nameOf(composition, name), compiled);
  if (allowBreakingChanges) {
    rgd.metadata.annotations = { ...rgd.metadata.annotations, 'kro.run/allow-breaking-changes': 'true' };
  }
  const objects = [{ id: 'rgd', manifest: rgd }];
  const grants = [{ id: 'role', manifest: clusterRoleFor(compiled.traced.graph, rgd.metadata.name) }];
  return {
    name: uniqueName('kro', rgd.metadata.name),
    kind: 'KroKind',
    objects,
    grants,
    serves: composition,
    composition,
    allowBreakingChanges,
  };
}

/** The kro back end, for `check` and for `@trivet/fleet`. */
export const backend: Backend<DefinitionOptions> = {
  ...SUPPORT,
  controller: { title: 'kro', type: { apiVersion: 'kro.run/v1alpha1', kind: 'ResourceGraphDefinition' }, reconciler },

  check(composition, options) {
    const { graph } = compile(composition).traced;
    const { graphs, warnings } = survey(composition, backend, options);
    const notes = [graphs.some(hasOrder) && UNORDERED_UPDATES, setsManagedBy(graph) && OVERWRITTEN_LABEL];
    return [...warnings, ...notes.filter((note) => note !== false)];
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
