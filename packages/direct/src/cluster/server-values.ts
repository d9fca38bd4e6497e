// We can own a field whose value the server chose: a claim's class, or a Job's selector, where a manifest had null, was
// empty, or spelt out the default. To drop such a field asks for no change, but the server takes it for one.
import { isDeepStrictEqual } from 'node:util';
import type { Client, KubeObject } from '@trivet/client';
import { valueAt } from '@trivet/core/data';
import { isEmpty, type Remnant } from '../fields/merge.js';
import { holdsData } from '../kinds.js';
import { filledIn } from './as-new.js';

export interface Evidence {
  /** As it was written, nulls and all. */
  readonly manifest: KubeObject;
  /** As it is sent. */
  readonly body: KubeObject;
  /** The manifest that was last applied, if that is known. */
  readonly former: KubeObject | undefined;
  readonly isAdopted: boolean;
}

/**
 * Those of the `removed` fields whose values were never the manifest's. `isNamed` tells which the server objects to.
 */
export async function serverValuesAmong(
  client: Client,
  removed: readonly Remnant[],
  isNamed: (remnant: Remnant) => boolean,
  { manifest, body, former, isAdopted }: Evidence,
): Promise<Remnant[]> {
  const asNew = removed.some(isNamed) ? await filledIn(client, body) : undefined;
  return removed.filter((remnant) => {
    const { path, value } = remnant;
    if (isEmpty(valueAt(former, path)) && !isEmpty(value)) return true;
    if (!isNamed(remnant)) return false;
    if (isDeepStrictEqual(valueAt(asNew, path), value)) return true;
    // A claim also keeps what the manifest leaves open, such as an adopted one's volume. The other way loses its data.
    return holdsData(body) && (isAdopted || valueAt(manifest, path) === null);
  });
}
