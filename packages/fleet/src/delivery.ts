// What a back end emits is deployed by the direct engine, as a small composition of those objects. So it has a record
// and a history, and can be listed, rolled back and deleted like any instance.
import type { Client } from '@trivet/client';
import { type Composition, compose, type Definition, type Handle, resource, type Schema } from '@trivet/core';
import type { EmittedObject, Installation } from '@trivet/core/backend';
import { type Deployed, type DeployOptions, type Direct, type SpecOptions, step } from '@trivet/direct';
import { pinAll } from './rollout/pin.js';
import { untilServed } from './until-served.js';

/** One deploy by the direct engine. */
export interface Delivery extends SpecOptions, Pick<DeployOptions, 'statusFrom' | 'replace'> {
  readonly composition: Composition;
}

/** The namespace of the records of installations, which every cluster has. */
export const INSTALLATIONS = 'default';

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
  return compose({ apiVersion: 'trivet.dev/v1', kind, spec, formerFields }, body);
}

/** `prelude` may declare something that an object must wait for, once its `earlier` ones are ready. */
function declareAll(
  objects: readonly EmittedObject[],
  prelude?: (object: EmittedObject, earlier: object) => object | undefined,
): Handle[] {
  const handles = new Map<string, Handle>();
  for (const object of objects) {
    const { id, manifest, after = [] } = object;
    const namespaced = manifest.metadata.namespace !== undefined;
    const earlier = after.map((each) => handles.get(each));
    handles.set(id, resource(id, manifest, { namespaced, dependsOn: [...earlier, prelude?.(object, earlier)] }));
  }
  return [...handles.values()];
}

export function installationDelivery(client: Client, installation: Installation): Delivery {
  const { name, kind, objects, serves, pins, composition: source } = installation;
  const pinFirst = ({ id, manifest }: EmittedObject, dependsOn: object): object | undefined => {
    if (!source || id !== pins?.before) return undefined;
    const subject = { kind: source.definition, template: manifest.metadata.name };
    return step('pin', {}, (_, { signal }) => pinAll(client, pins.staging, subject, signal), { dependsOn });
  };
  const composition = wrap(kind.slice(0, 63), { spec: NO_SPEC }, () => {
    const dependsOn = declareAll(objects, pinFirst);
    if (serves) step('served', {}, (_, { signal }) => untilServed(client, serves, signal), { dependsOn });
  });
  const isReplacing = objects.some(({ isDisposable }) => isDisposable);
  return { composition, name, namespace: INSTALLATIONS, ...(isReplacing && { replace: true }) };
}

/** The kind that the record of a controller's instance names. */
export function kindVia(backend: string, kind: string): string {
  const joined = `${kind}Via${backend.charAt(0).toUpperCase()}${backend.slice(1)}`;
  return joined.replace(/[^A-Za-z0-9]/g, '').slice(0, 63);
}

/** The object that stands for an instance on a back end. Its live status is the instance's, and its spec is remembered. */
export function instanceDelivery(
  backend: string,
  object: EmittedObject,
  { definition }: Composition,
  { name, namespace, spec, secrets }: SpecOptions,
): Delivery {
  const composition = wrap(kindVia(backend, object.manifest.kind), definition, () => void declareAll([object]));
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
