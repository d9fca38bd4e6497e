// Fills a cluster with instances. No controller runs, so this leaves the marks that kro and Crossplane would.
import { type Client, type KubeObject, refOf } from '@trivet/client';
import { render } from '@trivet/core';
import { groupKind } from '@trivet/core/kubernetes';
import { connect, type Direct } from '@trivet/direct';
import type { ControlPlane } from '@trivet/testing';
import { SHOP, shopOf } from './shop.js';

export type BackendName = keyof typeof CREATORS;

interface Instance {
  readonly name: string;
  readonly namespace: string;
  readonly spec: { readonly team: string; readonly password: string };
}

const NAMESPACES = 20;
const AT_ONCE = 16;
const running = shopOf('1');

const CRD = {
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: 'shops.bench.trivet.dev' },
  spec: {
    group: 'bench.trivet.dev',
    scope: 'Namespaced',
    names: { kind: SHOP.kind, plural: 'shops' },
    versions: [
      {
        name: 'v1',
        served: true,
        storage: true,
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
};

function applyWith(client: Client, fieldManager: string, object: KubeObject, marks: Partial<KubeObject['metadata']>) {
  const labels = { ...object.metadata.labels, ...marks.labels };
  return client.apply({ ...object, metadata: { ...object.metadata, ...marks, labels } }, { fieldManager });
}

async function createOnKro({ client }: Direct, instance: Instance): Promise<void> {
  const { name, namespace, spec } = instance;
  const objects = render(running, instance).objects as KubeObject[];
  const kinds = [...new Set(objects.map(groupKind))].join();
  const annotations = { 'applyset.kubernetes.io/contains-group-kinds': kinds };
  const metadata = { name, namespace, annotations, finalizers: ['kro.run/finalizer'] };
  const created = await client.create({ ...SHOP, metadata, spec });
  for (const object of objects) {
    const id = object.metadata.name.slice(name.length + 1);
    const labels = { 'kro.run/instance-id': String(created.metadata.uid), 'kro.run/node-id': id };
    await applyWith(client, 'kro.run/applyset', object, { labels });
  }
}

async function createOnCrossplane({ client }: Direct, instance: Instance): Promise<void> {
  const { name, namespace, spec } = instance;
  const objects = render(running, instance).objects as KubeObject[];
  const crossplane = { resourceRefs: objects.map(refOf) };
  const created = await client.create({ ...SHOP, metadata: { name, namespace }, spec: { ...spec, crossplane } });
  for (const object of objects) {
    await applyWith(client, 'apiextensions.crossplane.io/composed', object, {
      labels: { 'crossplane.io/composite': name },
      annotations: { 'crossplane.io/composition-resource-name': object.metadata.name.slice(name.length + 1) },
      ownerReferences: [{ ...SHOP, name, uid: String(created.metadata.uid), controller: true }],
    });
  }
}

const CREATORS = {
  direct: (cluster: Direct, instance: Instance): Promise<unknown> => cluster.deploy(running, instance),
  kro: createOnKro,
  crossplane: createOnCrossplane,
};

export const BACKENDS = Object.keys(CREATORS) as BackendName[];

export async function populate(plane: ControlPlane, backend: BackendName, count: number): Promise<void> {
  const cluster = await connect({ kubeconfig: plane.kubeconfig });
  if (backend !== 'direct') {
    await cluster.client.create(CRD);
    await plane.kubectl(['wait', '--for=condition=Established', `crd/${CRD.metadata.name}`]);
  }
  for (let index = 0; index < NAMESPACES; index++) {
    await cluster.client.create({ apiVersion: 'v1', kind: 'Namespace', metadata: { name: `team-${index}` } });
  }

  let next = 0;
  const work = async (): Promise<void> => {
    while (next < count) {
      const index = next++;
      const team = `team-${index % NAMESPACES}`;
      const spec = { team, password: `password-of-shop-${index}` };
      await CREATORS[backend](cluster, { name: `shop-${index}`, namespace: team, spec });
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
  cluster.client.close();
}
