// The status of an instance on any back end, whether or not Trivet deployed it.
import { type Client, type KubeObject, refOf, type TypeRef } from '@trivet/client';
import { type Manifest, TrivetError } from '@trivet/core';
import type { Backend } from '@trivet/core/backend';
import { valueAt } from '@trivet/core/data';
import { groupKind } from '@trivet/core/kubernetes';
import { readinessFor } from '@trivet/core/readiness';
import type { Direct, InstanceOptions, ResourceStatus, Status, WaitOptions } from '@trivet/direct';
import { assess, masked } from '@trivet/direct/reading';
import { findByKind, findByName } from './find-instance.js';
import { objectsOf, readerFor, unlessForbidden } from './live.js';

export interface InstanceStatus extends Omit<Status, 'phase'> {
  /** `unrecorded` is a custom resource that Trivet did not deploy. It has no revision. */
  readonly phase: Status['phase'] | 'unrecorded';
  /** The controller that has taken the custom resource on. */
  readonly backend?: string | undefined;
  /** What that says is not done, which includes the resources that have no object yet. */
  readonly waits?: readonly string[] | undefined;
}

type Options = InstanceOptions & WaitOptions;

/** What a controller adds to the status. The first resource is the custom resource itself. */
type Controlled = Pick<InstanceStatus, 'backend' | 'waits' | 'resources' | 'status'>;

interface Condition {
  readonly type: string;
  readonly status: string;
  readonly message?: string;
}

function waitsOf(instance: KubeObject, explain: (message: string) => string): string[] {
  const conditions = (valueAt(instance, ['status', 'conditions']) ?? []) as Condition[];
  const open = conditions.filter(({ status, message }) => status !== 'True' && message);
  // kro repeats the message of the first open condition in Ready.
  const byMessage = new Map(open.map(({ type, message = '' }) => [message, `${type}: ${explain(message)}`]));
  return [...byMessage.values()];
}

async function inspect(
  client: Client,
  backends: readonly Backend[],
  instance: KubeObject,
  options: WaitOptions,
): Promise<Controlled> {
  const stored = instance as Manifest;
  const backend = backends.find(({ controller }) => controller?.reconciler?.claims(stored));
  const reconciler = backend?.controller?.reconciler;
  const reader = readerFor(client, backend, [instance.metadata]);
  const objects = backend ? await objectsOf(reader, backend, instance) : [];
  const { verdicts, status, show } = await assess(reader, { instance, objects }, options);

  const explain = (message: string): string => reconciler?.explain?.(message) ?? message;
  const resources = [...verdicts].map(([object, verdict]): ResourceStatus => {
    const id = object === instance ? 'instance' : (reconciler?.idOf(object as Manifest) ?? object.metadata.name);
    return { id, object: refOf(object), ...verdict, reason: explain(verdict.reason), drifted: false };
  });
  const whereabouts = reconciler?.objectsOf(stored);
  const present = new Set(objects.map((object) => `${groupKind(object)} ${object.metadata.name}`));
  for (const object of whereabouts && 'refs' in whereabouts ? whereabouts.refs : []) {
    if (present.has(`${groupKind(object)} ${object.name}`)) continue;
    resources.push({ id: object.name, object, state: 'missing', reason: 'does not exist', drifted: false });
  }
  const waits = [reconciler?.whyIdle(stored) ?? [], waitsOf(instance, explain)].flat().map(show);
  return { backend: backend?.name, waits, resources, status };
}

/** An object whose kind has no rule does not count: its resource may have one of its own, which the controller knows. */
function healthOf([own, ...objects]: readonly ResourceStatus[]): Status['health'] {
  const certain = objects.filter(({ object, state }) => state !== 'waiting' || !readinessFor(object).isGuess);
  const resources = own ? [own, ...certain] : certain;
  if (resources.some(({ state }) => state === 'failed')) return 'failed';
  return resources.every(({ state }) => state === 'ready') ? 'healthy' : 'degraded';
}

/** The record of an instance that was deployed through a controller has only its custom resource. */
const customResourceOf = ({ kind, resources }: Status): (TypeRef & InstanceOptions) | undefined =>
  resources.find(({ object }) => kind.startsWith(`${object.kind}Via`))?.object;

async function withObjects(
  client: Client,
  backends: () => Promise<readonly Backend[]>,
  recorded: Status,
  options: WaitOptions,
): Promise<InstanceStatus> {
  const ref = customResourceOf(recorded);
  const instance = ref && (await client.resource(ref)) && (await client.get(ref));
  if (!instance) return recorded;
  // Whoever may deploy a custom resource often may not read what it is made of.
  const controlled = await inspect(client, await backends(), instance, options).catch(unlessForbidden);
  if (!controlled?.backend) return recorded;
  const { backend, waits, resources } = controlled;
  return { ...recorded, backend, waits, resources: [...recorded.resources, ...resources.slice(1)] };
}

/**
 * Judges an instance and its objects as they are now. `name` is that of a deployed instance or of a controller's custom
 * resource, or `KIND/NAME` as kubectl takes it. `backends` is called only if there is a custom resource to look for.
 *
 * @example
 * ```ts
 * import { connect } from '@trivet/direct';
 * import { statusOf } from '@trivet/fleet';
 * import { backend as kro } from '@trivet/kro';
 *
 * const { health, resources } = await statusOf(await connect(), async () => [kro], { name: 'webapp/shop' });
 * ```
 */
export async function statusOf(
  cluster: Direct,
  backends: () => Promise<readonly Backend[]>,
  options: Options,
): Promise<InstanceStatus> {
  try {
    return await findStatus(cluster, backends, options);
  } catch (error) {
    throw masked(error, String);
  }
}

async function findStatus(
  cluster: Direct,
  backends: () => Promise<readonly Backend[]>,
  options: Options,
): Promise<InstanceStatus> {
  const client = cluster.client.with({ signal: options.signal });
  const { namespace = cluster.namespace } = options;
  const named = options.name.includes('/') ? await findByKind(client, options.name, namespace) : undefined;
  const name = named?.metadata.name ?? options.name;

  const recorded = await cluster.status({ ...options, name }).catch(asAbsence);
  const isRecorded = !(recorded instanceof TrivetError);
  if (isRecorded && (!named || customResourceOf(recorded)?.kind === named.kind)) {
    return withObjects(client, backends, recorded, options);
  }

  const instance = named ?? (await findByName(client, await backends(), name, namespace));
  if (!instance) throw recorded;
  const controlled = await inspect(client, await backends(), instance, options);
  const summary = { name, namespace: instance.metadata.namespace ?? '', kind: instance.kind };
  const health = healthOf(controlled.resources);
  return { ...summary, phase: 'unrecorded', revision: undefined, updated: undefined, health, ...controlled };
}

/** A record is a Secret, which many who may see a custom resource may not read. And not every name can be a record's. */
function asAbsence(error: unknown): TrivetError {
  if (error instanceof TrivetError && ['not-found', 'forbidden', 'invalid-name'].includes(error.code)) return error;
  throw error;
}
