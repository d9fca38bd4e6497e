// Live objects and how each stands. Whatever prints a rule in another language is tested on them too.
import { existsSync, readFileSync } from 'node:fs';

export const condition = (type, status = 'True', more = {}) => ({ type, status, ...more });
export const has = (...conditions) => ({ conditions });
const seen = (status) => ({ observedGeneration: 2, ...status });
export const stale = (status) => ({ ...status, observedGeneration: 1 });

const rolled = seen({ replicas: 2, updatedReplicas: 2, readyReplicas: 2, availableReplicas: 2 });
const two = { replicas: 2 };
const onDelete = { updateStrategy: { type: 'OnDelete' } };
const daemons = seen({ desiredNumberScheduled: 2, updatedNumberScheduled: 2, numberAvailable: 2 });
const stuck = (reason) => [{ name: 'main', state: { waiting: { reason } } }];
const parent = (...conditions) => ({ parents: [{ conditions }] });

const flux = [
  ['has not been seen', 'waiting', { observedGeneration: -1 }],
  ['is ready', 'ready', seen(has(condition('Ready')))],
  ['was ready before the change', 'waiting', stale(has(condition('Ready')))],
  ['is retrying', 'waiting', seen(has(condition('Ready', 'False')))],
  ['has stalled', 'failed', seen(has(condition('Ready', 'False'), condition('Stalled')))],
];
const exists = [['exists', 'ready', undefined]];
const needing = (...types) => [
  ['is new', 'waiting', undefined],
  [`lacks ${types[0]}`, 'waiting', has(...types.map((type, index) => condition(type, index ? 'True' : 'False')))],
  [`is ${types.join(' and ')}`, 'ready', has(...types.map((type) => condition(type)))],
];
const earlier = { observedGeneration: 1 };
const fresh = (...types) => [
  ...needing(...types),
  ...types.map((old) => [
    `was ${old} before the change`,
    'waiting',
    has(...types.map((type) => condition(type, 'True', { observedGeneration: type === old ? 1 : 2 }))),
  ]),
];
const unpacking = (message, more = {}) => has(condition('Installed', 'False', { message, ...more }));
const crossplanePackage = [
  ...fresh('Installed', 'Healthy'),
  ['has no such tag', 'failed', unpacking('GET …/manifests/v9: MANIFEST_UNKNOWN: manifest unknown')],
  ['had no such tag before the change', 'waiting', unpacking('MANIFEST_UNKNOWN', earlier)],
  ['may yet get its pull secret', 'waiting', unpacking('UNAUTHORIZED: authentication required')],
];
const providerConfig = [
  ...exists,
  ['is in use', 'ready', { users: 3 }],
  ['says that it is not', 'waiting', has(condition('Ready', 'False'))],
];
const route = [
  ['has no parent yet', 'waiting', { parents: [] }],
  ['is accepted', 'ready', parent(condition('Accepted'))],
  ['was accepted before the change', 'waiting', parent(condition('Accepted', 'True', { observedGeneration: 1 }))],
];
const replicated = [
  ['has its pods', 'ready', rolled, two],
  ['lacks a pod', 'waiting', { ...rolled, availableReplicas: 1 }, two],
];

