import type { Composition } from '@trivet/core';
import type { ConnectOptions, DeployOptions } from '@trivet/direct';
import { type FlagValues, flag } from '../frame/flag.js';
import { type InstanceFlags, loadInstance } from '../frame/load.js';

/** One direct deploy. A back end's definitions and its instance are each a small composition of what it emits. */
export interface Delivery extends Pick<DeployOptions, 'name' | 'namespace' | 'spec' | 'statusFrom'> {
  readonly composition: Composition;
}

export interface ViaRequest {
  readonly file: string;
  readonly composition: Composition;
  /** The namespace is the context's unless the user gave one. */
  readonly instance: { readonly name: string; readonly namespace: string; readonly spec?: unknown };
  /** For `createClient`, should a back end need to see what is installed. */
  readonly cluster: Pick<ConnectOptions, 'kubeconfig' | 'context' | 'insecureSkipTlsVerify'>;
}

/**
 * Gives the deploys to make, in order. The last is the user's instance, and has its name; those before it are shared
 * by all instances of the composition. It must refuse what its back end cannot honour, since nothing is applied yet.
 */
export type Via = (request: ViaRequest) => Promise<readonly Delivery[]> | readonly Delivery[];

const direct: Via = ({ composition, instance }) => [{ composition, ...instance }];

/** The values of `--via`. Each module is loaded only when it is chosen. */
const backends = {
  direct: async () => direct,
  kro: async () => (await import('../kro/via.js')).via,
  crossplane: async () => (await import('../crossplane/via.js')).via,
} satisfies Record<string, () => Promise<Via>>;

export const viaFlag = {
  via: flag.choice(Object.keys(backends) as (keyof typeof backends)[], 'The back end', { default: 'direct' }),
};

/** Loads a file, and gives the function that plans its deploys once the context's namespace is known. */
export async function loadDeliveries(
  file: string,
  flags: InstanceFlags & FlagValues<typeof viaFlag> & ViaRequest['cluster'],
): Promise<(namespace: string) => ReturnType<Via>> {
  const { composition, instance } = await loadInstance(file, flags);
  const via = await backends[flags.via]();
  const { kubeconfig, context, insecureSkipTlsVerify } = flags;
  const cluster = { kubeconfig, context, insecureSkipTlsVerify };
  return (namespace) =>
    via({ file, composition, cluster, instance: { ...instance, namespace: instance.namespace ?? namespace } });
}
