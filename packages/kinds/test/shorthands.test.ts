import { compose, external, orElse, render, resource, scope, when } from '@trivet/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import {
  autoscalerFor,
  configMap,
  deployment,
  ingressFor,
  secret,
  serviceFor,
  simpleCronJob,
  simpleDeployment,
  simpleJob,
  volumeClaim,
} from '../src/index.js';

const rendered = (body, observed?) =>
  render(compose({ apiVersion: 'example.com/v1', kind: 'App', spec: z.object({}) }, body), { name: 'app', observed });

test('a Deployment, its claim, Service, Ingress and autoscaler are wired up without a cluster', () => {
  const { resources, blocked } = rendered(() => {
    const metadata = { namespace: 'other' };
    const data = volumeClaim('data', { size: '1Gi', metadata });
    const env = { B: 0, A: false, UNSET: undefined, C: { secretKeyRef: { name: 'db', key: 'url' } } };
    const fields = { metadata, image: 'web:1', ports: { http: 8080, off: undefined }, env, mounts: { '/data': data } };
    const web = scope('shop', () => when(true, () => simpleDeployment('web', fields)));
    ingressFor('in', serviceFor('svc', web, { ports: { http: 80 } }), { host: 'example.com', tlsSecretName: 'tls' });
    serviceFor('all', web);
    autoscalerFor('scale', web, { max: 5 });
  });
  const labels = { 'app.kubernetes.io/name': 'app-shop-web' };
  expect(blocked).toEqual([]);
  expect(Object.values(resources).map(({ metadata }) => metadata.namespace)).toEqual(Array(6).fill('other'));
  expect(resources.data.spec).toEqual({ accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } });
  expect(resources['shop/web'].spec).toEqual({
    selector: { matchLabels: labels },
    template: {
      metadata: { labels },
      spec: {
        containers: [
          {
            name: 'main',
            image: 'web:1',
            env: [
              { name: 'A', value: 'false' },
              { name: 'B', value: '0' },
              { name: 'C', valueFrom: { secretKeyRef: { name: 'db', key: 'url' } } },
            ],
            ports: [{ name: 'http', containerPort: 8080 }],
            volumeMounts: [{ name: 'volume-0', mountPath: '/data' }],
          },
        ],
        volumes: [{ name: 'volume-0', persistentVolumeClaim: { claimName: 'app-data' } }],
      },
    },
  });
  expect(resources.svc.spec).toEqual({ selector: labels, ports: [{ name: 'http', port: 80, targetPort: 'http' }] });
  expect(resources.all.spec.ports).toEqual([{ name: 'http', port: 8080, targetPort: 'http' }]);
  const backend = { service: { name: 'app-svc', port: { name: 'http' } } };
  expect(resources.in.spec).toEqual({
    rules: [{ host: 'example.com', http: { paths: [{ path: '/', pathType: 'Prefix', backend }] } }],
    tls: [{ hosts: ['example.com'], secretName: 'tls' }],
  });
  expect(resources.scale.spec).toMatchObject({
    scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'app-shop-web' },
    maxReplicas: 5,
  });
});

test('a CronJob runs the pod that a Job would', () => {
  const { resources } = rendered(() => {
    simpleJob('once', { image: 'task', args: ['run'], backoffLimit: 0 });
    simpleCronJob('often', { image: 'task', args: ['run'], backoffLimit: 0, schedule: '@daily' });
  });
  const spec = { containers: [{ name: 'main', image: 'task', args: ['run'] }], restartPolicy: 'Never' };
  expect(resources.once.spec).toEqual({ backoffLimit: 0, template: { spec } });
  expect(resources.often.spec).toEqual({ schedule: '@daily', jobTemplate: { spec: resources.once.spec } });
});

test('Pending values and Pending maps give what plain ones give', () => {
  const plain = { image: 'web:1', env: { Z: 'z', A: 1 }, ports: { metrics: 9090, http: 80 }, host: 'example.com' };
  const objectsFrom = (take) =>
    rendered(
      () => {
        const source = external(
          'source',
          { apiVersion: 'example.com/v1', kind: 'Source', name: 's' },
          { readyWhen: 'exists' },
        );
        const { image, env, ports, host, tlsSecretName } = take(source.status);
        ingressFor('in', serviceFor('svc', simpleDeployment('web', { image, env, ports })), { host, tlsSecretName });
      },
      { source: { status: plain } },
    ).objects;
  const whole = ({ image, env, ports, host, none }) => ({
    image,
    env,
    ports,
    host,
    tlsSecretName: orElse(none, undefined),
  });
  const single = ({ image, env, ports, host }) => ({
    image,
    host,
    env: { Z: env.Z, A: env.A, NONE: orElse(env.NONE, undefined) },
    ports: { metrics: ports.metrics, http: ports.http },
  });
  const expected = objectsFrom(() => plain);
  expect(expected).toHaveLength(3);
  expect(objectsFrom(whole)).toEqual(expected);
  expect(objectsFrom(single)).toEqual(expected);
});

const web = (fields = {}) => simpleDeployment('web', { image: 'web', ports: { grpc: 9000 }, ...fields });

const podOf = (body, observed?) => rendered(() => void body(), observed).resources.web.spec.template;

