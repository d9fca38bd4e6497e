import { type KubeObject, type ObjectRef, refOf } from '@trivet/client';
import { groupOf } from '@trivet/core/kubernetes';
import { groupBy } from '../group-by.js';
import { keyOf, PART_OF } from '../identity.js';
import type { Session } from '../session.js';

/** Up to this many objects of a kind are fetched one by one, in parallel. */
const FEW = 8;

/** The live objects among `refs`, whoever owns them, by identity. Many of one kind cost one or two lists. */
export async function survey(session: Session, refs: Iterable<ObjectRef>): Promise<Map<string, KubeObject>> {
  const { client, limit } = session;
  const found = new Map<string, KubeObject>();
  const note = (object: KubeObject | undefined): void => {
    if (!object) return;
    found.set(keyOf(refOf(object)), object);
    session.concealSecret(object);
  };

  const look = async (group: ObjectRef[]): Promise<void> => {
    const { apiVersion: declared, kind, namespace } = group[0] as ObjectRef;
    // The version in an old record may no longer be served, while the objects are still there.
    const served =
      (await client.resource({ apiVersion: declared, kind })) ??
      (await client.resources(groupOf(declared))).find((resource) => resource.kind === kind);
    if (!served) return;
    const collection = { apiVersion: served.apiVersion, kind, namespace };
    const missing = new Set(group.map(({ name }) => name));
    if (missing.size > FEW) {
      const ours = await limit(() => client.list({ ...collection, labelSelector: `${PART_OF}=${session.setId}` }));
      for (const object of ours.items) if (missing.delete(object.metadata.name)) note(object);
    }
    let names = [...missing];
    if (missing.size > FEW) {
      const all = await limit(() => client.list(collection, { metadataOnly: true }));
      names = all.items.map(({ metadata }) => metadata.name).filter((name) => missing.has(name));
    }
    await Promise.all(names.map((name) => limit(() => client.get({ ...collection, name })).then(note)));
  };

  await Promise.all([...groupBy(refs, (ref) => `${ref.apiVersion} ${ref.kind} ${ref.namespace}`).values()].map(look));
  return found;
}
