// Fits an installation to the definitions that a cluster already has.
import { type Client, hasStatus, type KubeObject, type TypeRef } from '@trivet/client';
import type { Composition, Manifest } from '@trivet/core';
import type { Backend, Find, Installation } from '@trivet/core/backend';
import type { ConflictOptions } from '@trivet/direct';
import { withGrants } from './inspect.js';
import { findKind } from './live.js';

/** A kind in the version that is asked for, else in the one that the cluster prefers. Nothing if it is not served. */
export async function servedType(client: Client, { apiVersion, kind }: TypeRef): Promise<TypeRef | undefined> {
  if (await client.resource({ apiVersion, kind })) return { apiVersion, kind };
  const other = await findKind(client, { apiVersion, kind });
  return other && { apiVersion: other.apiVersion, kind };
}

/** The objects of a kind in all namespaces, or the one with `name`. */
export async function findAll(client: Client, wanted: Parameters<Find>[0]): Promise<Manifest[]> {
  const type = await servedType(client, wanted);
  if (!type) return [];
  const { name } = wanted;
  const found: readonly (KubeObject | undefined)[] = name
    ? [await client.get({ ...type, name })]
    : (await client.list(type)).items;
  return found.filter((object) => object !== undefined) as Manifest[];
}

/** What the user may not read is taken not to be there. They could not take it over either. */
export const finderOf =
  (client: Client): Find =>
  (wanted) =>
    findAll(client, wanted).catch((error: unknown) => (hasStatus(error, 403) ? [] : Promise.reject(error)));

/** `installation` as this cluster needs it: under the names that its kind has there, and with its grants. */
export async function fitted(
  client: Client,
  installation: Installation,
  { foreign }: Pick<ConflictOptions, 'foreign'>,
): Promise<Installation> {
  const changes = await installation.fit?.(finderOf(client), { adopt: foreign === 'adopt' });
  return withGrants(client, { ...installation, ...changes });
}

/** What would be installed for one kind without options, in the place of whatever defines it now. */
export async function usualInstallation(
  client: Client,
  backend: Backend,
  composition: Composition,
): Promise<Installation | undefined> {
  const [installation] = backend.definitions([composition]);
  return installation && fitted(client, installation, { foreign: 'adopt' });
}
