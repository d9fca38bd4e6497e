import { isDeepStrictEqual } from 'node:util';
import { type Composition, TrivetError, uniqueName } from '@trivet/core';
import { type Backend, type Find, type Graph, type Installation, survey } from '@trivet/core/backend';
import { valueAt } from '@trivet/core/data';
import { clusterRoleFor } from './cluster-role.js';
import { type Compiled, compile } from './compile.js';
import { findRgd, RGD } from './existing.js';
import { handover } from './handover.js';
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

function installationOf(
  composition: Composition,
  compiled: Compiled,
  { name, allowBreakingChanges }: DefinitionOptions,
): Installation {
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

/** An RGD that defines the kind already keeps its name, unless another is asked for. */
async function fit(
  composition: Composition,
  compiled: Compiled,
  options: DefinitionOptions,
  find: Find,
): Promise<Partial<Installation>> {
  const live = await findRgd(find, composition.definition);
  if (!live) return {};
  const installation = installationOf(composition, compiled, { ...options, name: options.name ?? live.metadata.name });
  const isSame = isDeepStrictEqual(
    valueAt(live.spec, ['resources']),
    JSON.parse(JSON.stringify(compiled.spec.resources)),
  );
  const count = isSame ? 0 : (await find(composition.definition)).length;
  const note = `kro has no staged rollout: all ${count} instances of ${composition.definition.kind} change at once.`;
  return { ...installation, notes: count > 1 ? [note] : [] };
}

/** The kro back end, for `check` and for `@trivet/fleet`. */
export const backend: Backend<DefinitionOptions> = {
  ...SUPPORT,
  controller: { title: 'kro', type: RGD, reconciler, handover },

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
    return compositions.map((composition) => {
      const compiled = compile(composition);
      return {
        ...installationOf(composition, compiled, options),
        fit: (find) => fit(composition, compiled, options, find),
      };
    });
  },

  instance: (composition, instance) => ({ id: 'instance', manifest: toInstance(composition, instance) }),

  selector: ({ uid = '' }) => ({ 'kro.run/instance-id': uid }),
};
