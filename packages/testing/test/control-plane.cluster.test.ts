import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { connect } from 'node:net';
import { dirname } from 'node:path';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { startControlPlane } from '../src/index.js';

const cluster = await startControlPlane({
  pods: (pod) => (pod.metadata.name === 'chosen' ? 'unpullable' : undefined),
});
afterAll(cluster.stop);

const kubectl = (line) => cluster.kubectl(line.split(' '));
const create = (apiVersion, kind, name, spec) =>
  cluster.kubectl(['create', '-f', '-'], { input: JSON.stringify({ apiVersion, kind, metadata: { name }, spec }) });
const reaches = (object, path, value) =>
  vi.waitFor(
    async () => expect(await kubectl(`get ${object} -o jsonpath={${path}}`)).toMatch(new RegExp(`^${value}$`)),
    { timeout: 90_000, interval: 400 },
  );
const containers = (image = 'web') => [{ name: 'main', image }];
const workload = (app, spec = { containers: containers() }) => ({
  selector: { matchLabels: { app } },
  template: { metadata: { labels: { app } }, spec },
});
const claim = (storageClassName) => ({
  storageClassName,
  accessModes: ['ReadWriteOnce'],
  resources: { requests: { storage: '1Gi' } },
});

describe.concurrent('the stand-ins', () => {
  test('a Deployment becomes ready, and its pods go with it', async () => {
    await create('apps/v1', 'Deployment', 'web', { replicas: 2, ...workload('web') });
    await reaches('deployment/web', '.status.availableReplicas', 2);
    await kubectl('delete deployment/web --cascade=foreground');
    expect(await kubectl('get pods -l app=web -o name')).toBe('');
  });

  test('a DaemonSet gets its one pod', async () => {
    await create('apps/v1', 'DaemonSet', 'agent', workload('agent'));
    await reaches('daemonset/agent', '.status.numberAvailable', 1);
  });

  test.each([
    ['done', 'simulated.invalid/slow:200', 'Never', 'Complete'],
    ['fails', 'simulated.invalid/crashing', 'Never', 'Failed'],
    ['restarts', 'simulated.invalid/crashing', 'OnFailure', 'Failed'],
  ])('the Job %s, with %s and restarts %s, is %s', async (name, image, restartPolicy, condition) => {
    const template = { spec: { restartPolicy, containers: containers(image) } };
    await create('batch/v1', 'Job', name, { backoffLimit: 0, template });
    await reaches(`job/${name}`, `.status.conditions[?(@.type=="${condition}")].status`, 'True');
  });

  test.each([
    ['crash', 'simulated.invalid/crashing', 'CrashLoopBackOff', 'BackOff'],
    ['misspelt', 'simulated.invalid/crahsing', 'ImagePullBackOff', 'Failed'],
    ['chosen', 'web', 'ImagePullBackOff', 'Failed'],
  ])('the pod %s, with %s, is in %s', async (name, image, reason, event) => {
    await create('v1', 'Pod', name, { containers: containers(image) });
    await reaches(`pod/${name}`, '.status.containerStatuses[0].state.waiting.reason', reason);
    await reaches(`events --field-selector=involvedObject.name=${name},type=Warning`, '.items[0].reason', event);
  });

  test('a slow pod runs unready until its time is up or its annotation changes', async () => {
    await create('v1', 'Pod', 'slow', { containers: containers('simulated.invalid/slow:600000') });
    await reaches('pod/slow', '.status.containerStatuses[0].ready', false);
    await kubectl('annotate pod/slow testing.trivet.dev/pod=ready');
    await reaches('pod/slow', '.status.containerStatuses[0].ready', true);
  });

  test('a claim binds, and its volume goes with it', async () => {
    await create('v1', 'PersistentVolumeClaim', 'now', claim());
    await reaches('pvc/now', '.status.phase', 'Bound');
    await kubectl('delete pvc/now');
    await reaches('pv', '.items[?(@.spec.claimRef.name=="now")].metadata.name', '');
  });

  test('a claim that waits for its first consumer binds only with one', async () => {
    await create('v1', 'PersistentVolumeClaim', 'late', claim('wait-for-consumer'));
    await reaches('events --field-selector=involvedObject.name=late', '.items[0].reason', 'WaitForFirstConsumer');
    await reaches('pvc/late', '.status.phase', 'Pending');
    const volumes = [{ name: 'data', persistentVolumeClaim: { claimName: 'late' } }];
    await create('apps/v1', 'StatefulSet', 'db', workload('db', { containers: containers(), volumes }));
    await reaches('statefulset/db', '.status.readyReplicas', 1);
    await reaches('pvc/late', '.status.phase', 'Bound');
  });

  test('a load balancer and an Ingress get an address', async () => {
    await create('v1', 'Service', 'front', { type: 'LoadBalancer', ports: [{ port: 80 }] });
    const defaultBackend = { service: { name: 'front', port: { number: 80 } } };
    await create('networking.k8s.io/v1', 'Ingress', 'front', { defaultBackend });
    for (const kind of ['service', 'ingress']) {
      await reaches(`${kind}/front`, '.status.loadBalancer.ingress[0].ip', '192\\.0\\.2\\.\\d+');
    }
  });
});

test('a user has only the given permissions', async () => {
  const rules = [{ apiGroups: [''], resources: ['configmaps'], verbs: ['list'] }];
  const { kubeconfig } = await cluster.createUser({ namespace: 'default', rules });
  await expect(kubectl(`--kubeconfig=${kubeconfig} get configmaps`)).resolves.toContain('kube-root-ca.crt');
  await expect(kubectl(`--kubeconfig=${kubeconfig} get configmaps -n kube-system`)).rejects.toThrow('Forbidden');
  await expect(kubectl(`--kubeconfig=${kubeconfig} get secrets`)).rejects.toThrow('Forbidden');
});

test('data and stand-ins survive a restart of the API server', async () => {
  await kubectl('create configmap kept');
  await cluster.restartApiServer(async () => expect(await listens(cluster.server)).toBe(false));
  expect(await kubectl('get configmap/kept -o name')).toBe('configmap/kept\n');
  await create('v1', 'Pod', 'after', { containers: containers() });
  await reaches('pod/after', '.status.phase', 'Running');
});

test('nothing outlives an owner that is killed', async () => {
  const script = `
    const { default: setup } = await import('@trivet/testing/vitest');
    await setup();
    const { readFileSync } = await import('node:fs');
    const { server } = JSON.parse(readFileSync(process.env.KUBECONFIG, 'utf8')).clusters[0].cluster;
    console.log(JSON.stringify({ server, kubeconfig: process.env.KUBECONFIG }));`;
  const owner = spawn(process.execPath, ['--input-type=module', '-e', script], {
    cwd: import.meta.dirname,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const { server, kubeconfig } = JSON.parse(await once(owner.stdout, 'data'));
  expect(await listens(server)).toBe(true);
  owner.kill('SIGKILL');
  await expect.poll(() => existsSync(dirname(kubeconfig)), { timeout: 60_000 }).toBe(false);
  await expect.poll(() => listens(server), { timeout: 60_000 }).toBe(false);
});

async function listens(server) {
  const socket = connect(Number(new URL(server).port), '127.0.0.1');
  return once(socket, 'connect')
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}
