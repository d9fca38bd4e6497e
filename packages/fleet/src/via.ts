// One instance on any back end: its definitions first, and then the object that stands for it.
import { type Client, type KubeObject, refOf } from '@trivet/client';
import { type Composition, type Manifest, TrivetError } from '@trivet/core';
import { type Backend, checkSupport, type EmittedObject, type Installation, trace } from '@trivet/core/backend';
import { groupKind } from '@trivet/core/kubernetes';
import { overridingFormerFields } from '@trivet/core/schema';
import { specSecretsOf } from '@trivet/core/secrets';
import { SAMPLE_UID } from '@trivet/core/tracing';
import type { DeletionOptions, Deployed, DeployOptions, Diff, DiffOptions, Direct, SpecOptions } from '@trivet/direct';
import { type Delivery, deliver, installationDelivery, instanceDelivery } from './delivery.js';
import { fitted } from './existing.js';
import { guard } from './guard.js';
import { exists, requireController } from './inspect.js';

/**
 * Whether a deploy should apply an installation. If its code runs elsewhere, one that is there is left alone: it goes
 * with the code that was shipped, and has the options that `install` gave it.
 */
async function isNeeded(client: Client, { objects, runtime }: Installation, kind: string): Promise<boolean> {
  const last = objects.at(-1)?.manifest;
  if (!runtime || !last) return true;
  if (await exists(client, { ...last, name: last.metadata.name })) return false;
  if (await exists(client, runtime)) return true;
  const problem = `No function serves ${kind} in this cluster.`;
  throw new TrivetError('no-function', problem, { fix: runtime.fix, source: undefined });
}

/** A guard that sees only the custom resource would let through whatever its controller then deletes. */
function refuseGuards({ name }: Backend, { confirm, maxDeletions }: DeletionOptions): void {
  if (confirm === undefined && maxDeletions === undefined) return;
  const option = confirm ? 'confirm' : 'maxDeletions';
  const problem = `On ${name} a controller does the deleting, so \`${option}\` could not stop it.`;
  const fix = 'Leave it out, and look at the change of the spec with a diff first.';
  throw new TrivetError('invalid-option', problem, { fix, options: [option], source: undefined });
}

export interface ViaOptions {
  /** Update the definitions even if live instances would lose data or stop. */
  readonly allowBreakingChanges?: boolean | undefined;
}

/** `object`, made fit to be applied over an instance that still has a default under a field's former name. */
async function overLive(client: Client, { definition }: Composition, object: EmittedObject): Promise<EmittedObject> {
  const { manifest } = object;
  if (!definition.formerFields || !(await client.resource(manifest))) return object;
  const live = await client.get(refOf(manifest as KubeObject));
  const spec = overridingFormerFields(definition, manifest.spec, live?.spec);
  return { ...object, manifest: { ...manifest, spec } as Manifest };
}

/** The deploys to make, in order. All that the back end refuses is refused here, before anything is applied. */
export async function planDeliveries(
  cluster: Direct,
  backend: Backend,
  composition: Composition,
  options: DiffOptions & DeletionOptions & ViaOptions,
  { isGuarded = true } = {},
): Promise<Delivery[]> {
  const { name, namespace = cluster.namespace, labels, annotations, reuseValues, allowBreakingChanges } = options;
  const spec = reuseValues ? await cluster.specFor(options) : options.spec;
  const instance = { name, namespace, spec, labels, annotations };
  const warn = (message: string): void => options.onEvent?.({ type: 'warning', message });

  const object = backend.instance(composition, instance);
  if (!object) return [{ composition, ...instance, spec: options.spec, reuseValues }];
  refuseGuards(backend, options);
  const installations = backend.definitions([composition], { specs: [spec], allowBreakingChanges });
  const uid = backend.honours.includes('uid') ? SAMPLE_UID : undefined;
  const graph = trace(composition, { ...instance, uid });
  for (const warning of checkSupport(graph, backend)) warn(warning);

  const client = cluster.client.with({ signal: options.signal });
  await requireController(client, backend);
  const needed: Installation[] = [];
  for (const emitted of installations) {
    const installation = await fitted(client, emitted, options);
    if (await isNeeded(client, installation, composition.definition.kind)) needed.push(installation);
  }
  if (isGuarded) await guard(cluster, backend, needed, { ...options, redeployed: object.manifest.metadata });
  for (const note of needed.flatMap(({ notes = [] }) => notes)) warn(note);
  if (installations.some(({ runtime }) => runtime)) {
    const title = backend.controller?.title ?? backend.name;
    warn(
      `${title} runs the installed function. An edit to the composition takes effect once it is pushed and installed.`,
    );
  }
  return [
    ...needed.map((installation) => installationDelivery(cluster.client, installation)),
    instanceDelivery(backend.name, await overLive(client, composition, object), composition, {
      ...instance,
      secrets: specSecretsOf(graph, spec),
    }),
  ];
}

