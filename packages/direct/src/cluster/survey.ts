import { type Client, hasStatus, type KubeObject, type ObjectRef, refOf } from '@trivet/client';
import { groupOf } from '@trivet/core/kubernetes';
import { groupBy } from '../group-by.js';
import { keyOf, PART_OF } from '../identity.js';
import { dig, listAt } from '../json.js';
import type { Session } from '../session.js';

/** Up to this many objects of a kind are fetched one by one, in parallel. */
const FEW = 8;

/** Objects of one kind and namespace. */
type Group = readonly ObjectRef[];

const isUnconverted = (error: unknown): boolean =>
  hasStatus(error, 500) && /conversion webhook for .* failed/.test(error.message);

/** Many objects cost one or two lists. */
async function read(
  { context, limit, setId }: Session,
  client: Client,
  group: Group,
  apiVersion: string,
): Promise<KubeObject[]> {
  const { kind, namespace } = group[0] as ObjectRef;
  const collection = { apiVersion, kind, namespace };
  // A reader makes its own lists, for all instances at once.
  const few = context.reader ? Number.POSITIVE_INFINITY : FEW;
  const missing = new Set(group.map(({ name }) => name));
  let ours: KubeObject[] = [];
  if (missing.size > few) {
    const { items } = await limit(() => client.list({ ...collection, labelSelector: `${PART_OF}=${setId}` }));
    ours = items.filter(({ metadata }) => missing.delete(metadata.name));
  }
  let names = [...missing];
  if (missing.size > few) {
    const all = await limit(() => client.list(collection, { metadataOnly: true }));
    names = all.items.map(({ metadata }) => metadata.name).filter((name) => missing.has(name));
  }
  const others = await Promise.all(names.map((name) => limit(() => client.get({ ...collection, name }))));
  return [...ours, ...others.filter((object) => object !== undefined)];
}

/** The version in which objects are stored needs no webhook. If one is down, this deploy may be what repairs it. */
async function readUnconverted(session: Session, client: Client, group: Group): Promise<KubeObject[] | undefined> {
  const { apiVersion: declared, kind } = group[0] as ObjectRef;
  const versions = listAt(await client.request({ path: `/apis/${groupOf(declared)}` }), 'versions');
  for (const apiVersion of versions.map((version) => String(dig(version, 'groupVersion')))) {
    try {
      if (await client.resource({ apiVersion, kind })) return await read(session, client, group, apiVersion);
    } catch (error) {
      if (!isUnconverted(error)) throw error;
    }
  }
  return undefined;
}

async function look(session: Session, impatient: Client, group: Group): Promise<KubeObject[]> {
  const { client } = session;
  const { apiVersion, kind } = group[0] as ObjectRef;
  // The version in an old record may no longer be served, while the objects are still there.
  const served =
    (await client.resource({ apiVersion, kind })) ??
    (await client.resources(groupOf(apiVersion))).find((resource) => resource.kind === kind);
  if (!served) return [];
  try {
    return await read(session, impatient, group, served.apiVersion);
  } catch (error) {
    if (!isUnconverted(error)) throw error;
    return (await readUnconverted(session, impatient, group)) ?? read(session, client, group, served.apiVersion);
  }
}

/**
 * The live objects among `refs`, whoever owns them, by identity. One may come in another version than was asked for.
 */
export async function survey(session: Session, refs: Iterable<ObjectRef>): Promise<Map<string, KubeObject>> {
  const impatient = session.client.with({ isFinal: isUnconverted });
  const groups = groupBy(refs, (ref) => `${ref.apiVersion} ${ref.kind} ${ref.namespace}`);
  const objects = (await Promise.all([...groups.values()].map((group) => look(session, impatient, group)))).flat();
  for (const object of objects) session.concealSecret(object);
  return new Map(objects.map((object) => [keyOf(refOf(object)), object]));
}
