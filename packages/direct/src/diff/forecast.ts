import { hasStatus, type KubeObject, refOf } from '@trivet/client';
import type { TrivetError } from '@trivet/core';
import { inheritable, union, without } from '../cluster/managed-fields.js';
import { foreign, refuseReplace } from '../cluster/refusals.js';
import { switchesToRecreate, yieldsReplicas } from '../cluster/workload-traps.js';
import { create, labelled, update } from '../cluster/write.js';
import { failure } from '../errors.js';
import { describe } from '../identity.js';
import { dig } from '../json.js';
import type { ConflictOptions } from '../options.js';
import type { Session } from '../session.js';
import type { Member } from '../state/format.js';
import type { Resolved } from '../state/revisions.js';
import { withValue } from './present.js';

/** What applying one object would do. */
export interface Forecast {
  readonly action: 'create' | 'update' | 'replace' | 'adopt' | 'skip';
  /** What the server would make of an existing object. */
  readonly after?: KubeObject;
  /** The error with which a deploy under the same options would stop. */
  readonly refusal?: TrivetError | undefined;
}

/** Asks the server by dry run, following the same decisions as the applier. */
export async function forecast(
  session: Session,
  resolved: Resolved,
  live: KubeObject | undefined,
  known: Member | undefined,
  members: readonly Member[],
  options: ConflictOptions,
): Promise<Forecast> {
  const { client } = session;
  const { id, manifest } = resolved;
  let body = labelled(manifest, session.setId);
  if (!live || live.metadata.deletionTimestamp) {
    if (!live && (await client.resource(body))) await create(client, body, true).catch(unlessPremature);
    return { action: 'create' };
  }

  const adopting = !session.owns(live, known);
  if (adopting && options.foreign === 'skip') return { action: 'skip' };
  let refusal = adopting && options.foreign !== 'adopt' ? foreign([{ id, live }]) : undefined;
  if (!(await client.resource(body))) return { action: 'update', refusal };

  const switching = switchesToRecreate(body, live);
  if (switching) body = withValue(body, ['spec', 'strategy'], undefined);
  if (await yieldsReplicas(client, body, live, members))
    body = withValue(body, ['spec', 'replicas'], dig(live, 'spec', 'replicas'));

  let result = await update(client, id, body, live, { force: adopting || options.force, dryRun: true });
  if (result.outcome === 'conflict') {
    refusal = result.error;
    result = await update(client, id, body, live, { force: true, dryRun: true });
  }
  if (result.outcome === 'immutable') {
    return { action: 'replace', refusal: refusal ?? refuseReplace(resolved, result.fields, options) };
  }
  if (result.outcome === 'emptied') return { action: adopting ? 'adopt' : 'update', refusal };
  if (result.outcome !== 'applied') {
    throw failure('conflict', `${describe(refOf(live))} was replaced while it was compared.`, 'Run it again.', { id });
  }
  let after = adopting ? await afterInheriting(session, result.object) : result.object;
  if (switching) after = withValue(after, ['spec', 'strategy'], dig(manifest, 'spec', 'strategy'));
  return { action: adopting ? 'adopt' : 'update', after, refusal };
}

/** The deploy may itself create what the server misses: a namespace, or a pod's service account or priority class. */
function unlessPremature(error: unknown): void {
  if (!(hasStatus(error, 404) || (hasStatus(error, 403) && /(not|was) found/.test(error.message)))) throw error;
}

/** Adoption drops the fields that only the earlier tool set. A dry run of the rest brings back the server's defaults. */
async function afterInheriting({ client }: Session, object: KubeObject): Promise<KubeObject> {
  const theirs = inheritable(object);
  const others = (object.metadata.managedFields ?? []).filter((entry) => !theirs.includes(entry));
  const [dropped, kept] = [theirs, others].map((entries) => union(entries.map(({ fieldsV1 }) => fieldsV1)));
  const rest = without(object, dropped, kept) as KubeObject;
  return client
    .update(rest, { dryRun: true })
    .catch((error) => (hasStatus(error, 403, 409, 422) ? rest : Promise.reject(error)));
}
