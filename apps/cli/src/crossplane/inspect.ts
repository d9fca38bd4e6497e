import { hasStatus, type TypeRef } from '@trivet/client';
import { type ClusterOptions, connectTo } from '../frame/cluster.js';

const XRD = { apiVersion: 'apiextensions.crossplane.io/v2', kind: 'CompositeResourceDefinition' };
const FUNCTION = { apiVersion: 'pkg.crossplane.io/v1', kind: 'Function' };
const COMPOSITION = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition' };

/**
 * Whether a cluster has this Function and this Composition. Throws if it has no Crossplane v2. What the user may not
 * read is taken to be there: they could not install it either.
 */
export async function inspectCrossplane(
  cluster: ClusterOptions,
  functionName: string,
  compositionName?: string,
): Promise<{ hasFunction: boolean; hasComposition: boolean }> {
  const client = await connectTo('Crossplane', XRD, cluster);
  const has = (type: TypeRef, name: string): Promise<boolean> =>
    client.get({ ...type, name }).then(Boolean, (error: unknown) => hasStatus(error, 403) || Promise.reject(error));
  const hasComposition = compositionName !== undefined && (await has(COMPOSITION, compositionName));
  return { hasFunction: await has(FUNCTION, functionName), hasComposition };
}