/** The options that apply to each of the deploys, and not to the instance alone. */
export function commonOptions<Options extends DiffOptions>(options: Options): Omit<Options, keyof SpecOptions> {
  const { name, namespace, spec, reuseValues, secrets, labels, annotations, ...common } = options;
  return common;
}

/**
 * The instance's own deploy refuses a name that is taken, but by then its definitions have been installed. A diff of the
 * instance refuses the same. Whatever else that finds may be cured by the definitions, and is left to the deploy.
 */
async function refuseTakenName(cluster: Direct, deliveries: readonly Delivery[], options: DiffOptions): Promise<void> {
  const last = deliveries.at(-1);
  if (!last || deliveries.length === 1) return;
  const { composition, ...instance } = last;
  try {
    await cluster.diff(composition, { ...commonOptions(options), ...instance, onEvent: undefined });
  } catch (error) {
    if (error instanceof TrivetError && error.code === 'foreign') throw error;
  }
}

/**
 * Deploys an instance through a back end, with the definitions that it needs, and waits until it is ready.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { connect } from '@trivet/direct';
 * import { deployVia } from '@trivet/fleet';
 * import { backend as kro } from '@trivet/kro';
 *
 * export async function deployShop(app: Composition) {
 *   const { status } = await deployVia(await connect(), kro, app, { name: 'shop', spec: { image: 'shop:1.4' } });
 *   return status;
 * }
 * ```
 */
export async function deployVia(
  cluster: Direct,
  backend: Backend,
  composition: Composition,
  options: Omit<DeployOptions, 'statusFrom'> & ViaOptions,
): Promise<Deployed> {
  const deliveries = await planDeliveries(cluster, backend, composition, options);
  await refuseTakenName(cluster, deliveries, options);
  const results = await deliver(cluster, deliveries, commonOptions(options));
  return results.at(-1) as Deployed;
}

/**
 * What `deployVia` would apply: for a controller, the definitions and the custom resource. It writes nothing.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { connect } from '@trivet/direct';
 * import { diffVia } from '@trivet/fleet';
 * import { backend as kro } from '@trivet/kro';
 *
 * export const isStale = async (app: Composition) => (await diffVia(await connect(), kro, app, { name: 'shop' })).changed;
 * ```
 */
export async function diffVia(
  cluster: Direct,
  backend: Backend,
  composition: Composition,
  options: DiffOptions,
): Promise<Diff> {
  const deliveries = await planDeliveries(cluster, backend, composition, options, { isGuarded: false });
  const parts: Diff[] = [];
  for (const { composition: each, ...instance } of deliveries) {
    // The instance comes last, and may well need the kind or the fields that its definitions are about to bring.
    const own = parts.some(({ changed }) => changed) ? [groupKind(composition.definition)] : [];
    const redefinedKinds = [...(options.redefinedKinds ?? []), ...own];
    parts.push(await cluster.diff(each, { ...commonOptions(options), ...instance, redefinedKinds }));
  }
  const all = parts.flatMap(({ entries }) => entries);
  // The steps of an installation are no part of the user's composition.
  const entries = parts.length > 1 ? all.filter(({ action }) => action !== 'run') : all;
  return { ...(parts.at(-1) as Diff), changed: parts.some(({ changed }) => changed), entries };
}
