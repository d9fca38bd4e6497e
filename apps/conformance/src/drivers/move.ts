// A move as a back end of its own: the instance is created on one, moved to the other, and updated and deleted there.
// So every case shows that a moved instance is as if it had been deployed where it is.
import { type Client, type KubeObject, refOf } from '@trivet/client';
import { type Composition, compose, type JsonObject } from '@trivet/core';
import type { Backend, Installation } from '@trivet/core/backend';
import { recipeOf } from '@trivet/core/tracing';
import { backend as crossplaneBackend } from '@trivet/crossplane';
import { connect, backend as directBackend } from '@trivet/direct';
import { deployVia, install, move } from '@trivet/fleet';
import { backend as kroBackend } from '@trivet/kro';
import type { Applied, Driver, Instance, Run, Session } from '../driver.js';
import { differences, Normaliser } from '../normalise.js';
import { listObjects } from '../snapshot.js';
import { type Controller, usersStatus } from './controller.js';
import { crossplane, controller as crossplaneController, functionName } from './crossplane.js';
import { direct } from './direct.js';
import { kro, controller as kroController } from './kro.js';

/** The end of a move that has a controller. The other end is always direct. */
interface Controlled {
  readonly driver: Driver;
  readonly backend: Backend;
  readonly controller: Controller;
  /** The composition under the kind that it has here. */
  adapt(composition: Composition): Composition;
  /** What must be installed beforehand. */
  installations(composition: Composition, specs: readonly object[]): Installation[];
}

const onKro: Controlled = {
  driver: kro,
  backend: kroBackend,
  controller: kroController,
  adapt(composition) {
    // Both controllers would otherwise define the same kind in one cluster.
    const { definition, body } = recipeOf(composition);
    return compose({ ...definition, apiVersion: `moved.${definition.apiVersion}` }, body as () => undefined);
  },
  installations: () => [],
};

const onCrossplane: Controlled = {
  driver: crossplane,
  backend: crossplaneBackend,
  controller: crossplaneController,
  adapt: (composition) => composition,
  installations: (composition, specs) => crossplaneBackend.definitions([composition], { specs, functionName }),
};

const BACKENDS = [directBackend, kroBackend, crossplaneBackend];
const INSTALLED_IN = 'default';

/** The objects and the pods, in a form in which nothing but a move's own marks is left out. */
async function takeStock(client: Client, composition: Composition, { namespace }: Instance, normaliser: Normaliser) {
  const objects = await listObjects({ client, namespace }, composition.definition);
  const pods = await client.list({ apiVersion: 'v1', kind: 'Pod', namespace });
  const uidOf = ({ metadata }: KubeObject) => [metadata.name, metadata.uid];
  return { objects: normaliser.snapshot(objects, {}).objects, pods: Object.fromEntries(pods.items.map(uidOf)) };
}

async function openMoves(end: Controlled, from: Backend, to: Backend, run: Run): Promise<Session> {
  const { kubeconfig, context, timeoutMs, client } = run;
  const cluster = await connect({ kubeconfig, context });
  const installed = new Set<string>();
  const moved = new Set<string>();
  const marks = new RegExp(`${direct.adds.source}|${end.driver.adds.source}`);

  async function createAndMove(composition: Composition, instance: Instance, specs: readonly object[]) {
    for (const { name } of end.backend.definitions([composition], { specs })) installed.add(name);
    await install(cluster, end.backend, end.installations(composition, specs), { timeoutMs });
    await deployVia(cluster, from, composition, { ...instance, timeoutMs });

    const normaliser = new Normaliser(marks, new Map());
    const before = await takeStock(client, composition, instance, normaliser);
    const { name, namespace } = instance;
    const options = { name, namespace, reuseValues: true, timeoutMs, backends: BACKENDS };
    const deployed = await move(cluster, to, composition, options);
    const changes = differences(before, await takeStock(client, composition, instance, normaliser));
    if (changes.length > 0) throw new Error(['The move changed:', ...changes].join('\n  '));
    moved.add(namespace);
    return deployed;
  }

  return {
    check: (composition, specs) => void end.backend.check(end.adapt(composition), { specs }),
    async apply(given, instance, specs): Promise<Applied> {
      const composition = end.adapt(given);
      const { status } = moved.has(instance.namespace)
        ? await deployVia(cluster, to, composition, { ...instance, timeoutMs })
        : await createAndMove(composition, instance, specs);
      const resource = to.instance(composition, instance)?.manifest;
      if (!resource) return { status: async () => status as JsonObject };
      const ref = refOf(resource as KubeObject);
      return { ref, status: async () => usersStatus(end.controller, await client.get(ref)) };
    },
    async remove(_, { name, namespace }) {
      await cluster.delete({ name, namespace, timeoutMs, pruneClaims: true });
    },
    async close() {
      const present = await cluster.list({ namespace: INSTALLED_IN });
      const ours = present.filter(({ name }) => installed.has(name));
      // One that a failed case still uses is refused, and stays for a look.
      await Promise.allSettled(ours.map(({ name, namespace }) => cluster.delete({ name, namespace, timeoutMs })));
      cluster.close();
    },
  };
}

function moveDriver(end: Controlled, from: Backend, to: Backend): Driver {
  const { definedBy } = end.controller;
  return {
    ...(to.controller ? end.driver : direct),
    name: `${from.name} to ${to.name}`,
    uses: [from.name, to.name],
    async open(run) {
      if (!(await run.client.resource(definedBy))) return { skipped: `the cluster does not serve ${definedBy.kind}` };
      return openMoves(end, from, to, run);
    },
  };
}

export const moves: readonly Driver[] = [onKro, onCrossplane].flatMap((end) => [
  moveDriver(end, directBackend, end.backend),
  moveDriver(end, end.backend, directBackend),
]);
