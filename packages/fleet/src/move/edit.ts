import { type Client, hasStatus, type KubeObject, type ObjectRef } from '@trivet/client';
import { MOVER } from './party.js';

/**
 * Patches an object's metadata as `decide` says of its present state, and decides anew if that has changed in between.
 * Gives the object afterwards, or nothing if it is not there.
 */
export async function editMetadata(
  client: Client,
  ref: ObjectRef,
  decide: (live: KubeObject) => object | undefined,
): Promise<KubeObject | undefined> {
  for (;;) {
    const live = await client.get(ref);
    const changes = live && decide(live);
    if (!changes) return live;
    try {
      const metadata = { ...changes, resourceVersion: live.metadata.resourceVersion };
      return await client.patch(ref, { metadata }, { fieldManager: MOVER });
    } catch (error) {
      if (!hasStatus(error, 404, 409)) throw error;
    }
  }
}
