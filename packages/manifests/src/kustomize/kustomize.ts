import { existsSync } from 'node:fs';
import { scope, TrivetError } from '@trivet/core';
import { declareEntries, entriesOf, type ManifestSet, type SetOptions } from '../declare.js';
import { obtain } from '../embed.js';
import { requireKnown } from '../known.js';
import { callerFolder, pathOf } from '../paths.js';
import { type ParsedManifest, parseManifests } from '../yaml/read.js';
import { build } from './build.js';
import { kustomizationIn } from './inputs.js';

function readKustomization(folder: string, id: string): ParsedManifest[] {
  const file = kustomizationIn(folder);
  if (!file) {
    const problem = existsSync(folder)
      ? `${folder} is no folder with a kustomization.yaml.`
      : `${folder} does not exist.`;
    const fix =
      'Name a local folder that has one. A remote base goes under its resources, and plain YAML in manifests.';
    throw new TrivetError('no-manifests', problem, { fix, id });
  }
  const parsed = parseManifests(build(folder, id), `${file} (built)`);
  if (parsed.length > 0) return parsed;
  // Deploying it would prune all that it once held.
  throw new TrivetError('no-manifests', `${file} builds no object.`, { fix: 'Check it, or remove this call.', id });
}

/**
 * Builds a kustomization with the program `kustomize` (`TRIVET_KUSTOMIZE`, or else from `PATH`) or `kubectl`, and declares
 * its objects as `manifests` does. A Crossplane function's image holds the result, and needs neither program.
 *
 * @param folder A relative path starts at the file that makes this call.
 * @example
 * ```ts
 * import { kustomize } from '@trivet/manifests';
 *
 * export const shop = (env: 'dev' | 'prod') => kustomize('shop', `./overlays/${env}`);
 * ```
 */
export function kustomize(id: string, folder: string | URL, options: SetOptions = {}): ManifestSet {
  const source = folder instanceof URL ? folder.href : folder;
  requireKnown({ folder: source }, id, () => 'Name the folders in the code, and choose between them with if or when.');
  const from = callerFolder();
  const parsed = obtain({ id, source }, () => readKustomization(pathOf(source, from), id));
  const entries = entriesOf(parsed, options);
  return scope(id, () => declareEntries(entries, options));
}
