// What a cluster already has of a back end.
import { type Client, hasStatus, type ObjectRef } from '@trivet/client';
import { TrivetError } from '@trivet/core';
import type { Backend } from '@trivet/core/backend';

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
