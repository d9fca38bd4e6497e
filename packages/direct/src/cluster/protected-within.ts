import { type Client, hasStatus, type KubeObject, type ObjectRef } from '@trivet/client';
import { composedBy, isProtected } from '@trivet/core/kubernetes';

async function getIfAllowed(client: Client, ref: ObjectRef): Promise<KubeObject | undefined> {
  try {
    return (await client.resource(ref)) && (await client.get(ref));
  } catch (error) {
    if (hasStatus(error, 403)) return undefined;
    throw error;
  }
}

/** A protected object that would be deleted along with a composite, however deeply nested, as far as we may look. */
export async function protectedWithin(client: Client, composite: KubeObject): Promise<KubeObject | undefined> {
  for (const ref of composedBy(composite)) {
    const part = await getIfAllowed(client, ref);
    const goesWithIt = part?.metadata.ownerReferences?.some(({ uid }) => uid === composite.metadata.uid);
    if (!part || !goesWithIt) continue;
    const found = isProtected(part) ? part : await protectedWithin(client, part);
    if (found) return found;
  }
  return undefined;
}
