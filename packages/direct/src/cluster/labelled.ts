import { type ApiResource, ClientError, hasStatus, type KubeObject, type ObjectRef } from '@trivet/client';
import { ourFields } from '../decide/ownership.js';
import { PART_OF } from '../identity.js';
import type { Session } from '../session.js';

/** A kind that the user may not list, or whose server is down, hides its objects but not those of the others. */
function noneIfRefused(error: unknown): never[] {
  if (error instanceof ClientError && ['api', 'unknown-kind'].includes(error.code)) return [];
  throw error;
}

/** Every kind, or if one of the cluster's API groups does not answer, the core group and the kinds of `known`. */
async function kindsToSearch({ client }: Session, known: readonly ObjectRef[]): Promise<ApiResource[]> {
  const all = await client.resources().catch(noneIfRefused);
  if (all.length > 0) return all;
  const ofKnown = await Promise.all(known.map((ref) => client.resource(ref).catch(noneIfRefused)));
  return [...new Set([...(await client.resources('')), ...ofKnown.flatMap((kind) => kind ?? [])])];
}

/**
 * The metadata of every object that the instance has applied, of any kind. It looks in all namespaces, or failing the
 * right to, in the instance's and in those of `known`.
 */
export async function findLabelled(session: Session, known: readonly ObjectRef[]): Promise<KubeObject[]> {
  const client = session.client.with({ onWarning: undefined });
  const labelSelector = `${PART_OF}=${session.setId}`;
  const namespaces = new Set([session.instance.namespace, ...known.flatMap(({ namespace }) => namespace ?? [])]);

  const list = async ({ apiVersion, kind }: ApiResource, namespace?: string): Promise<KubeObject[]> => {
    const selector = { apiVersion, kind, namespace, labelSelector };
    return (await session.limit(() => client.list(selector, { metadataOnly: true }))).items;
  };
  const search = async (kind: ApiResource): Promise<KubeObject[]> => {
    try {
      return await list(kind);
    } catch (error) {
      if (!kind.namespaced || !hasStatus(error, 403)) return noneIfRefused(error);
      return (await Promise.all([...namespaces].map((namespace) => list(kind, namespace).catch(noneIfRefused)))).flat();
    }
  };

  const kinds = (await kindsToSearch(session, known)).filter(({ verbs }) => verbs.includes('list'));
  const found = (await Promise.all(kinds.map(search))).flat();
  // Controllers copy labels, as from a Service to its Endpoints.
  return found.filter((object) => ourFields(object) !== undefined);
}
