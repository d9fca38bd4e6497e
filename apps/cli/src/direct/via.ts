import type { Composition } from '@trivet/core';
import type { ConnectOptions, DeployOptions } from '@trivet/direct';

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
export const backends = {
  direct: async () => direct,
  crossplane: async () => (await import('../crossplane/via.js')).via,
} satisfies Record<string, () => Promise<Via>>;
