import { type LoadOptions, loadComposition } from '@trivet/compiler';
import { type Composition, TrivetError } from '@trivet/core';
import { groupKind } from '@trivet/core/kubernetes';
import { exportedComposition } from '@trivet/core/tracing';

/** The compositions that `files` default-export: at least one, and each of a kind of its own. */
export async function loadCompositions(
  files: readonly string[],
  { fallback }: LoadOptions,
): Promise<[Composition, ...Composition[]]> {
  const byKind = new Map<string, Composition>();
  for (const file of files) {
    const composition = exportedComposition(await loadComposition(file, { fallback }), file);
    const kind = groupKind(composition.definition);
    if (byKind.has(kind)) {
      const fix = 'Give each composition of a function a kind of its own.';
      throw new TrivetError('name-collision', `Two compositions define ${kind}.`, { fix, source: undefined });
    }
    byKind.set(kind, composition);
  }
  const [first, ...others] = byKind.values();
  if (first) return [first, ...others];
  const fix = 'Name the files that default-export its compositions.';
  throw new TrivetError('invalid-option', 'A function needs at least one file.', { fix, source: undefined });
}
