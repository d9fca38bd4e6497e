import type { Capabilities, ClusterView } from '@trivet/core/backend';
import { valueAt } from '@trivet/core/data';
import { isKind } from '@trivet/core/kubernetes';
import type { ParsedManifest } from '../../yaml/read.js';
import { differences } from '../fields.js';
import { cached } from '../program/cache.js';
import { isFromCrdsFolder } from '../program/template.js';
import { groupsIn, usesOf } from '../program/uses.js';
import type { Job, Rendering } from '../rendering.js';

/** The capabilities that the options set. They come on top of the cluster's. */
export type Given = Partial<Capabilities>;

/** Helm installs the `crds` folder before it renders the rest. */
export function apisOfCrds(objects: readonly ParsedManifest[]): string[] {
  const crds = objects.filter(
    (object) => isFromCrdsFolder(object) && isKind(object.manifest, 'CustomResourceDefinition', 'apiextensions.k8s.io'),
  );
  return crds.flatMap(({ manifest }) => {
    const [group, kind] = [valueAt(manifest, ['spec', 'group']), valueAt(manifest, ['spec', 'names', 'kind'])];
    const versions = [valueAt(manifest, ['spec', 'versions']) ?? []]
      .flat()
      .filter((version) => valueAt(version, ['served']));
    return versions
      .map((version) => `${group}/${valueAt(version, ['name'])}`)
      .flatMap((api) => [api, `${api}/${kind}`]);
  });
}

export function withCapabilities(
  cluster: Capabilities,
  given: Given,
  more: readonly string[],
): Pick<Job, 'kubeVersion' | 'apiVersions' | 'sight'> {
  const apiVersions = [...new Set([...cluster.apiVersions, ...(given.apiVersions ?? []), ...more])].sort();
  return { kubeVersion: given.kubeVersion ?? cluster.kubeVersion, apiVersions, sight: { served: apiVersions } };
}

const nameOf = ({ manifest }: ParsedManifest): string => `${manifest.kind} ${valueAt(manifest, ['metadata', 'name'])}`;

/** In words, such as `add ServiceMonitor web`. */
function changesBetween(assumed: readonly ParsedManifest[], actual: readonly ParsedManifest[]): string[] {
  const [before, after] = [assumed, actual].map(
    (objects) => new Map(objects.map((each) => [nameOf(each), each.manifest])),
  );
  const names = new Set([...actual, ...assumed].map(nameOf));
  return [...names].flatMap((name) => {
    if (!before?.has(name)) return `add ${name}`;
    if (!after?.has(name)) return `drop ${name}`;
    return differences(before.get(name), after.get(name)).length > 0 ? `change ${name}` : [];
  });
}

const MOST_SHOWN = 5;

/** A warning, if a chart that does not see the cluster would have other objects with its capabilities. */
export async function compareCapabilities(
  rendering: Rendering,
  cluster: ClusterView,
  given: Given,
): Promise<string | undefined> {
  const { chart, values } = rendering.job;
  const uses = usesOf(chart);
  if (!uses.capabilities) return undefined;
  // Only the groups that the chart names, so that an unrelated CRD does not cost another rendering.
  const capabilities = await cluster.capabilities([...uses.groups, ...groupsIn(JSON.stringify(values))]);
  const actual = rendering.with({
    ...withCapabilities(capabilities, given, apisOfCrds(rendering.frozen())),
    includeCrds: false,
  });

  const changes = cached(['capabilities', rendering.key, actual.key], () => {
    try {
      return changesBetween(rendering.templated(), actual.templated());
    } catch {
      return ['refuse to render'];
    }
  });
  if (changes.length === 0) return undefined;
  const more = changes.length > MOST_SHOWN ? `, and ${changes.length - MOST_SHOWN} more` : '';
  const list = changes.slice(0, MOST_SHOWN).join(', ') + more;
  return `With this cluster's capabilities, the chart would ${list}. To let it see them, give it cluster: true.`;
}
