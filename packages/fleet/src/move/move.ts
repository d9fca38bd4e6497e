import { type Composition, type Instance, TrivetError } from '@trivet/core';
import { type Backend, checkSupport, trace } from '@trivet/core/backend';
import {
  type Deployed,
  type DeployOptions,
  type Direct,
  backend as direct,
  type HeldInstance,
  type ProgressEvent,
} from '@trivet/direct';
import { failure } from '@trivet/direct/reading';
import { type Delivery, deliver } from '../delivery.js';
import type { InstallOptions } from '../install.js';
import { commonOptions, deployVia, planDeliveries, type ViaOptions } from '../via.js';
import { carryOut, type Move } from './carry-out.js';
import { objectsToMove, refuseRivals, refuseTaken } from './checks.js';
import { tryResource } from './enter.js';
import { partyOf } from './party.js';
import { backendOf, type Note, otherEnd, refuseOtherInput, titleOf } from './route.js';

export interface MoveOptions extends Omit<DeployOptions, 'statusFrom'>, ViaOptions {
  /** The controllers that the instance may be on, or that may own its kind. */
  readonly backends?: readonly Backend[] | undefined;
}

interface Request {
  readonly cluster: Direct;
  readonly backend: Backend;
  readonly composition: Composition;
  readonly known: readonly Backend[];
  readonly options: Omit<MoveOptions, 'backends'> & { readonly namespace: string };
}

function refuseOptions({ atomic, wait }: MoveOptions): void {
  if (!atomic && wait !== false) return;
  const option = atomic ? 'atomic: true' : 'wait: false';
  const problem = `A move must wait for the new back end, and does not go back by itself, so it cannot have \`${option}\`.`;
  throw failure('invalid-option', problem, 'Leave it out.', { options: [option] });
}

/** The move, and the deploys of the definitions that it needs. What the new back end refuses is refused here. */
async function draftMove(
  { cluster, backend, composition, options }: Request,
  held: HeldInstance,
  source: Backend,
  note: Note,
): Promise<{ move: Move; instance: Instance; definitions: Delivery[] }> {
  const { name, namespace, labels, annotations } = options;
  const instance = { name, namespace, labels, annotations, spec: note.spec };
  if (!backend.controller) checkSupport(trace(composition, instance), backend);
  const isGuarded = held.record?.move === undefined;
  const definitions = await planDeliveries(
    cluster,
    backend,
    composition,
    { ...forDefinitions(options, held), ...instance },
    { isGuarded },
  );
  const delivery = definitions.pop() as Delivery;
  held.conceal(delivery.secrets?.values ?? []);

  const [from, to] = [partyOf(source, composition, instance), partyOf(backend, composition, instance)];
  return { move: { from, to, note, delivery }, instance, definitions };
}

/** A move deletes none of the instance's objects, so the guards against that have nothing to do. */
const forDefinitions = (options: Request['options'], { signal }: HeldInstance): InstallOptions => ({
  ...commonOptions(options),
  signal,
  confirm: undefined,
  maxDeletions: undefined,
});

/** Checks all that can be checked, and then installs the definitions that the new back end needs. */
async function prepare(request: Request, held: HeldInstance, source: Backend): Promise<Move> {
  const { cluster, backend, composition, known, options } = request;
  const { kind } = composition.definition;
  if (source.controller && backend.controller) {
    const problem = `${titleOf(source)} and ${titleOf(backend)} cannot both own the kind ${kind}.`;
    throw failure(
      'cannot-move',
      problem,
      'Move every instance to direct, delete its definition and its CRD, and move on.',
    );
  }
  await refuseRivals(held.client, composition, backend, known);
  const spec = JSON.parse(JSON.stringify((await cluster.specFor(options)) ?? {}));
  const { move, instance, definitions } = await draftMove(request, held, source, { kind, spec, objects: [] });
  await refuseTaken(held.client, move.to);
  const objects = await objectsToMove(cluster, held, composition, instance, move.from);

  await deliver(cluster, definitions, forDefinitions(options, held));
  if (move.to.resource) await tryResource(held.client, move.to.resource);
  return { ...move, note: { kind, spec, objects } };
}

/** Gives nothing if the instance is on that back end already. */
async function decide(request: Request, held: HeldInstance): Promise<Move | undefined> {
  const { backend, composition, known, options } = request;
  const { record } = held;
  if (!record || record.remnant) {
    const problem = `There is no instance "${options.name}" in the namespace ${options.namespace} to move.`;
    const fix =
      'See "trivet list -A". Deploy a custom resource that Trivet did not apply with `foreign: \'adopt\'` first.';
    throw failure('not-found', problem, fix, { options: ["foreign: 'adopt'"] });
  }
  if (!record.move) {
    const source = backendOf(record, options.name, composition, known);
    return source.name === backend.name ? undefined : prepare(request, held, source);
  }
  const note = record.move.note as Note;
  refuseOtherInput(note, composition, options);
  return (await draftMove(request, held, otherEnd(record.move, backend, known), note)).move;
}

/** The same deploy again, which changes nothing, and waits. */
function awaitReady(cluster: Direct, { composition, ...instance }: Delivery, options: MoveOptions): Promise<Deployed> {
  const { signal, timeoutMs, historyLimit } = options;
  const onEvent = (event: ProgressEvent): void => {
    const isRepeat = event.type === 'applied' || (event.type === 'waiting' && event.cause === 'turn');
    if (!isRepeat) options.onEvent?.(event);
  };
  return cluster.deploy(composition, { ...instance, signal, timeoutMs, historyLimit, onEvent });
}

function asUnfinished(error: unknown, { from }: Move): unknown {
  if (!(error instanceof TrivetError)) return error;
  const via = `via: '${from.backend.name}'`;
  const fix = `${error.fix}\nThe move has not finished. Run it again, or move back with \`${via}\`.`;
  return failure(error.code, error.problem, fix, { options: [...(error.options ?? []), via] });
}

/**
 * Hands a live instance from the direct back end to a controller, or back, and waits until it is ready. Every object
 * keeps its UID and its content. If it is stopped at any point, calling it again finishes it, and calling it with the old
 * back end takes it back. For an instance that is on `backend` already, it is `deployVia`.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { backend as direct, connect } from '@trivet/direct';
 * import { move } from '@trivet/fleet';
 * import { backend as kro } from '@trivet/kro';
 *
 * export async function thereAndBack(app: Composition) {
 *   const cluster = await connect();
 *   await move(cluster, kro, app, { name: 'shop', reuseValues: true });
 *   await move(cluster, direct, app, { name: 'shop', reuseValues: true, backends: [kro] });
 * }
 * ```
 */
export async function move(
  cluster: Direct,
  backend: Backend,
  composition: Composition,
  { backends = [], ...given }: MoveOptions,
): Promise<Deployed> {
  refuseOptions(given);
  const options = { ...given, namespace: given.namespace ?? cluster.namespace };
  const request = { cluster, backend, composition, known: [direct, backend, ...backends], options };

  let begun: Move | undefined;
  const moving = cluster.hold(options, async (held) => {
    begun = await decide(request, held);
    return begun && { delivery: begun.delivery, deployed: await carryOut(held, begun, options) };
  });
  const moved = await moving.catch((error: unknown) => Promise.reject(begun ? asUnfinished(error, begun) : error));
  if (!moved) return deployVia(cluster, backend, composition, options);

  return { ...(await awaitReady(cluster, moved.delivery, options)), resources: moved.deployed.resources };
}