test('each kind is mounted as what it is, and what is absent is left out', () => {
  const { spec } = podOf(() =>
    web({
      mounts: {
        '/off': undefined,
        '/settings': configMap('settings', {}),
        '/tls': secret.external('tls', { name: 'wildcard' }),
        '/untyped': resource('plain', { apiVersion: 'v1', kind: 'Secret' }),
        '/tmp': { emptyDir: {} },
        '/cache': { name: 'cache', emptyDir: { sizeLimit: '1Gi' } },
      },
    }),
  );
  expect(spec.volumes).toEqual([
    { name: 'volume-1', configMap: { name: 'app-settings' } },
    { name: 'volume-2', secret: { secretName: 'wildcard' } },
    { name: 'volume-3', secret: { secretName: 'app-plain' } },
    { name: 'volume-4', emptyDir: {} },
    { name: 'cache', emptyDir: { sizeLimit: '1Gi' } },
  ]);
  expect(spec.containers[0].volumeMounts.map(({ name, mountPath }) => `${name} ${mountPath}`)).toEqual([
    'volume-1 /settings',
    'volume-2 /tls',
    'volume-3 /untyped',
    'volume-4 /tmp',
    'cache /cache',
  ]);
});

test.each([true, false])('a source under a live condition that is %s comes and goes with it', (on) => {
  const body = () => {
    const source = external('source', { apiVersion: 'a.io/v1', kind: 'Source', name: 's' }, { readyWhen: 'exists' });
    const login = when(source.status.on, () => secret('login', {}));
    web({ mounts: { '/login': login }, envFrom: [configMap('settings', {}), login, { prefix: 'A_' }] });
  };
  const { spec } = podOf(body, { source: { status: { on } } });
  expect(spec.volumes).toEqual(on ? [{ name: 'volume-0', secret: { secretName: 'app-login' } }] : []);
  expect(spec.containers[0].envFrom).toEqual([
    { configMapRef: { name: 'app-settings' } },
    ...(on ? [{ secretRef: { name: 'app-login' } }] : []),
    { prefix: 'A_' },
  ]);
});

test('an item of a live list is mounted by its kind', () => {
  const body = () => web({ mounts: { '/first': secret.external('all', { labels: { a: 'b' } })[0] } });
  const { spec } = podOf(body, { all: [{ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'found' } }] });
  expect(spec.volumes).toEqual([{ name: 'volume-0', secret: { secretName: 'found' } }]);
});

test('a Service follows a selector and a list of ports, and no label of the pod breaks that selector', () => {
  const { resources } = rendered(() => {
    const ports = [{ containerPort: 53, protocol: 'UDP' }];
    const dns = web({ ports, selector: { app: 'dns' }, podLabels: { app: 'other', tier: 'edge' } });
    serviceFor('svc', dns);
    serviceFor('own', dns, { ports: [{ port: 5353, targetPort: 53 }] });
  });
  expect(resources.web.spec.template.metadata.labels).toEqual({ app: 'dns', tier: 'edge' });
  expect(resources.svc.spec).toEqual({ selector: { app: 'dns' }, ports: [{ port: 53, protocol: 'UDP' }] });
  expect(resources.own.spec.ports).toEqual([{ port: 5353, targetPort: 53 }]);
});

test('a misspelt field is warned of', () => {
  const emit = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
  onTestFinished(() => emit.mockRestore());
  rendered(() => void web({ livenesProbe: {}, replicas: 2 }));
  expect(emit.mock.calls.map(([message]) => message)).toEqual([
    expect.stringMatching(/"livenesProbe".*"livenessProbe"/s),
  ]);
});

test.each([
  ['a mount of another kind', () => web({ mounts: { '/a': deployment('d', {}) } }), '/a cannot take a Deployment'],
  ['a name as a mount', () => web({ mounts: { '/a': 'settings' } }), '/a cannot take this value'],
  ['variables from a claim', () => web({ envFrom: [volumeClaim('c', { size: '1' })] }), 'take a PersistentVolumeClaim'],
  ['envFrom without a list', () => web({ envFrom: configMap('c', {}) }), 'envFrom must be a list'],
  [
    'a port that a list lacks',
    () => serviceFor('s', web({ ports: [{ containerPort: 1 }] }), { ports: { a: 1 } }),
    '"a"',
  ],
  ['a list of ports', () => web({ ports: [80] }), 'Write ports: { http: 8080 }.'],
  ['a Service for no port', () => serviceFor('svc', simpleDeployment('web', { image: 'web' })), 'needs a port'],
  ['a misspelt port', () => serviceFor('svc', web(), { ports: { grcp: 1 } }), 'web has no port named "grcp"'],
  ['an Ingress to a missing port', () => ingressFor('in', serviceFor('svc', web()), { host: 'a' }), 'named "http"'],
  ['a Service for any Deployment', () => serviceFor('svc', deployment('own', {})), 'not come from simpleDeployment'],
  ['a variable that uses a later one', () => web({ env: { B: 'b', A: '$(B)' } }), 'A uses $(B)'],
])('refuses %s', (_, body, message) => {
  expect(() => rendered(() => void body())).toThrow(message);
});
