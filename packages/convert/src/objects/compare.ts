import { type Composition, type Manifest, render } from '@trivet/core';
import { firstDifference, formatPath } from '@trivet/core/data';
import { foldStringData, isSecretKind } from '@trivet/core/kubernetes';
import type { PlainObject } from '@trivet/manifests';
import { describe, type Original } from '../read.js';

/** The instance's namespace in the trial. No object names it, so it shows where one was filled in. */
const NAMESPACE = 'wherever-it-is-deployed';

/** A Secret as the server stores it, and any other object as it is. */
function stored(object: PlainObject | Manifest): object {
  if (!isSecretKind(object)) return object;
  const { data = {}, ...rest } = foldStringData(object as Manifest);
  const values = Object.entries(data as object).map(([key, value]) => [key, String(value).replaceAll('\n', '')]);
  return { ...rest, data: Object.fromEntries(values) };
}

/** The first place at which the rendered objects are not the originals. Those are given by the ids of their resources. */
export function differenceOfObjects(
  composition: Composition,
  spec: object,
  originals: ReadonlyMap<string, Original>,
): string | undefined {
  const { resources } = render(composition, { name: 'converted', namespace: NAMESPACE, spec });
  const extra = Object.keys(resources).find((id) => !originals.has(id));
  if (extra) return `It would also make ${extra}.`;

  for (const [id, original] of originals) {
    const what = `The ${describe(original)} of ${original.file}:${original.line}`;
    const rendered = resources[id];
    if (!rendered) return `${what} would be missing.`;
    // A cluster-scoped object has no namespace, whatever its manifest says.
    const namespace = rendered.metadata.namespace && (original.object.metadata.namespace ?? NAMESPACE);
    const expected = { ...original.object, metadata: { ...original.object.metadata, namespace } };
    const path = firstDifference(stored(expected as PlainObject), stored(rendered));
    if (path) return `${what} would differ in ${formatPath(path)}.`;
  }
  return undefined;
}
