// What a back end emits is deployed by the direct engine, as a small composition of those objects. So it has a record
// and a history, and can be listed, rolled back and deleted like any instance.
import type { Client } from '@trivet/client';
import { type Composition, compose, type Definition, type Handle, resource, type Schema } from '@trivet/core';
import type { EmittedObject, Installation } from '@trivet/core/backend';
import { type Deployed, type DeployOptions, type Direct, type SpecOptions, step } from '@trivet/direct';
import { untilServed } from './until-served.js';

/** One deploy by the direct engine. */
export interface Delivery extends SpecOptions, Pick<DeployOptions, 'statusFrom' | 'replace'> {
  readonly composition: Composition;
}

const NO_SPEC: Schema = {
  '~standard': {
    vendor: 'trivet',
    validate: (value) => ({ value }),
    jsonSchema: { input: () => ({ type: 'object' }) },
  },
};

function wrap(
  kind: string,
  { spec, formerFields }: Pick<Definition, 'spec' | 'formerFields'>,
  body: () => void,
): Composition {
  return compose({ apiVersion: 'trivet.dev/v1', kind: kind.slice(0, 63), spec, formerFields }, body);
}

function declareAll(objects: readonly EmittedObject[]): Handle[] {
  const handles = new Map<string, Handle>();
  for (const { id, manifest, after = [] } of objects) {
    const namespaced = manifest.metadata.namespace !== undefined;
    const dependsOn = after.map((earlier) => handles.get(earlier));
    handles.set(id, resource(id, manifest, { namespaced, dependsOn }));
  }
  return [...handles.values()];
}

/** Its record is in `default`, which every cluster has. */
export function installationDelivery(client: Client, { name, kind, objects, serves }: Installation): Delivery {
  const composition = wrap(kind, { spec: NO_SPEC }, () => {
    const dependsOn = declareAll(objects);
    if (serves) step('served', {}, (_, { signal }) => untilServed(client, serves, signal), { dependsOn });
  });
  const isReplacing = objects.some(({ isDisposable }) => isDisposable);
  return { composition, name, namespace: 'default', ...(isReplacing && { replace: true }) };
}

/** The object that stands for an instance on a back end. Its live status is the instance's, and its spec is remembered. */
export function instanceDelivery(
  backend: string,
  object: EmittedObject,
  { definition }: Composition,
  { name, namespace, spec, secrets }: SpecOptions,
): Delivery {
  const kind = `${object.manifest.kind}Via${backend.charAt(0).toUpperCase()}${backend.slice(1)}`;
  const composition = wrap(kind.replace(/[^A-Za-z0-9]/g, ''), definition, () => void declareAll([object]));
  return { composition, name, namespace, spec, secrets, statusFrom: object.id };
}

/** Makes these deploys in order, and gives their results. */
export async function deliver(
  cluster: Direct,
  deliveries: readonly Delivery[],
  options: Omit<DeployOptions, keyof SpecOptions>,
): Promise<Deployed[]> {
  const results: Deployed[] = [];
  for (const [index, { composition, ...instance }] of deliveries.entries()) {
    // What comes later needs what comes earlier, so only the last may go without waiting.
    const wait = index < deliveries.length - 1 || options.wait;
    results.push(await cluster.deploy(composition, { ...options, ...instance, wait }));
  }
  return results;
}
