import { type Client, type ClientOptions, createClient } from '@trivet/client';
import type { Composition } from '@trivet/core';
import type { Graph } from '@trivet/core/backend';
import type { Deployed } from './engine/converge.js';
import { traceOnCluster } from './engine/trace-on-cluster.js';
import { failure, masked } from './errors.js';
import { type Deleted, deleteInstance } from './operations/delete.js';
import { deploy } from './operations/deploy.js';
import type { Diff } from './operations/diff.js';
import type { HeldInstance } from './operations/hold.js';
import { history, type Status, type Summary, status } from './operations/inspect.js';
import { list } from './operations/list.js';
import { instanceOf } from './operations/locked.js';
import { rollback } from './operations/rollback.js';
import { specFor, type Values, values } from './operations/values.js';
import type {
  DeleteOptions,
  DeployOptions,
  DiffOptions,
  InstanceOptions,
  ListOptions,
  RollbackOptions,
  SpecOptions,
  ValuesOptions,
  WaitOptions,
} from './options.js';
import type { Revision } from './state/format.js';

export interface ConnectOptions extends Omit<ClientOptions, 'onWarning'> {
  /** The most objects that one operation writes at once. Default 32. */
  readonly concurrency?: number | undefined;
  /** How long the lock of a process that died holds others up. A holder cut off for two thirds of it stops. Default 30. */
  readonly leaseSeconds?: number | undefined;
}

/**
 * The direct back end for one cluster. All state is in the cluster, so any process can carry on where another stopped.
 * Failures are `TrivetError`s, with secret values masked.
 */
export interface Direct {
  readonly server: string;
  /** The context's namespace, which is the default for every operation. */
  readonly namespace: string;
  /** For requests of your own, over the same connections. */
  readonly client: Client;
  /**
   * Applies each resource as soon as its inputs are there, waits until all are ready, then prunes.
   *
   * @example
   * ```ts
   * import type { Composition } from '@trivet/core';
   * import { connect } from '@trivet/direct';
   *
   * export async function release(shop: Composition, image: string) {
   *   const cluster = await connect();
   *   return cluster.deploy(shop, { name: 'shop', spec: { image }, atomic: true });
   * }
   * ```
   */
  deploy(composition: Composition, options: DeployOptions): Promise<Deployed>;
  /**
   * What a deploy would do, by server dry run. It writes nothing and runs no step.
   *
   * @example
   * ```ts
   * import type { Composition } from '@trivet/core';
   * import { connect } from '@trivet/direct';
   *
   * export async function wouldChange(shop: Composition) {
   *   const cluster = await connect();
   *   return (await cluster.diff(shop, { name: 'shop' })).changed;
   * }
   * ```
   */
  diff(composition: Composition, options: DiffOptions): Promise<Diff>;
  /**
   * Runs the body as a deploy would, with what the cluster says of its kinds. It refuses all that a deploy refuses of the
   * code and the spec, and writes nothing.
   *
   * @example
   * ```ts
   * import type { Composition } from '@trivet/core';
   * import { connect } from '@trivet/direct';
   *
   * export async function idsOf(shop: Composition) {
   *   const cluster = await connect();
   *   return [...(await cluster.trace(shop, { name: 'shop' })).declarations.keys()];
   * }
   * ```
   */
  trace(composition: Composition, options: SpecOptions & WaitOptions): Promise<Graph>;
  /**
   * Judges each object as it is now.
   *
   * @example
   * ```ts
   * import { connect } from '@trivet/direct';
   *
   * const cluster = await connect();
   * const { health, resources } = await cluster.status({ name: 'shop', namespace: 'prod' });
   * ```
   */
  status(options: InstanceOptions & WaitOptions): Promise<Status>;
  /**
   * The revisions, oldest first.
   *
   * @example
   * ```ts
   * import { connect } from '@trivet/direct';
   *
   * const cluster = await connect();
   * const latest = (await cluster.history({ name: 'shop' })).at(-1);
   * ```
   */
  history(options: InstanceOptions & WaitOptions): Promise<Revision[]>;
  /**
   * The spec that a revision was deployed with, its secrets masked.
   *
   * @example
   * ```ts
   * import { connect } from '@trivet/direct';
   *
   * const cluster = await connect();
   * const { revision, spec } = await cluster.values({ name: 'shop' });
   * ```
   */
  values(options: ValuesOptions): Promise<Values>;
  /**
   * The spec that a deploy with these options would use, secrets and all. Only with `reuseValues` does it ask the cluster.
   *
   * @example
   * ```ts
   * import { connect } from '@trivet/direct';
   *
   * const cluster = await connect();
   * const spec = await cluster.specFor({ name: 'shop', spec: { image: 'shop:1.5' }, reuseValues: true });
   * ```
   */
  specFor(options: SpecOptions & WaitOptions): Promise<unknown>;
  /**
   * The instances in one namespace, or in all.
   *
   * @example
   * ```ts
   * import { connect } from '@trivet/direct';
   *
   * const cluster = await connect();
   * const instances = await cluster.list({ allNamespaces: true });
   * ```
   */
  list(options?: ListOptions): Promise<Summary[]>;
  /**
   * Applies the manifests of an earlier revision, and prunes the rest, as a new revision.
   *
   * @example
   * ```ts
   * import { connect } from '@trivet/direct';
   *
   * const cluster = await connect();
   * await cluster.rollback({ name: 'shop', revision: 3 });
   * ```
   */
  rollback(options: RollbackOptions): Promise<Deployed>;
  /**
   * Deletes an instance, dependents first, and waits until it is gone.
   *
   * @example
   * ```ts
   * import { connect } from '@trivet/direct';
   *
   * const cluster = await connect();
   * const { deleted, left } = await cluster.delete({ name: 'shop' });
   * ```
   */
  delete(options: DeleteOptions): Promise<Deleted>;
  /**
   * Holds an instance's lock while `work` runs. `move` and `rollout` of `@trivet/fleet` are built on this.
   *
   * @example
   * ```ts
   * import { connect } from '@trivet/direct';
   *
   * const cluster = await connect();
   * const unfinished = await cluster.hold({ name: 'shop' }, async ({ record }) => record?.move);
   * ```
   */
  hold<Result>(
    options: InstanceOptions & WaitOptions,
    work: (instance: HeldInstance) => Promise<Result>,
  ): Promise<Result>;
  /** Closes the idle connections. They do not keep a process alive, so a script may leave this out. */
  close(): void;
}

