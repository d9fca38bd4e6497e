import { type Composition, type Resolved, TrivetError } from '@trivet/core';
import { Masker } from '@trivet/core/kubernetes';
import { maskedError, specSecretsOf } from '@trivet/core/secrets';
import {
  type ConflictOptions,
  connect,
  type Deployed,
  type DeployOptions,
  type Direct,
  type ProgressEvent,
} from '@trivet/direct';
import { type Context, logger, Resource } from 'alchemy';
import { unwrap, type WithSecrets } from './secrets.js';

type Passed = Pick<DeployOptions, 'atomic' | 'createNamespace' | 'historyLimit' | 'namespace' | 'timeoutMs' | 'wait'>;

export interface TrivetInstanceProps<Spec = never, Status = unknown> extends Passed, ConflictOptions {
  readonly composition: Composition<Spec, Status>;
  /** By default the resource's id. */
  readonly name?: string | undefined;
  readonly spec?: NoInfer<WithSecrets<Spec>> | undefined;
  /** The path of a kubeconfig. By default it is found as by kubectl. */
  readonly kubeconfig?: string | undefined;
  readonly context?: string | undefined;
}

/** What Alchemy stores of an instance, and gives to whatever depends on it. */
export interface TrivetInstance<Status = unknown> {
  readonly name: string;
  readonly namespace: string;
  /** The address of its cluster. */
  readonly server: string;
  readonly revision: number;
  /** What the composition returned. Secret values are masked. */
  readonly status: Status;
}

type Props = Omit<TrivetInstanceProps, 'spec'> & { readonly spec?: unknown };

function onEvent(event: ProgressEvent): void {
  if (event.type === 'warning') logger.warn(event.id ? `${event.id}: ${event.message}` : event.message);
}

async function deploy(cluster: Direct, id: string, props: Props): Promise<Deployed> {
  const { composition, name = id, spec: given = {}, kubeconfig, context, ...passed } = props;
  const { spec, hidden } = unwrap(given);
  const options = { ...passed, name, spec, onEvent };
  const texts = hidden.map(({ text }) => text);
  try {
    const marked = specSecretsOf(await cluster.trace(composition, options), spec);
    const secrets = {
      fields: [...marked.fields, ...hidden.map(({ path }) => path)],
      values: [...marked.values, ...texts],
    };
    return await cluster.deploy(composition, { ...options, secrets });
  } catch (error) {
    // A body may quote its spec before the engine knows what in it is secret.
    const masker = new Masker();
    masker.conceal(texts);
    throw maskedError(error, masker);
  }
}

/** After a creation that failed, Alchemy has the props, but no output. */
async function remove(cluster: Direct, id: string, props: Props, last: Partial<TrivetInstance>): Promise<void> {
  const { name = props.name ?? id, namespace = props.namespace, server = cluster.server } = last;
  if (server !== cluster.server) {
    const problem = `${name} was deployed to ${server}, but the kubeconfig now leads to ${cluster.server}.`;
    const fix = 'Switch back to that cluster. If it only has a new address, deploy once more first.';
    throw new TrivetError('other-cluster', problem, { fix, source: undefined });
  }
  await cluster.delete({ name, namespace, timeoutMs: props.timeoutMs, pruneClaims: props.pruneClaims, onEvent });
}

/** Whether this deploy has made a successor to the last instance, which Alchemy should then delete. */
function isSuccessor(deployed: Deployed, server: string, last: TrivetInstance, isRedirected: boolean): boolean {
  if (server === last.server) return deployed.name !== last.name || deployed.namespace !== last.namespace;
  // A new address may be that of the same cluster, and then the old instance is the new one.
  const isNew = deployed.resources.every(({ change }) => change === 'created');
  if (isRedirected && isNew) return true;
  logger.warn(`${last.name} was last deployed to ${last.server}. If that is another cluster, it is left there.`);
  return false;
}

async function reconcile(this: Context<TrivetInstance, Props>, id: string, props: Props): Promise<TrivetInstance> {
  const { kubeconfig, context } = props;
  const cluster = await connect({ kubeconfig, context });
  try {
    if (this.phase === 'delete') {
      await remove(cluster, id, props, this.output);
      return this.destroy();
    }
    // The deploy comes before `replace`, so that one which fails leaves nothing marked for deletion.
    const deployed = await deploy(cluster, id, props);
    if (this.phase === 'update') {
      const isRedirected = kubeconfig !== this.props.kubeconfig || context !== this.props.context;
      if (isSuccessor(deployed, cluster.server, this.output, isRedirected)) return this.replace();
    }
    const { name, namespace, revision, status } = deployed;
    return { name, namespace, server: cluster.server, revision, status };
  } finally {
    cluster.close();
  }
}

// Alchemy compares props, which say nothing of the composition's code. An unchanged deploy writes nothing.
const provider = Resource('trivet::Instance', { alwaysUpdate: true }, reconcile);

/**
 * An instance on the direct back end, as a resource of Alchemy. A new name or namespace replaces it.
 *
 * @example
 * ```ts
 * import { TrivetInstance } from '@trivet/alchemy';
 * import type { Composition } from '@trivet/core';
 *
 * declare const Shop: Composition<{ image: string }, { url: string }>;
 *
 * const shop = await TrivetInstance('shop', { composition: Shop, namespace: 'prod', spec: { image: 'shop:1.4' } });
 * console.log(shop.status.url);
 * ```
 */
export async function TrivetInstance<Spec, Status>(
  id: string,
  props: TrivetInstanceProps<Spec, Status>,
): Promise<TrivetInstance<Resolved<Status>>> {
  return (await provider(id, props as Props)) as TrivetInstance<Resolved<Status>>;
}
