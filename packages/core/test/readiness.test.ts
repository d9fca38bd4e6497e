import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { trace } from '../src/backend.js';
import { compose, external, resource } from '../src/index.js';
import { judge, readinessFor } from '../src/readiness.js';

const condition = (type, status = 'True', more = {}) => ({ type, status, ...more });
const has = (...conditions) => ({ conditions });
const seen = (status) => ({ observedGeneration: 2, ...status });
const stale = (status) => ({ ...status, observedGeneration: 1 });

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
const CASES = {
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

const object = (status, spec?) => ({ metadata: { generation: 2 }, spec, status });

describe.each(Object.entries(CASES))('%s', (type, cases) => {
  const [apiVersion, kind] = type.split(' ');
  const rule = readinessFor({ apiVersion, kind });

  test.each(cases.map(([title, state, status, spec]) => ({ title, state, live: object(status, spec) })))(
    'that $title is $state',
    ({ state, live }) => {
      expect(judge(rule, live)).toEqual({ state, reason: expect.stringMatching(/^(?!.*undefined).+/) });
      expect(judge(rule, { ...live, metadata: { deletionTimestamp: 'now' } }).reason).toBe('is being deleted');
    },
  );
});

describe('a custom kind with a schema', () => {
  const stateOf = (properties, status) =>
    judge(readinessFor({ apiVersion: 'example.com/v1', kind: 'A', schema: () => ({ properties }) }), object(status))
      .state;

  test('is ready at once if it has no status', () => {
    expect(stateOf({ spec: {} }, undefined)).toBe('ready');
  });

  test('waits for a flag that its status has, and passes on its message', () => {
    const status = { properties: { applied: { type: 'boolean' }, message: { type: 'string' } } };
    const rule = readinessFor({
      apiVersion: 'postgresql.cnpg.io/v1',
      kind: 'Database',
      schema: () => ({ properties: { status } }),
    });
    expect(judge(rule, object({ applied: false, message: 'no such role' }))).toEqual({
      state: 'waiting',
      reason: expect.stringContaining('status.applied is false: no such role'),
    });
    expect([{}, { applied: true }].map((each) => judge(rule, object(each)).state)).toEqual(['waiting', 'ready']);
  });

  test('waits for any status if that has no conditions, and else for Ready', () => {
    const plain = { status: { properties: { url: {} } } };
    expect([stateOf(plain, undefined), stateOf(plain, { url: 'a' })]).toEqual(['waiting', 'ready']);
    expect(stateOf({ status: { properties: { url: {}, conditions: {} } } }, { url: 'a' })).toBe('waiting');
  });
});

describe('readyWhen', () => {
  const job = { apiVersion: 'batch/v1', kind: 'Job' };
  const started = readinessFor(job, (live) => live.status.active > 0);

  test('replaces the requirements, but not the failures or the test for a stale status', () => {
    const states = [undefined, { active: 1 }, stale({ active: 1 }), has(condition('Failed'))].map(
      (status) => judge(started, object(status)).state,
    );
    expect(states).toEqual(['waiting', 'ready', 'waiting', 'failed']);
  });

  test("'exists' asks for no more than that", () => {
    const states = [undefined, object(has(condition('Failed')))].map(
      (live) => judge(readinessFor(job, 'exists'), live).state,
    );
    expect(states).toEqual(['waiting', 'ready']);
  });
});

test("a reason passes on the controller's own words, and says what is only assumed", () => {
  const rule = readinessFor({ apiVersion: 'example.com/v1', kind: 'Unknown' });
  expect(
    judge(rule, object(has(condition('Ready', 'False', { reason: 'Quota', message: 'no room' })))).reason,
  ).toContain('Quota: no room');
  expect(judge(rule, object(undefined)).reason).toContain("a guess: to correct it, set readiness: { 'Kind.group'");
});

test("a provider's failure is told in its own words, with or without Ready", () => {
  const rule = readinessFor({ apiVersion: 's3.aws.upbound.io/v1beta1', kind: 'Bucket' });
  const failed = condition('Synced', 'False', { reason: 'ReconcileError', message: 'update failed: AccessDenied' });
  for (const status of [has(condition('Ready'), failed), has(condition('Ready', 'False'), failed), has(failed)]) {
    expect(judge(rule, object(status)).reason).toContain('update failed: AccessDenied');
  }
});

describe('readiness in a definition', () => {
  const widget = { apiVersion: 'example.com/v1', kind: 'Widget' };
  const define = (readiness, body) =>
    compose({ apiVersion: 'a.io/v1', kind: 'A', spec: z.object({}), readiness }, body);
  const statesOf = (composition, status) =>
    Object.fromEntries(
      [...trace(composition, { name: 'a' }).declarations].map(([id, { readiness }]) => [
        id,
        judge(readiness, object(status)).state,
      ]),
    );

  test('holds for every resource of the kind, unless that has its own', () => {
    const Inner = define(undefined, () => void resource('nested', widget));
    const Outer = define({ 'Widget.example.com': (live) => live.status.size > 1 }, () => {
      resource('plain', widget);
      resource('own', widget, { readyWhen: (live) => live.status.size > 5 });
      resource('other', { ...widget, apiVersion: 'other.com/v1' });
      external('read', { ...widget, name: 'w' });
      Inner('inner', {});
    });
    expect(statesOf(Outer, { size: 2 })).toEqual({
      plain: 'ready',
      own: 'waiting',
      other: 'waiting',
      read: 'ready',
      'inner/nested': 'ready',
    });
  });

  test("a nested composition's stays inside it, and gives way to the outer one's", () => {
    const Inner = define({ 'Widget.example.com': 'exists' }, () => void resource('nested', widget));
    const body = () => {
      Inner('inner', {});
      resource('after', widget);
    };
    expect(statesOf(define(undefined, body), undefined)).toEqual({ 'inner/nested': 'ready', after: 'waiting' });
    expect(statesOf(define({ 'Widget.example.com': () => false }, body), undefined)['inner/nested']).toBe('waiting');
  });

  test.each([{ Widget: 'exists' }, { 'example.com/v1/Widget': 'exists' }, { Service: true }, 'exists'])(
    'refuses %j',
    (readiness) => expect(() => define(readiness, () => {})).toThrow(/readiness/),
  );
});

const fixtures = new URL('../../../../shared/data/health.jsonl', import.meta.url);

describe.skipIf(!existsSync(fixtures))("Argo CD's health fixtures (needs ../shared)", () => {
  const rows = () =>
    readFileSync(fixtures, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
  const isReady = ({ generation, ...live }, type = live) =>
    judge(readinessFor(type), { ...live, metadata: { generation } }).state === 'ready';
  const shareReady = (some, type?) => some.filter((row) => isReady(row, type)).length / some.length;
  const healthy = () => rows().filter(({ health }) => health === 'Healthy');
  const others = () => rows().filter(({ health }) => health !== 'Healthy');

  test('most healthy objects are ready, and few others', () => {
    expect(shareReady(healthy())).toBeGreaterThanOrEqual(0.85);
    expect(shareReady(others())).toBeLessThanOrEqual(0.05);
  });

  test('the general rule alone tells most of them apart', () => {
    const unknown = { apiVersion: 'example.com/v1', kind: 'Unknown' };
    expect(shareReady(healthy(), unknown)).toBeGreaterThan(0.65);
    expect(shareReady(others(), unknown)).toBeLessThan(0.12);
  });

  test("agrees on all of providers' objects", () => {
    const ofProviders = rows().filter(({ apiVersion }) => /\.(upbound|aws\.crossplane)\.io\//.test(apiVersion));
    expect(ofProviders.length).toBeGreaterThan(15);
    expect(ofProviders.filter((row) => isReady(row) !== (row.health === 'Healthy'))).toEqual([]);
  });
});
