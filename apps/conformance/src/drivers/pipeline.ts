import { setTimeout as sleep } from 'node:timers/promises';
import type { Manifest } from '@trivet/core';
import { toXrd } from '@trivet/crossplane';
import type { Driver } from '../driver.js';
import { CompositeReconciler } from './composite-reconciler.js';
import { type Controller, holds, openController } from './controller.js';
import { crossplane, controller as real } from './crossplane.js';

const CRD = { apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition' };
const RECONCILE_EVERY_MS = 400;
const ANYTHING = { 'x-kubernetes-preserve-unknown-fields': true };

interface XrdSpec {
  versions: {
    referenceable?: boolean;
    schema: { openAPIV3Schema: { properties: Record<'spec' | 'status', { properties?: Record<string, object> }> } };
  }[];
}

/** The CRD that Crossplane would make of an XRD, so that the API server validates, defaults and prunes by it. */
export function crdOf(xrd: Manifest): Manifest {
  const spec = xrd.spec as unknown as XrdSpec;
  const versions = spec.versions.map(({ referenceable, ...version }) => {
    const { properties } = version.schema.openAPIV3Schema;
    properties.spec.properties = { ...properties.spec.properties, crossplane: ANYTHING };
    properties.status.properties = { ...properties.status.properties, conditions: ANYTHING };
    return { ...version, storage: referenceable, subresources: { status: {} } };
  });
  return { ...xrd, ...CRD, spec: { ...spec, versions } } as Manifest;
}

const controller: Controller = {
  ...real,
  definedBy: CRD,
  definitions: (composition, specs) => [crdOf(toXrd(composition, { specs }))],
  isDefined: (crd) => holds(crd, 'Established'),
};

/**
 * The Crossplane back end for a cluster that has no Crossplane. The function's pipeline and the API server are real,
 * and this process does Crossplane's part. It shows nothing of gRPC, TLS, RBAC or Crossplane's own timing.
 */
export const pipeline: Driver = {
  ...crossplane,
  async open(run) {
    const session = await openController(controller, run);
    if ('skipped' in session) return session;

    const reconcilers = new Map<string, CompositeReconciler>();
    let isOpen = true;
    const reconciling = (async () => {
      for (; isOpen; await sleep(RECONCILE_EVERY_MS)) {
        await Promise.all([...reconcilers.values()].map((reconciler) => reconciler.reconcile()));
      }
    })();

    return {
      check: session.check,
      apply(composition, instance, specs) {
        const composite = controller.instance(composition, instance);
        const reconciler =
          reconcilers.get(instance.namespace) ?? new CompositeReconciler(run.client, composition, composite);
        reconcilers.set(instance.namespace, reconciler);
        return session.apply(composition, instance, specs);
      },
      remove(composition, instance) {
        reconcilers.delete(instance.namespace);
        return session.remove(composition, instance);
      },
      async close() {
        isOpen = false;
        await reconciling;
        await session.close();
      },
    };
  },
};
