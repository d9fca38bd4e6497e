// The `kustomization.yaml` of each folder. It follows from the paths alone, so that after a selection it can also list
// what was rendered earlier.
import { posix } from 'node:path';
import { toYaml } from '@trivet/manifests/yaml';
import { ARGO_CD_FOLDER, FLUX_FOLDER } from './model.js';

const LISTING = 'kustomization.yaml';

export const isListing = (path: string): boolean => posix.basename(path) === LISTING;

/** By folder, the names of what is in it. The top is `.`. */
function entriesByFolder(paths: Iterable<string>): Map<string, Set<string>> {
  const folders = new Map([['.', new Set<string>()]]);
  for (const path of paths) {
    for (let entry = path; entry !== '.'; entry = posix.dirname(entry)) {
      const folder = posix.dirname(entry);
      folders.set(folder, (folders.get(folder) ?? new Set<string>()).add(posix.basename(entry)));
    }
  }
  return folders;
}

function listingOf(folder: string, entries: readonly string[]): object {
  if (folder === ARGO_CD_FOLDER) {
    const patches = entries.map((path) => ({ path, target: { kind: 'ConfigMap', name: 'argocd-cm' } }));
    return { apiVersion: 'kustomize.config.k8s.io/v1alpha1', kind: 'Component', patches };
  }
  // Flux is pointed at its Kustomizations, and those at the objects.
  const resources = entries.includes(FLUX_FOLDER) ? [FLUX_FOLDER] : entries;
  return { apiVersion: 'kustomize.config.k8s.io/v1beta1', kind: 'Kustomization', resources };
}

/** YAML by path. Several clusters have no list above them, as no tool should apply them together. */
export function listingsFor(paths: Iterable<string>, hasClusterFolders: boolean): Map<string, string> {
  const listings = new Map<string, string>();
  for (const [folder, all] of entriesByFolder(paths)) {
    const entries = [...all].filter((entry) => entry !== ARGO_CD_FOLDER).sort();
    if (folder === '.' && hasClusterFolders && entries.length > 1) continue;
    listings.set(posix.join(folder, LISTING), toYaml(listingOf(folder, entries)));
  }
  return listings;
}
