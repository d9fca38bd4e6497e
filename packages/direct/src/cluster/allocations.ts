// A node port or a cluster address belongs to one Service, and the server does not say to which.
import { type Client, hasStatus, type KubeObject, refOf } from '@trivet/client';
import { valueAt } from '@trivet/core/data';
import type { Refusal } from '../errors.js';
import { flatPath } from '../fields/paths.js';
import { describe, PART_OF } from '../identity.js';
import { dig, listAt } from '../json.js';

export interface Taken {
  /** Such as `node port 30080`. */
  readonly what: string;
  /** Absent if we may not see it. */
  readonly holder: KubeObject | undefined;
}

function allocationsOf(service: KubeObject): unknown[] {
  const nodePorts = listAt(service, 'spec', 'ports').map((port) => dig(port, 'nodePort'));
  return [...nodePorts, dig(service, 'spec', 'healthCheckNodePort'), ...listAt(service, 'spec', 'clusterIPs')];
}

/** All Services, or those of one namespace for somebody who may see no more. */
async function visibleServices(client: Client, home: string | undefined): Promise<KubeObject[]> {
  for (const namespace of [undefined, home]) {
    try {
      return (await client.list({ apiVersion: 'v1', kind: 'Service', namespace })).items;
    } catch (error) {
      if (!hasStatus(error, 403)) throw error;
    }
  }
  return [];
}

/** What another Service holds, if that is why the server refused this one. */
export async function whatIsTaken(client: Client, service: KubeObject, error: unknown): Promise<Taken | undefined> {
  if (!hasStatus(error, 422)) return undefined;
  const cause = error.causes.find(({ message }) => message?.includes('already allocated'));
  if (!cause?.field) return undefined;
  const isAddress = cause.field.includes('clusterIP');
  const address = dig(service, 'spec', 'clusterIP') || listAt(service, 'spec', 'clusterIPs')[0];
  const value = isAddress ? address : valueAt(service, flatPath(cause.field).split('.'));
  const services = await visibleServices(client, service.metadata.namespace);
  const holder = services.find((other) => allocationsOf(other).includes(value));
  return { what: `${isAddress ? 'address' : 'node port'} ${value}`, holder };
}

export function refuseTaken(id: string, service: KubeObject, { what, holder }: Taken, setId: string): Refusal {
  const wants = `${describe(refOf(service))} asks for the ${what}`;
  if (holder?.metadata.labels?.[PART_OF] !== setId) {
    const problem = `${wants}, which is already allocated to ${holder ? describe(refOf(holder)) : 'a Service elsewhere'}.`;
    return { code: 'allocated', id, problem, fix: 'Choose another, or leave it out for the server to choose.' };
  }
  const { name, namespace } = holder.metadata;
  return {
    code: 'allocated',
    id,
    problem: `${wants}, which is already allocated to this instance's old ${describe(refOf(holder))}. That keeps it until the deploy has succeeded.`,
    fix: `If it was renamed, keep the old name with metadata.name: '${name}'. Or deploy once without the ${what}, and then with it. Or, at the cost of a short outage, run \`kubectl delete service ${name} -n ${namespace}\` and deploy again.`,
  };
}
