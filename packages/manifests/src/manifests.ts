import { existsSync, statSync } from 'node:fs';
import { scope, TrivetError } from '@trivet/core';
import { globSync, isDynamicPattern } from 'tinyglobby';
import { declareEntries, entriesOf, type ManifestSet, type SetOptions } from './declare.js';
import { obtain } from './embed.js';
import { requireKnown } from './known.js';
import { callerFolder, pathOf } from './paths.js';
import { type ParsedManifest, parseManifests, readYamlFile } from './yaml/read.js';

const EXTENSIONS = /\.(ya?ml|json)$/;

/**
 * The files that a path stands for: itself, the YAML and JSON files directly in a folder, or those that a glob matches.
 * Refuses a path that stands for none.
 *
 * @example
 * ```ts
 * import { findManifestFiles } from '@trivet/manifests';
 *
 * export const files = findManifestFiles('./k8s/**');
 * ```
 */
export function findManifestFiles(source: string, folder: string = process.cwd()): string[] {
  if (/^(?!file:)[a-z]+:\/\//.test(source)) {
    const fix = 'Save the file beside the composition, so that each deploy reads the same objects.';
    throw new TrivetError('no-manifests', 'Manifests cannot come from a URL.', { fix });
  }
  const path = pathOf(source, folder);
  const exists = existsSync(path);
  if (exists && !statSync(path).isDirectory()) return [path];
  const isGlob = !exists && isDynamicPattern(source);
  const search = { cwd: isGlob ? folder : path, absolute: true, expandDirectories: false };
  const files = exists || isGlob ? globSync(isGlob ? source : '*', search) : [];
  const found = files.filter((file) => EXTENSIONS.test(file)).sort();
  if (found.length > 0) return found;
  const problem = exists || isGlob ? `${path} has no .yaml, .yml or .json file.` : `${path} does not exist.`;
  const fix = exists ? 'To search the folders below it too, end the path with /**.' : 'Check the path.';
  throw new TrivetError('no-manifests', problem, { fix });
}

function readAll(sources: readonly string[], folder: string, id: string): ParsedManifest[] {
  const files = [...new Set(sources.flatMap((each) => findManifestFiles(each, folder)))];
  const parsed = files.flatMap((file) => parseManifests(readYamlFile(file), file));
  if (parsed.length > 0) return parsed;
  // Deploying a file that a failed export left empty would prune all that it held.
  const fix = 'Check the files, or remove this call.';
  throw new TrivetError('no-manifests', `There is no object in ${files.join(', ') || 'an empty list'}.`, { fix, id });
}

/**
 * Declares the objects in existing YAML or JSON as resources, under the ids `<id>/<kind>-<name>`. They keep their names.
 *
 * @param source Files, folders or globs. A relative path starts at the file that makes this call.
 * @example
 * const shop = manifests('shop', './k8s');
 * edit(pick(shop, deployment, 'frontend'), (draft) => { draft.metadata.labels.team = 'web'; });
 */
export function manifests(
  id: string,
  source: string | URL | readonly (string | URL)[],
  options: SetOptions = {},
): ManifestSet {
  const sources = [source].flat().map((each) => (each instanceof URL ? each.href : each));
  requireKnown({ source: sources }, id, () => 'Name the files in the code, and choose between them with if or when.');
  const folder = callerFolder();
  const parsed = obtain({ id, source: sources }, () => readAll(sources, folder, id));
  const entries = entriesOf(parsed, options);
  return scope(id, () => declareEntries(entries, options));
}
