import type { Manifest } from '@trivet/core';
import { flag } from './flag.js';

export const observedFlag = {
  observed: flag.list('FILE', 'Live objects to read values from, as "kubectl get -o yaml" prints them'),
};

/** The objects in YAML or JSON files. */
export async function readObjects(files: readonly string[]): Promise<Manifest[]> {
  const { parseManifests, readYamlFile } = await import('@trivet/manifests/yaml');
  return files.flatMap((file) => parseManifests(readYamlFile(file), file).map(({ manifest }) => manifest as Manifest));
}
