import { type KubeObject, type ObjectRef, refOf, type TypeRef } from '@trivet/client';
import { type Composition, compose, type JsonObject, type Manifest } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import { z } from 'zod';
import type { Instance, Run, Session } from '../driver.js';
import { eventually } from '../eventually.js';

/** A back end whose controller runs in the cluster, and is driven by objects. */
export interface Controller {
  /** The kind that defines compositions. A cluster that does not serve it has no such controller. */
  readonly definedBy: TypeRef;
  /** What defines the composition's kind. The first is of the kind `definedBy`. */
  definitions(composition: Composition, specs: readonly object[]): Manifest[];
  instance(composition: Composition, instance: Instance): Manifest;
  /** Whether the controller has made the kind, or all of an instance, for the object's current generation. */
  isDefined(definition: KubeObject): boolean;
  isReady(instance: KubeObject): boolean;
  /** The fields that the controller adds to the status. */
  readonly ownStatus: readonly string[];
}

interface Condition {
  readonly type: string;
  readonly status: string;
  readonly message?: string;
  readonly observedGeneration?: number;
}

export const conditionsOf = (object: KubeObject | undefined): Condition[] =>
  (object?.status as { conditions?: Condition[] } | undefined)?.conditions ?? [];

/** Whether each of these conditions is true, and not of an older generation. */
export const holds = (object: KubeObject, ...types: string[]): boolean =>
  types.every((wanted) =>
    conditionsOf(object).some(
      ({ type, status, observedGeneration = object.metadata.generation }) =>
        type === wanted && status === 'True' && observedGeneration === object.metadata.generation,
    ),
  );

/** An instance's status, without the fields that its controller adds. */
export function usersStatus({ ownStatus }: Controller, instance: KubeObject | undefined): JsonObject {
  const fields = Object.entries(instance?.status ?? {});
  return Object.fromEntries(fields.filter(([field]) => !ownStatus.includes(field)));
}

export async function openController(controller: Controller, run: Run): Promise<Session | { skipped: string }> {
  const { client, timeoutMs } = run;
  const installed: ObjectRef[] = [];
  const installing = new Map<Composition, Promise<void>>();

  const put = (manifest: Manifest): Promise<KubeObject> =>
    client.apply(manifest as KubeObject, { fieldManager: 'conformance', force: true });
  const reach = (ref: ObjectRef, test: (object: KubeObject) => boolean, patience = timeoutMs): Promise<void> =>
    eventually(patience, async () => {
      const live = await client.get(ref);
      if (!live || !test(live)) throw new Error(`${ref.kind} is not ready: ${JSON.stringify(conditionsOf(live))}`);
    });
  const remove = async (ref: ObjectRef): Promise<void> => {
    await client.delete(ref);
    await eventually(timeoutMs, async () => {
      if (await client.get(ref)) throw new Error(`${ref.kind} ${ref.name} is still there.`);
    });
  };
  const install = async (composition: Composition, specs: readonly object[]): Promise<ObjectRef> => {
    const manifests = controller.definitions(composition, specs);
    const refs = manifests.map((manifest) => refOf(manifest as KubeObject));
    // What is installed here is removed at the end, and removing a kind removes all its instances.
    for (const ref of refs) {
      if (await client.get(ref)) throw new Error(`${ref.kind} ${ref.name} exists already, and is left alone.`);
    }
    installed.push(...refs);
    for (const manifest of manifests) await put(manifest);
    return refs[0] as ObjectRef;
  };
  const close = async (): Promise<void> => void (await Promise.all(installed.map(remove)));

  const { kind } = controller.definedBy;
  if (!(await client.resource(controller.definedBy))) return { skipped: `the cluster does not serve ${kind}` };
  const ping = await install(pingComposition(), []);
  const isRunning = await reach(ping, controller.isDefined, Math.min(timeoutMs, 30_000)).then(
    () => true,
    () => false,
  );
  if (!isRunning) {
    await close();
    return { skipped: `no controller answered a ${kind}` };
  }

  return {
    check: (composition, specs) => void controller.definitions(composition, specs),
    async apply(composition, instance, specs) {
      const defined =
        installing.get(composition) ?? install(composition, specs).then((ref) => reach(ref, controller.isDefined));
      installing.set(composition, defined);
      await defined;
      const ref = refOf(await eventually(timeoutMs, () => put(controller.instance(composition, instance))));
      await reach(ref, controller.isReady);
      return { ref, status: async () => usersStatus(controller, await client.get(ref)) };
    },
    remove: (composition, instance) => remove(refOf(controller.instance(composition, instance) as KubeObject)),
    close,
  };
}

const pingComposition = (): Composition =>
  compose(
    { apiVersion: 'conformance.trivet.dev/v1', kind: 'Ping', spec: z.object({ text: z.string() }) },
    ({ text }) => {
      configMap('ping', { data: { text } });
    },
  );