// By kind: what holds of an object at generation 2, its state, its status and its spec.
export const CASES = {
  'apps/v1 Deployment': [
    ...replicated,
    ['shows the status of before the update', 'waiting', stale(rolled), two],
    ['has only old pods available', 'waiting', { ...rolled, updatedReplicas: 0 }, two],
    ['still has an old pod', 'waiting', { ...rolled, replicas: 3 }, two],
    ['is scaled to zero', 'ready', seen(), { replicas: 0 }],
    ['has the default of one pod to come', 'waiting', seen()],
    ['passed its deadline', 'failed', seen(has(condition('Progressing', 'False'))), two],
    ['passed the deadline of an earlier rollout', 'waiting', stale(has(condition('Progressing', 'False'))), two],
  ],
  'apps/v1 ReplicaSet': replicated,
  'v1 ReplicationController': replicated,
  'apps/v1 StatefulSet': [
    ['has its pods', 'ready', rolled, two],
    ['is being updated', 'waiting', { ...rolled, updatedReplicas: 1 }, two],
    [
      'is updated up to its partition',
      'ready',
      { ...rolled, updatedReplicas: 1 },
      { ...two, updateStrategy: { rollingUpdate: { partition: 1 } } },
    ],
    ['is OnDelete with no ready pod', 'waiting', { ...rolled, readyReplicas: 0 }, { ...two, ...onDelete }],
    ['is OnDelete with old ready pods', 'ready', { ...rolled, updatedReplicas: 0 }, { ...two, ...onDelete }],
  ],
  'apps/v1 DaemonSet': [
    ['runs on each node', 'ready', daemons],
    ['has no node', 'waiting', seen({ desiredNumberScheduled: 0 })],
    ['is being updated', 'waiting', { ...daemons, updatedNumberScheduled: 1 }],
    ['is OnDelete with old pods', 'ready', { ...daemons, updatedNumberScheduled: 0 }, onDelete],
  ],
  'v1 Pod': [
    ['is running but not ready', 'waiting', { phase: 'Running', ...has(condition('Ready', 'False')) }],
    ['is ready', 'ready', has(condition('Ready'))],
    ['has succeeded', 'ready', { phase: 'Succeeded' }],
    ['has failed', 'failed', { phase: 'Failed' }],
    ['is in a crash loop', 'failed', { containerStatuses: stuck('CrashLoopBackOff') }],
    ['cannot pull its init image', 'failed', { initContainerStatuses: stuck('ImagePullBackOff') }],
    ['is being created', 'waiting', { containerStatuses: stuck('ContainerCreating') }],
  ],
  'batch/v1 Job': [
    ['has merely started', 'waiting', { startTime: '2025-01-01T00:00:00Z', active: 1 }],
    ['is suspended', 'waiting', has(condition('Suspended')), { suspend: true }],
    ['is complete', 'ready', has(condition('Complete'))],
    ['has failed', 'failed', has(condition('Failed'))],
    ['is bound to fail', 'failed', has(condition('FailureTarget'))],
  ],
  'v1 PersistentVolumeClaim': [
    ['is pending', 'waiting', { phase: 'Pending' }],
    ['is bound', 'ready', { phase: 'Bound' }],
    ['is lost', 'failed', { phase: 'Lost' }],
  ],
  'v1 Service': [
    ...exists,
    [
      'is a load balancer with only a cluster address',
      'waiting',
      { loadBalancer: {} },
      { type: 'LoadBalancer', clusterIP: '10.0.0.1' },
    ],
    [
      'is a load balancer with an address',
      'ready',
      { loadBalancer: { ingress: [{ hostname: 'a' }] } },
      { type: 'LoadBalancer' },
    ],
  ],
  'v1 ConfigMap': exists,
  'networking.k8s.io/v1 Ingress': exists,
  'apiextensions.k8s.io/v1 CustomResourceDefinition': [
    ...needing('Established'),
    ['has a name that is taken', 'failed', has(condition('NamesAccepted', 'False'))],
  ],
  'apiregistration.k8s.io/v1 APIService': needing('Available'),
  'source.toolkit.fluxcd.io/v1 HelmRepository': [...flux, ['is of type oci', 'ready', undefined, { type: 'oci' }]],
  'source.toolkit.fluxcd.io/v1 OCIRepository': flux,
  'source.toolkit.fluxcd.io/v1 GitRepository': flux,
  'helm.toolkit.fluxcd.io/v2 HelmRelease': [
    ...flux,
    ['is upgrading', 'waiting', seen(has(condition('Ready'), condition('Reconciling')))],
  ],
  'kustomize.toolkit.fluxcd.io/v1 Kustomization': flux,
  'kro.run/v1alpha1 ResourceGraphDefinition': [
    ['is new', 'waiting', undefined],
    [
      'would break its instances',
      'failed',
      has(condition('KindReady', 'False', { message: 'breaking changes detected' })),
    ],
    ['was refused before the change', 'waiting', has(condition('GraphAccepted', 'False', earlier))],
  ],
  'gateway.networking.k8s.io/v1 GatewayClass': needing('Accepted'),
  'gateway.networking.k8s.io/v1 Gateway': needing('Programmed'),
  'gateway.networking.k8s.io/v1 HTTPRoute': route,
  'gateway.networking.k8s.io/v1 GRPCRoute': route,
  'gateway.networking.k8s.io/v1 ReferenceGrant': exists,
  'apiextensions.crossplane.io/v2 CompositeResourceDefinition': fresh('Established'),
  'apiextensions.crossplane.io/v1beta1 EnvironmentConfig': exists,
  'pkg.crossplane.io/v1beta1 DeploymentRuntimeConfig': exists,
  'apiextensions.crossplane.io/v1 Composition': exists,
  'pkg.crossplane.io/v1 Function': crossplanePackage,
  'pkg.crossplane.io/v1 Provider': crossplanePackage,
  'pkg.crossplane.io/v1 Configuration': crossplanePackage,
  'aws.upbound.io/v1beta1 ProviderConfig': providerConfig,
  'aws.m.upbound.io/v1beta1 ClusterProviderConfig': providerConfig,
  's3.aws.m.upbound.io/v1beta1 Bucket': [
    ['is ready and synced', 'ready', has(condition('Ready'), condition('Synced', 'True', { observedGeneration: 2 }))],
    ['could not be updated', 'waiting', has(condition('Ready'), condition('Synced', 'False'))],
    ['may not be synced', 'waiting', has(condition('Ready'), condition('Synced', 'Unknown'))],
    ['was synced before the change', 'waiting', has(condition('Ready'), condition('Synced', 'True', earlier))],
  ],
  'example.com/v1 Unknown': [
    ...needing('Ready'),
    ['was ready before the change', 'waiting', stale(has(condition('Ready')))],
    [
      'has a Ready condition from before the change',
      'waiting',
      has(condition('Ready', 'True', { observedGeneration: 1 })),
    ],
    ['is reconciling', 'waiting', has(condition('Ready'), condition('Reconciling'))],
    ['has stalled', 'failed', has(condition('Stalled'))],
    ['has an empty status', 'waiting', {}],
    [
      'is Ready, whatever else is off',
      'ready',
      { phase: 'open', ...has(condition('Ready'), condition('Active', 'False')) },
    ],
    ['is Ready as a boolean', 'ready', has(condition('Ready', true))],
    ['is Ready and has failed', 'waiting', has(condition('Ready'), condition('Failed'))],
    ['is running but not Ready', 'waiting', { phase: 'Running', ...has(condition('Ready', 'Unknown')) }],
    ['is only Synced so far', 'waiting', has(condition('Synced'))],
    ['has only a part that is ready', 'waiting', has(condition('NetworkReady'))],
    ['is Available', 'ready', has(condition('Available'), condition('Installed'), condition('Degraded', 'False'))],
    ['was Available before the change', 'waiting', has(condition('Available', 'True', earlier))],
    ['is Available and progressing', 'waiting', has(condition('Available'), condition('Progressing'))],
    ['is Available but not reconciled', 'waiting', has(condition('Available'), condition('Reconciled', 'False'))],
    ['has a good phase', 'ready', { phase: 'Bound' }],
    ['has a good state in capitals', 'ready', { state: 'ACTIVE' }],
    ['has a state that only contains a good word', 'waiting', { state: 'NotReady' }],
    ['has a phase that nobody knows', 'waiting', { phase: 'Bootstrapping' }],
    ['has a good phase and bad health', 'waiting', { phase: 'Ready', health: 'red' }],
    ['has a state that is a map', 'waiting', { state: { ready: true } }],
    ['has a true flag', 'ready', { readyToUse: true }],
    ['has a false flag', 'waiting', { applied: false }],
    ['writes this generation as text', 'ready', { phase: 'Ready', observedGeneration: '2' }],
    ['writes an earlier one as text', 'waiting', { phase: 'Ready', observedGeneration: '1' }],
  ],
  'monitoring.coreos.com/v1 ServiceMonitor': exists,
  'velero.io/v1 VolumeSnapshotLocation': exists,
  'monitoring.coreos.com/v1 PrometheusRule': exists,
  'monitoring.coreos.com/v1 Prometheus': fresh('Reconciled', 'Available'),
  'argoproj.io/v1alpha1 Rollout': [
    ['is healthy', 'ready', { observedGeneration: '2', phase: 'Healthy' }],
    ['was healthy before the change', 'waiting', { observedGeneration: '1', phase: 'Healthy' }],
    ['is paused at a step', 'waiting', { observedGeneration: '2', phase: 'Paused' }],
    ['was aborted', 'failed', { observedGeneration: '2', phase: 'Degraded' }],
  ],
  'argoproj.io/v1alpha1 Workflow': [
    ['is running', 'waiting', { phase: 'Running' }],
    ['has succeeded', 'ready', { phase: 'Succeeded' }],
    ['has failed', 'failed', { phase: 'Failed' }],
  ],
  'argoproj.io/v1alpha1 ApplicationSet': [
    ...needing('ResourcesUpToDate'),
    ['has an error', 'waiting', has(condition('ResourcesUpToDate'), condition('ErrorOccurred'))],
  ],
  'argoproj.io/v1alpha1 Application': [
    ['is healthy and in sync', 'ready', { sync: { status: 'Synced' }, health: { status: 'Healthy' } }],
    ['could not be compared', 'waiting', { sync: { status: 'Unknown' }, health: { status: 'Healthy' } }],
  ],
  'tekton.dev/v1 PipelineRun': [
    ['is running', 'waiting', has(condition('Succeeded', 'Unknown'))],
    ['has failed', 'failed', has(condition('Succeeded', 'False'))],
  ],
};

export const object = (status, spec?) => ({ metadata: { generation: 2 }, spec, status });

const file = new URL('../../../../shared/data/health.jsonl', import.meta.url);
const lines = existsSync(file) ? readFileSync(file, 'utf8').trim().split('\n') : [];

/** Argo CD's health fixtures. There are none without `../shared`. */
export const fixtures = lines.map((line) => {
  const { health, generation, ...fields } = JSON.parse(line);
  return { health, live: { ...fields, metadata: { generation } } };
});

/** All of the objects above, with their types. */
export const samples = [
  ...Object.entries(CASES).flatMap(([type, cases]) => {
    const [apiVersion, kind] = type.split(' ');
    return cases.map(([, , status, spec]) => ({ apiVersion, kind, ...object(status, spec) }));
  }),
  ...fixtures.map(({ live }) => live),
].map((live) => JSON.parse(JSON.stringify({ ...live, spec: live.spec ?? {} })));
