// Asks the server by dry run what it would say of an object if that were new.
import { type ApiError, type Client, hasStatus, type KubeObject } from '@trivet/client';
import { isKind } from '@trivet/core/kubernetes';
import { withValue } from '../fields/paths.js';
import { dig, listAt } from '../json.js';
import { essence } from './write.js';

/** Gives the refusal of a request in place of throwing it. Any other failure is still thrown. */
export function orRefusal(request: Promise<KubeObject>): Promise<KubeObject | ApiError> {
  return request.catch((error) => (hasStatus(error, 400, 403, 404, 409, 422) ? error : Promise.reject(error)));
}

/** The ports and addresses that a Service holds now would be free for its successor, so they are not asked for. */
function withoutOwnAllocations(object: KubeObject, live: KubeObject): KubeObject {
  if (!isKind(object, 'Service')) return object;
  const heldPorts = listAt(live, 'spec', 'ports').map((port) => dig(port, 'nodePort'));
  let rest = object;
  for (const [index, port] of listAt(object, 'spec', 'ports').entries()) {
    if (heldPorts.includes(dig(port, 'nodePort')))
      rest = withValue(rest, ['spec', 'ports', index, 'nodePort'], undefined);
  }
  const isHeld = (field: string): boolean => {
    const value = dig(object, 'spec', field);
    return String(value) === String(dig(live, 'spec', field)) && String(value) !== 'None';
  };
  const held = ['clusterIP', 'clusterIPs', 'healthCheckNodePort'].filter(isHeld);
  return held.reduce((inner, field) => withValue(inner, ['spec', field], undefined), rest);
}

/** Why `object` could not be created once `live` had gone, or nothing if it could. */
export async function refusalAsNew(
  client: Client,
  object: KubeObject,
  live: KubeObject,
): Promise<ApiError | undefined> {
  const answer = await orRefusal(client.create(withoutOwnAllocations(essence(object), live), { dryRun: true }));
  // "Already exists" comes after validation and admission.
  return hasStatus(answer, 400, 403, 404, 422) ? answer : undefined;
}

/** The object with all that the server fills in on creation, if the server will say. */
export async function filledIn(client: Client, body: KubeObject): Promise<KubeObject | undefined> {
  const twin = withValue(body, ['metadata', 'name'], `${body.metadata.name.slice(0, 40)}x-dry-run`);
  const answer = await orRefusal(client.create(twin, { dryRun: true }));
  return answer instanceof Error ? undefined : answer;
}
