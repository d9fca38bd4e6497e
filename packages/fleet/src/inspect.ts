// What a cluster already has of a back end.
import { type Client, hasStatus, type ObjectRef } from '@trivet/client';
import { TrivetError } from '@trivet/core';
import type { Backend, EmittedObject, Installation } from '@trivet/core/backend';
import { valueAt } from '@trivet/core/data';

export async function requireController(client: Client, { controller }: Backend): Promise<void> {
  if (!controller || (await client.resource(controller.type))) return;
  const { title, type } = controller;
  const problem = `${client.server} has no ${title}: it does not serve ${type.kind} in ${type.apiVersion}.`;
  const fix = `Install ${title}, or choose another \`context\`.`;
  throw new TrivetError('no-controller', problem, { fix, options: ['context'], source: undefined });
}

/** What the user may not read is taken to be there: they could not install it either. */
export async function exists(client: Client, { apiVersion, kind, name }: ObjectRef): Promise<boolean> {
  try {
    return (await client.get({ apiVersion, kind, name })) !== undefined;
  } catch (error) {
    if (hasStatus(error, 403)) return true;
    throw error;
  }
}

type Selector = { readonly matchLabels?: Readonly<Record<string, string>> };

/** The selectors of all ClusterRoles that are aggregates. A user who may not list them could not add to one either. */
async function aggregateSelectors(client: Client): Promise<Selector[]> {
  try {
    const { items } = await client.list({ apiVersion: 'rbac.authorization.k8s.io/v1', kind: 'ClusterRole' });
    return items.flatMap((role) => (valueAt(role, ['aggregationRule', 'clusterRoleSelectors']) ?? []) as Selector[]);
  } catch (error) {
    if (hasStatus(error, 403)) return [];
    throw error;
  }
}

/** `installation`, with those of its grants that this cluster's controller would take up. They go first. */
export async function withGrants(client: Client, installation: Installation): Promise<Installation> {
  const { grants = [], objects } = installation;
  const selectors = grants.length > 0 ? await aggregateSelectors(client) : [];
  const isSelected = ({ manifest }: EmittedObject): boolean =>
    selectors.some(({ matchLabels = {} }) => {
      const wanted = Object.entries(matchLabels);
      return wanted.length > 0 && wanted.every(([key, value]) => manifest.metadata.labels?.[key] === value);
    });
  const selected = grants.filter(isSelected);
  const after = selected.map(({ id }) => id);
  return {
    ...installation,
    objects: [...selected, ...objects.map((each) => ({ ...each, after: [...after, ...(each.after ?? [])] }))],
  };
}
