// Crossplane's part, played by this process, for a cluster that has none. Tests that pass here also run against the real
// one, which is what keeps it honest. It shows nothing of gRPC, TLS, RBAC, the package manager or Crossplane's timing.
import { setTimeout as sleep } from 'node:timers/promises';
import { type Client, type KubeObject, refOf, type TypeRef } from '@trivet/client';
import type { Manifest } from '@trivet/core';
import { valueAt } from '@trivet/core/data';
import { type Code, CompositeReconciler } from '../drivers/composite-reconciler.js';
import { holds } from '../drivers/controller.js';
import { crdOf } from '../drivers/pipeline.js';
import { COMPOSITION, FUNCTION, REVISION, report, serveKinds, XRD } from './kinds.js';
import { revise, revisionFor } from './revisions.js';

const PASS_EVERY_MS = 250;
/** How long a composite that is ready, and that nobody has edited, is left alone. */
const REST_MS = 2000;
const FINALIZER = 'composite.apiextensions.crossplane.io';

class StandIn {
  /** By a composite's UID: its state at the last reconcile, and the time of that. */
  private readonly seen = new Map<unknown, { readonly state: string; readonly at: number }>();

  constructor(
    private readonly client: Client,
    private readonly images: ReadonlyMap<string, Code>,
  ) {}

  /** Whatever fails, such as a write that crosses another, is tried again in the next pass. */
  async pass(): Promise<void> {
    const { client } = this;
    const list = async (type: TypeRef): Promise<readonly KubeObject[]> => (await client.list(type)).items;
    const [xrds = [], functions = [], compositions = [], revisions = []] = await Promise.all(
      [XRD, FUNCTION, COMPOSITION, REVISION].map(list),
    );
    const serveKind = async (xrd: KubeObject): Promise<void> => {
      const type = await this.define(xrd);
      const reconcile = (composite: KubeObject) => this.reconcile(composite, functions, revisions);
      await Promise.allSettled((await list(type)).map(reconcile));
    };
    await Promise.allSettled([
      ...functions.map((each) => report(client, each, 'Installed', 'Healthy')),
      ...compositions.map((each) => revise(client, each, revisions)),
      ...xrds.map(serveKind),
    ]);
  }

  private async define(xrd: KubeObject): Promise<TypeRef> {
    const { apiVersion, kind, metadata } = xrd;
    const version = valueAt(xrd.spec, ['versions', 0, 'name']);
    const type = {
      apiVersion: `${valueAt(xrd.spec, ['group'])}/${version}`,
      kind: String(valueAt(xrd.spec, ['names', 'kind'])),
    };
    if (holds(xrd, 'Established')) return type;

    const { name, uid } = metadata;
    const ownerReferences = [{ apiVersion, kind, name, uid, controller: true }];
    const crd = crdOf({ apiVersion, kind, metadata: { name, ownerReferences }, spec: xrd.spec } as Manifest);
    await this.client.apply(crd as KubeObject, { fieldManager: 'crossplane', force: true });
    await this.client.list(type);
    await report(this.client, xrd, 'Established');
    return type;
  }

  private async reconcile(
    composite: KubeObject,
    functions: readonly KubeObject[],
    revisions: readonly KubeObject[],
  ): Promise<void> {
    const { client } = this;
    const { uid, resourceVersion, deletionTimestamp, finalizers = [], annotations } = composite.metadata;
    const edit = (metadata: object, more: object = {}) =>
      client.patch(
        refOf(composite),
        { metadata: { ...metadata, resourceVersion }, ...more },
        { fieldManager: 'crossplane' },
      );
    const isPaused = annotations?.['crossplane.io/paused'] === 'true';
    if (deletionTimestamp) return void (await edit({ finalizers: finalizers.filter((each) => each !== FINALIZER) }));

    const chosen = revisionFor(composite, revisions);
    if (!chosen) return;
    if (!isPaused && (chosen.settings || !finalizers.includes(FINALIZER))) {
      const crossplane = chosen.settings ?? {};
      return void (await edit({ finalizers: [...new Set([...finalizers, FINALIZER])] }, { spec: { crossplane } }));
    }

    const called = valueAt(chosen.revision.spec, ['pipeline', 0, 'functionRef', 'name']);
    const image = String(valueAt(functions.find(({ metadata }) => metadata.name === called)?.spec, ['package']));
    const state = `${resourceVersion} ${image}`;
    const last = this.seen.get(uid);
    if (last?.state === state && holds(composite, 'Ready') && Date.now() < last.at + REST_MS) return;
    this.seen.set(uid, { state, at: Date.now() });

    const code = this.images.get(image) ?? { run: () => Promise.reject(new Error(`cannot run ${called}`)) };
    await new CompositeReconciler(client, code, composite as Manifest).reconcile(composite);
  }
}

/** A Function runs the code that `images` has for its package. Gives what stops it. */
export async function runStandIn(client: Client, images: ReadonlyMap<string, Code>): Promise<() => Promise<void>> {
  await serveKinds(client);
  const standIn = new StandIn(client, images);
  let isRunning = true;
  const running = (async () => {
    for (; isRunning; await sleep(PASS_EVERY_MS)) await standIn.pass();
  })();
  return () => {
    isRunning = false;
    return running;
  };
}
