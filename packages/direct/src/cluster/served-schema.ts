import { type Client, hasStatus } from '@trivet/client';
import { groupOf, type Typed } from '@trivet/core/kubernetes';
import { dig, listAt } from '../json.js';

/**
 * A custom kind's schema. The CRD has it first; the OpenAPI document follows a moment later, but anybody may read it.
 */
export async function servedSchemaOf(client: Client, { apiVersion, kind }: Typed): Promise<unknown> {
  const unlessDenied = (error: unknown): undefined => {
    if (!hasStatus(error, 403, 404)) throw error;
  };
  const name = `${(await client.resource({ apiVersion, kind }))?.plural}.${groupOf(apiVersion)}`;
  const definition = await client
    .get({ apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', name })
    .catch(unlessDenied);
  const version = listAt(definition, 'spec', 'versions').find((each) => apiVersion.endsWith(`/${dig(each, 'name')}`));
  if (version) return dig(version, 'schema', 'openAPIV3Schema');

  const document = await client.request({ path: `/openapi/v3/apis/${apiVersion}` }).catch(unlessDenied);
  return Object.values(dig(document, 'components', 'schemas') ?? {}).find((schema) =>
    listAt(schema, 'x-kubernetes-group-version-kind').some((type) => dig(type, 'kind') === kind),
  );
}
