import { hash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { type Client, type KubeObject, type ObjectRef, refOf } from '@trivet/client';
import type { Composition, Manifest } from '@trivet/core';
import { valueAt } from '@trivet/core/data';
import { groupKind } from '@trivet/core/kubernetes';
import { type FunctionRequest, type FunctionResponse, runPipeline } from '@trivet/crossplane';
import { conditionsOf } from './controller.js';

const MOST_CALLS = 6;
const LISTER = 'apiextensions.crossplane.io/composite';
const KEY = 'crossplane.io/composition-resource-name';

type Selector = NonNullable<NonNullable<FunctionResponse['requirements']>['resources']>[string];

/** What a Function runs: a composition, or any other code that speaks the protocol. */
export type Code = Composition | { run(request: FunctionRequest): FunctionResponse | Promise<FunctionResponse> };

interface Status {
  readonly conditions: readonly { readonly type: string }[];
}

const condition = (type: string, isTrue: boolean, more: object = {}) => ({
  type,
  status: isTrue ? 'True' : 'False',
  ...more,
});

const managerFor = (composite: KubeObject): string =>
  `apiextensions.crossplane.io/composed/${hash('sha256', composite.metadata.name + groupKind(composite), 'hex')}`;

/** Does for one composite what Crossplane's reconciler does, by server-side apply to a real API server. */
export class CompositeReconciler {
  /** By key, as of the last reconcile. */
  private readonly refs = new Map<string, ObjectRef>();

  constructor(
    private readonly client: Client,
    private readonly composition: Code,
    private readonly composite: Manifest,
  ) {}

  /** Reads the composite, unless it is `given`. A failure shows as `Synced=False`, and the next reconcile tries again. */
  async reconcile(given?: KubeObject): Promise<void> {
    const ref = refOf(this.composite as KubeObject);
    // Its kind may not be served yet.
    const composite = given ?? (await this.client.get(ref).catch(() => undefined));
    if (!composite || composite.metadata.deletionTimestamp) return;

    const unsynced = (more: object): Status => ({
      ...(composite.status as object),
      conditions: [condition('Synced', false, more)],
    });
    const isPaused = composite.metadata.annotations?.['crossplane.io/paused'] === 'true';
    const { conditions, ...fields } = isPaused
      ? unsynced({ reason: 'ReconcilePaused' })
      : await this.compose(composite).catch(({ message }: Error) => unsynced({ message }));

    // Like Crossplane, it stamps the generation that the composite has once its objects are listed.
    const { metadata } = isPaused ? composite : await this.listObjects(composite);
    const stamped = conditions.map((each) => ({ ...each, observedGeneration: metadata.generation }));
    const older = conditionsOf(composite).filter(({ type }) => !conditions.some((each) => each.type === type));
    const patch = [{ op: 'add', path: '/status', value: { ...fields, conditions: [...stamped, ...older] } }];
    await this.client.patch(ref, patch, { type: 'json', subresource: 'status' }).catch(() => {});
  }

  /** Applies and deletes what the function asks for, and gives the composite's new status. */
  private async compose(composite: KubeObject): Promise<Status> {
    const { desired, conditions = [] } = await this.runFunction(composite);
    const resources = desired?.resources ?? {};
    for (const [key, ref] of this.refs) {
      if (Object.hasOwn(resources, key)) continue;
      await this.client.delete(ref, { propagationPolicy: 'Foreground' });
      this.refs.delete(key);
    }
    for (const [key, { resource }] of Object.entries(resources)) {
      const object = this.asComposed(key, resource as KubeObject, composite);
      this.refs.set(key, refOf(await this.client.apply(object, { fieldManager: managerFor(composite), force: true })));
    }
    const isReady = desired?.composite?.ready ?? Object.values(resources).every(({ ready }) => ready);
    return {
      ...(desired?.composite?.resource?.status as object),
      conditions: [condition('Synced', true), condition('Ready', isReady), ...conditions],
    };
  }

  /** Crossplane sees only the objects that the composite lists, each under the key in its annotation. */
  private async observe({ spec, metadata }: KubeObject): Promise<Record<string, { resource: KubeObject }>> {
    const listed = (valueAt(spec, ['crossplane', 'resourceRefs']) ?? []) as ObjectRef[];
    const found = await Promise.all(listed.map((ref) => this.client.get({ namespace: metadata.namespace, ...ref })));
    const resources: Record<string, { resource: KubeObject }> = {};
    this.refs.clear();
    for (const resource of found) {
      const key = resource?.metadata.annotations?.[KEY];
      if (!resource || key === undefined) continue;
      resources[key] = { resource };
      this.refs.set(key, refOf(resource));
    }
    return resources;
  }

  private async listObjects(composite: KubeObject): Promise<KubeObject> {
    const { apiVersion, kind } = composite;
    const { name, namespace, uid } = composite.metadata;
    const resourceRefs = [...this.refs.values()].map((ref) => (namespace ? { ...ref, namespace: undefined } : ref));
    const listing = { apiVersion, kind, metadata: { name, namespace, uid }, spec: { crossplane: { resourceRefs } } };
    // The server takes no patch of a spec that lacks a required field.
    return this.client.apply(listing, { fieldManager: LISTER, force: true }).catch(() => composite);
  }

  /** Calls until the function asks for the same resources twice running. */
  private async runFunction(composite: KubeObject): Promise<FunctionResponse> {
    const { composition: code } = this;
    const resources = await this.observe(composite);
    let request = { observed: { composite: { resource: composite }, resources } } as FunctionRequest;
    let asked = {};
    for (let call = 1; call <= MOST_CALLS; call++) {
      const response = 'run' in code ? await code.run(request) : runPipeline(code, request);
      const [failure] = response.results ?? [];
      if (failure) throw new Error(`the pipeline step returned a fatal result: ${failure.message}`);
      const selectors = response.requirements?.resources ?? {};
      if (isDeepStrictEqual(selectors, asked)) return response;
      asked = selectors;
      const answers = Object.entries(selectors).map(async ([key, selector]) => {
        const found = await this.fetch(selector);
        return [key, { items: found.map((resource) => ({ resource })) }];
      });
      request = {
        ...request,
        context: response.context,
        requiredResources: Object.fromEntries(await Promise.all(answers)),
      };
    }
    throw new Error('The requirements did not settle.');
  }

  private async fetch({
    apiVersion,
    kind,
    namespace,
    matchName,
    matchLabels,
  }: Selector): Promise<readonly KubeObject[]> {
    if (matchName !== undefined) {
      const found = await this.client.get({ apiVersion, kind, namespace, name: matchName });
      return found ? [found] : [];
    }
    const labelSelector = Object.entries(matchLabels?.labels ?? {})
      .map(([key, value]) => `${key}=${value}`)
      .join();
    return (await this.client.list({ apiVersion, kind, namespace, labelSelector })).items;
  }

  /** With Crossplane's marks. An object that has been observed keeps its name, whatever the function says. */
  private asComposed(key: string, object: KubeObject, composite: KubeObject): KubeObject {
    const { apiVersion, kind } = composite;
    const { name, namespace, uid } = composite.metadata;
    const generatedName = `${name}-${hash('sha256', uid + key, 'hex').slice(0, 12)}`;
    const metadata = {
      ...object.metadata,
      name: this.refs.get(key)?.name ?? object.metadata?.name ?? generatedName,
      namespace: namespace ?? object.metadata?.namespace,
      labels: { ...object.metadata?.labels, 'crossplane.io/composite': name },
      annotations: { ...object.metadata?.annotations, [KEY]: key },
      ownerReferences: [{ apiVersion, kind, name, uid: String(uid), controller: true, blockOwnerDeletion: true }],
    };
    return { ...object, metadata };
  }
}
