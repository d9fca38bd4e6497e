import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, hasStatus } from '@trivet/client';
import { type Composition, type Manifest, resource, uniqueName } from '@trivet/core';
import { jsonSchemaOf, sampleSpecs } from '@trivet/core/backend';
import { step } from '@trivet/direct';
import type { Delivery } from '../direct/via.js';
import { type ClusterOptions, connectTo } from '../frame/cluster.js';
import { wrap } from '../frame/wrap.js';

export const connectToKro = (cluster: ClusterOptions): Promise<Client> =>
  connectTo('kro', { apiVersion: 'kro.run/v1alpha1', kind: 'ResourceGraphDefinition' }, cluster);

/** The RGD as an instance of its own. Its record is in `default`, which every cluster has. */
export function rgdDelivery(client: Client, composition: Composition, rgd: Manifest): Delivery {
  const body = (): void => {
    const definition = resource('rgd', rgd, { namespaced: false });
    step('served', {}, (_, { signal }) => untilServed(client, composition, signal), { dependsOn: [definition] });
  };
  return { composition: wrap('KroKind', body), name: uniqueName('kro', rgd.metadata.name), namespace: 'default' };
}

/**
 * The API server takes up a changed CRD a moment after kro reports it, and until then does not know the new fields.
 * So an instance that sets every field is tried, without being stored.
 */
async function untilServed(client: Client, { definition }: Composition, signal: AbortSignal): Promise<null> {
  const { apiVersion, kind } = definition;
  const [spec] = sampleSpecs(jsonSchemaOf(definition.spec));
  const probe = { apiVersion, kind, metadata: { name: 'trivet-probe' }, spec };
  for (;;) {
    const error = await client
      .with({ signal })
      .apply(probe, { fieldManager: 'trivet', dryRun: true })
      .then(
        () => undefined,
        (cause: Error & { code?: string }) => cause,
      );
    // Any other refusal, such as of a made-up value, comes from the current schema.
    const isOld = hasStatus(error, 500) && error.message.includes('not declared in schema');
    if (!isOld && error?.code !== 'unknown-kind') return null;
    await sleep(100, undefined, { signal });
  }
}
