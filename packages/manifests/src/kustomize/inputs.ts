// Which files a kustomization is built from. Kustomize reads files only inside a kustomization's own folder, so they are
// all in that folder, or in those of its bases.
import { existsSync, realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { filesIn, stampOfFiles } from '../stamp.js';
import { parseValues, readYamlFile } from '../yaml/read.js';

const FILE_NAMES = ['kustomization.yaml', 'kustomization.yml', 'Kustomization'];

/** The fields whose items may be other kustomizations. */
const LISTS_OF_BASES = ['resources', 'bases', 'components', 'generators', 'transformers', 'validators'];

export const kustomizationIn = (folder: string): string | undefined =>
  FILE_NAMES.map((name) => join(folder, name)).find((file) => existsSync(file));

function basesOf(folder: string): string[] {
  const file = kustomizationIn(folder);
  if (!file) return [];
  const fields = parseValues(readYamlFile(file), file);
  const items = LISTS_OF_BASES.flatMap((field) => fields[field] ?? []);
  const paths = items.map((item) => resolve(folder, String(item)));
  return paths.filter(kustomizationIn).map((path) => realpathSync(path));
}

/** Text that changes whenever a local file of the kustomization does. */
export function stampOf(folder: string): string {
  const folders = new Set([folder]);
  // A Set's iterator also visits what is added on the way.
  for (const each of folders) for (const base of basesOf(each)) folders.add(base);

  return stampOfFiles([...folders].flatMap((each) => filesIn(each).map((file) => join(each, file))));
}
