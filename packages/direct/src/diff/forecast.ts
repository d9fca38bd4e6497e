import { hasStatus, type KubeObject, refOf } from '@trivet/client';
import { fieldsOf, inheritable, without } from '../cluster/managed-fields.js';
import { switchesToRecreate, yieldsReplicas } from '../cluster/workload-traps.js';
import { create, labelled, update } from '../cluster/write.js';
import { refuseReplace } from '../decide/refusals.js';
import type { Update } from '../decide/write.js';
import { failure, type Refusal } from '../errors.js';
import { describe } from '../identity.js';
import { dig } from '../json.js';
import type { ConflictOptions } from '../options.js';
import type { Session } from '../session.js';
import type { Desired, RecordedMember } from '../state/format.js';
import { withValue } from './present.js';

/** What applying one object would do. */
export interface Forecast {
  readonly action: 'create' | 'update' | 'replace' | 'adopt';
  /** What the server would make of an existing object. */
  readonly after?: KubeObject;
  /** The error with which a deploy under the same options would stop. */
  readonly refusal?: Refusal | undefined;
}

export async function forecastCreate({ client, setId }: Session, manifest: KubeObject): Promise<Forecast> {
  if (await client.resource(manifest)) await create(client, labelled(manifest, setId), true).catch(unlessPremature);
  return { action: 'create' };
}

/** Asks the server by dry run what would come of an update. */
export async function forecastUpdate(
  session: Session,
  desired: Desired,
  write: Update,
  members: readonly RecordedMember[],
  options: ConflictOptions,
): Promise<Forecast> {
  const { client } = session;
  const { id, manifest } = desired;
  const { action, live, inherit } = write;
  let { refusal } = write;
  let body = labelled(manifest, session.setId);
  if (!(await client.resource(body))) return { action, refusal };

  const switching = switchesToRecreate(body, live);
  if (switching) body = withValue(body, ['spec', 'strategy'], undefined);
  if (await yieldsReplicas(client, body, live, members))
    body = withValue(body, ['spec', 'replicas'], dig(live, 'spec', 'replicas'));

  let result = await update(client, id, body, live, { force: inherit || options.force, dryRun: true });
  if (result.outcome === 'conflict') {
    refusal = result.refusal;
    result = await update(client, id, body, live, { force: true, dryRun: true });
  }
  if (result.outcome === 'immutable') {
    return { action: 'replace', refusal: refusal ?? refuseReplace(desired, result.fields, options) };
  }
  if (result.outcome === 'emptied') return { action, refusal };
  if (result.outcome !== 'applied') {
    throw failure('conflict', `${describe(refOf(live))} was replaced while it was compared.`, 'Run it again.', { id });
  }
  let after = inherit ? await afterInheriting(session, result.object) : result.object;
  if (switching) after = withValue(after, ['spec', 'strategy'], dig(manifest, 'spec', 'strategy'));
  return { action, after, refusal };
}

/** The deploy may itself create what the server misses: a namespace, or a pod's service account or priority class. */
function unlessPremature(error: unknown): void {
  if (!(hasStatus(error, 404) || (hasStatus(error, 403) && /(not|was) found/.test(error.message)))) throw error;
}

/** Adoption drops the fields that only the earlier tool set. A dry run of the rest brings back the server's defaults. */
async function afterInheriting({ client }: Session, object: KubeObject): Promise<KubeObject> {
  const theirs = inheritable(object);
  const others = (object.metadata.managedFields ?? []).filter((entry) => !theirs.includes(entry));
  const rest = without(object, fieldsOf(theirs), fieldsOf(others)) as KubeObject;
  return client
    .update(rest, { dryRun: true })
    .catch((error) => (hasStatus(error, 403, 409, 422) ? rest : Promise.reject(error)));
}