/**
 * Reads the kubeconfig as kubectl does. Nothing is sent until the first operation.
 *
 * @example
 * ```ts
 * import { connect } from '@trivet/direct';
 *
 * const cluster = await connect({ context: 'staging' });
 * console.log(cluster.server, await cluster.list());
 * ```
 */
export async function connect({
  concurrency = 32,
  leaseSeconds = 30,
  ...options
}: ConnectOptions = {}): Promise<Direct> {
  for (const [name, value] of Object.entries({ concurrency, leaseSeconds })) {
    if (Number.isInteger(value) && value >= 1 && value <= 3600) continue;
    throw failure('invalid-option', `${name} cannot be ${value}.`, 'Give a whole number from 1 to 3600.');
  }
  const client = await createClient(options).catch((error) => Promise.reject(masked(error, String)));
  const context = { client, concurrency, leaseSeconds };
  return {
    server: client.server,
    namespace: client.namespace,
    client,
    deploy: (composition, options) => deploy(context, composition, options),
    async diff(composition, options) {
      const { diff } = await import('./operations/diff.js');
      return diff(context, composition, { ...options, spec: await specFor(context, options) });
    },
    async trace(composition, options) {
      const spec = await specFor(context, options);
      return (await traceOnCluster(context, composition, instanceOf(context, options), { ...options, spec })).graph;
    },
    values: (options) => values(context, options),
    specFor: (options) => specFor(context, options),
    status: (options) => status(context, options),
    history: (options) => history(context, options),
    list: (options) => list(context, options),
    rollback: (options) => rollback(context, options),
    delete: (options) => deleteInstance(context, options),
    async hold(options, work) {
      const { hold } = await import('./operations/hold.js');
      return hold(context, options, work);
    },
    close: () => client.close(),
  };
}
