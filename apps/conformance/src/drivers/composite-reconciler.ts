import { isDeepStrictEqual } from 'node:util';
import { type Client, type KubeObject, type ObjectRef, refOf } from '@trivet/client';
import type { Composition, Manifest } from '@trivet/core';
import { type FunctionRequest, type FunctionResponse, runPipeline } from '@trivet/crossplane';

const MOST_CALLS = 6;
const MANAGER = 'apiextensions.crossplane.io/composed/conformance';

type Selector = NonNullable<NonNullable<FunctionResponse['requirements']>['resources']>[string];

const condition = (type: string, isTrue: boolean, message?: string): object => ({
  type,
  status: isTrue ? 'True' : 'False',
  message,
});

/** Does for one composite what Crossplane's reconciler does, by server-side apply to a real API server. */
export class CompositeReconciler {
  /** By key. Crossplane keeps these in the composite. */
  private readonly refs = new Map<string, ObjectRef>();

  constructor(
    private readonly client: Client,
    private readonly composition: Composition,
    private readonly composite: Manifest,
  ) {}

  /** A failure shows as `Synced=False`, and the next reconcile tries again. */
  async reconcile(): Promise<void> {
    // Its kind may not be served yet.
    const composite = await this.client.get(refOf(this.composite as KubeObject)).catch(() => undefined);
    if (!composite || composite.metadata.deletionTimestamp) return;
    const { conditions, ...fields } = await this.compose(composite).catch((error: Error) => ({
      ...(composite.status as object),
      conditions: [condition('Synced', false, error.message)],
    }));
    const { apiVersion, kind, metadata } = composite;
    const stamped = conditions.map((each) => ({ ...each, observedGeneration: metadata.generation }));
    const patch = [{ op: 'add', path: '/status', value: { ...fields, conditions: stamped } }];
    await this.client
      .patch({ apiVersion, kind, name: metadata.name, namespace: metadata.namespace }, patch, {
        type: 'json',
        subresource: 'status',
      })
      .catch(() => {});
  }

  /** Applies and deletes what the function asks for, and gives the composite's new status. */
  private async compose(composite: KubeObject): Promise<{ conditions: object[] }> {
    const { desired, conditions = [] } = await this.runFunction(composite);
    const resources = desired?.resources ?? {};
    for (const [key, ref] of this.refs) {
      if (Object.hasOwn(resources, key)) continue;
      await this.client.delete(ref, { propagationPolicy: 'Foreground' });
      this.refs.delete(key);
    }
    for (const [key, { resource }] of Object.entries(resources)) {
      const object = this.asComposed(key, resource as KubeObject, composite);
      this.refs.set(key, refOf(await this.client.apply(object, { fieldManager: MANAGER, force: true })));
    }
    const isReady = desired?.composite?.ready ?? Object.values(resources).every(({ ready }) => ready);
    return {
      ...(desired?.composite?.resource?.status as object),
      conditions: [condition('Synced', true), condition('Ready', isReady), ...conditions],
    };
  }

  /** Calls until the function asks for the same resources twice running. */
  private async runFunction(composite: KubeObject): Promise<FunctionResponse> {
    const resources: Record<string, { resource: KubeObject }> = {};
    for (const [key, ref] of this.refs) {
      const resource = await this.client.get(ref);
      if (resource) resources[key] = { resource };
      else this.refs.delete(key);
    }
    let request = { observed: { composite: { resource: composite }, resources } } as FunctionRequest;
    let asked = {};
    for (let call = 1; call <= MOST_CALLS; call++) {
      const response = runPipeline(this.composition, request);
      const [failure] = response.results ?? [];
      if (failure) throw new Error(failure.message);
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
    const metadata = {
      ...object.metadata,
      name: this.refs.get(key)?.name ?? object.metadata.name,
      namespace: namespace ?? object.metadata.namespace,
      labels: { ...object.metadata.labels, 'crossplane.io/composite': name },
      annotations: { ...object.metadata.annotations, 'crossplane.io/composition-resource-name': key },
      ownerReferences: [{ apiVersion, kind, name, uid: String(uid), controller: true, blockOwnerDeletion: true }],
    };
    return { ...object, metadata };
  }
}
