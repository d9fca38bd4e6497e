import { fileURLToPath } from 'node:url';
import { loadComposition } from '@trivet/compiler';
import type { Composition, Manifest } from '@trivet/core';

/** Through the compiler, as `trivet crossplane serve` and `package` load it. */
export const loadTree = (): Promise<Composition> =>
  loadComposition(fileURLToPath(new URL('../../src/crossplane/tree.ts', import.meta.url)));

export const compositeOf = (name: string, size: number, region = 'eu'): Manifest => ({
  apiVersion: 'example.com/v1',
  kind: 'Tree',
  metadata: { name, namespace: 'default' },
  spec: { size, region },
});

/** The objects of a tree once they are all ready, by key. */
export function readyNodes(name: string, size: number): [string, Manifest][] {
  return Array.from({ length: size }, (_, index) => [
    `n${index}`,
    {
      apiVersion: 'example.com/v1',
      kind: 'Node',
      metadata: { name: `${name}-n${index}`, namespace: 'default' },
      status: { id: `${name}-${index}`, host: `host-${index}`, conditions: [{ type: 'Ready', status: 'True' }] },
    },
  ]);
}
