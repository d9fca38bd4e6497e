import { type KubeObject, refOf } from '@trivet/client';
import { type Case, example, type Place } from '../case.js';

const GROUP = 'cloud.example.com';

/** What the made-up cloud reports for each kind. */
const provisioned: Record<string, (name: string) => object> = {
  Network: (name) => ({ id: `id-${name}`, zones: ['a', 'b'] }),
  Subnet: (name) => ({ id: `id-${name}` }),
  Cluster: (name) => ({ endpoint: `https://${name}.example.com` }),
};

function definition(kind: string): KubeObject {
  const plural = `${kind.toLowerCase()}s`;
  const free = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };
  const schema = { openAPIV3Schema: { type: 'object', properties: { spec: free, status: free } } };
  const version = { name: 'v1', served: true, storage: true, subresources: { status: {} }, schema };
  return {
    apiVersion: 'apiextensions.k8s.io/v1',
    kind: 'CustomResourceDefinition',
    metadata: { name: `${plural}.${GROUP}` },
    spec: { group: GROUP, scope: 'Namespaced', names: { kind, plural }, versions: [version] },
  };
}

async function provider({ client, namespace }: Place): Promise<void> {
  for (const [kind, report] of Object.entries(provisioned)) {
    for (const object of (await client.list({ apiVersion: `${GROUP}/v1`, kind, namespace })).items) {
      const { name, generation: observedGeneration } = object.metadata;
      const conditions = [{ type: 'Ready', status: 'True', observedGeneration }];
      await client.patch(
        refOf(object),
        { status: { atProvider: report(name), conditions } },
        { subresource: 'status' },
      );
    }
  }
}

export default [
  {
    name: 'network',
    file: example('network.ts'),
    given: Object.keys(provisioned).map(definition),
    operator: provider,
    steps: [{ region: 'eu' }, { region: 'eu', nodes: 5 }].map((spec) => ({
      spec,
      objects: [
        'Network/demo-network',
        'Subnet/demo-subnet-a-zone',
        'Subnet/demo-subnet-b-zone',
        'Cluster/demo-cluster',
      ],
      status: { ready: true, zones: 2, endpoint: 'https://demo-cluster.example.com' },
    })),
  },
] satisfies Case[];
