import { type ClientOptions, createClient, hasStatus } from '@trivet/client';
import { CliError } from '../frame/errors.js';

const FUNCTION = { apiVersion: 'pkg.crossplane.io/v1', kind: 'Function' };
const COMPOSITION = { apiVersion: 'apiextensions.crossplane.io/v1', kind: 'Composition' };

/**
 * Whether a cluster has this Function and this Composition. Throws if it has no Crossplane v2. What the user may not
 * read is taken to be there: they could not install it either.
 */
export async function inspectCrossplane(
  { kubeconfig, context }: Pick<ClientOptions, 'kubeconfig' | 'context'>,
  functionName: string,
  compositionName: string | undefined,
  signal?: AbortSignal,
): Promise<{ hasFunction: boolean; hasComposition: boolean }> {
  const client = (await createClient({ kubeconfig, context, retry: { attempts: 4 } })).with({ signal });
  const has = (type: typeof FUNCTION, name: string): Promise<boolean> =>
    client.get({ ...type, name }).then(Boolean, (error: unknown) => hasStatus(error, 403) || Promise.reject(error));
  try {
    if (
      !(await client.resource({ apiVersion: 'apiextensions.crossplane.io/v2', kind: 'CompositeResourceDefinition' }))
    ) {
      throw new CliError(
        'no-crossplane',
        `${client.server} has no Crossplane v2.`,
        'Install it, or choose another --context.',
      );
    }
    const hasComposition = compositionName !== undefined && (await has(COMPOSITION, compositionName));
    return { hasFunction: await has(FUNCTION, functionName), hasComposition };
  } finally {
    client.close();
  }
}
