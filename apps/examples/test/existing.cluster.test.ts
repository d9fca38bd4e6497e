import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@trivet/direct';
import { findTool, startControlPlane } from '@trivet/testing';
import { afterAll, expect, test, vi } from 'vitest';
import { emptyFolder, project, root, typeErrors } from '../../cli/test/project.js';
import { trivet } from '../../cli/test/trivet.js';
import Shop, { shopFrom } from '../src/existing-yaml.js';
import Site, { siteFrom } from '../src/helm-chart.js';
import BackedUpVolume from '../src/imported-kinds.js';
import Wiki from '../src/shorthands.js';

const cluster = await startControlPlane();
const direct = await connect({ kubeconfig: cluster.kubeconfig });
afterAll(() => {
  direct.close();
  return cluster.stop();
});

const shared = join(root, '../shared/data');
const withShared = (title, run) => test.skipIf(!existsSync(shared))(`${title} (skipped without ../shared)`, run);
const deploy = (composition, namespace, spec = {}) =>
  direct.deploy(composition, { name: 'app', namespace, spec, createNamespace: true });
const get = async (namespace, ...what) =>
  JSON.parse(await cluster.kubectl(['get', '-n', namespace, ...what, '-o', 'json']));

async function install(crds) {
  await cluster.kubectl(['apply', '--server-side', '-f', crds]);
  await vi.waitFor(() => cluster.kubectl(['wait', '--for=condition=Established', '-f', crds]), 30_000);
}

test('an imported kind deploys, and the cluster gives the same types as the file', async () => {
  await install(join(import.meta.dirname, '../existing/crds'));
  await deploy(BackedUpVolume, 'imported');
  expect((await get('imported', 'backup/app-backup')).spec).toEqual({
    claimName: 'app-data',
    schedule: '@daily',
    keep: 7,
  });

  const cwd = emptyFolder();
  await trivet(['import', 'cluster', '--group', 'storage.example.com', '--kubeconfig', cluster.kubeconfig], { cwd });
  for (const file of ['index.ts', 'object-meta.ts', 'storage.example.com/backup.ts']) {
    const [fresh, committed] = [cwd, join(import.meta.dirname, '../src')].map((folder) =>
      readFileSync(join(folder, 'generated', file), 'utf8'),
    );
    expect(fresh).toBe(committed);
  }
});

withShared("cert-manager's and Gateway API's CRDs import, compile and deploy", async () => {
  const source = `
    import { compose } from '@trivet/core';
    import { z } from 'zod';
    import { certificate, httpRoute } from './generated/index.js';
    export default compose({ apiVersion: 'example.com/v1', kind: 'Edge', spec: z.object({}) }, () => {
      const tls = certificate('tls', { spec: { secretName: 'tls', dnsNames: ['example.com'], issuerRef: { name: 'ca' } } });
      const metadata = { annotations: { expires: tls.status.notAfter } };
      httpRoute('route', { metadata, spec: { rules: [{ backendRefs: [{ name: 'web', port: 80 }] }] } }, { readyWhen: 'exists' });
    });`;
  const cwd = project({ 'edge.ts': source });
  await Promise.all([trivet(['import', join(shared, 'crds')], { cwd }), install(join(shared, 'crds'))]);
  expect(typeErrors(cwd)).toBe('');

  const deploying = trivet(['deploy', 'edge.ts', '--kubeconfig', cluster.kubeconfig], { cwd });
  const status = { notAfter: '2030-01-01T00:00:00Z', conditions: [{ type: 'Ready', status: 'True' }] };
  const issue = [
    'patch',
    'certificate/edge-tls',
    '--subresource=status',
    '--type=merge',
    '-p',
    JSON.stringify({ status }),
  ];
  await vi.waitFor(() => cluster.kubectl(issue), { timeout: 60_000, interval: 200 });
  expect(await deploying).toMatchObject({ code: 0 });
  expect((await get('default', 'httproute/edge-route')).metadata.annotations.expires).toBe(status.notAfter);

  writeFileSync(
    join(cwd, 'edge.ts'),
    source.replace('dnsNames', 'dnsName').replace('status.notAfter', 'status.notafter'),
  );
  expect(typeErrors(cwd)).toMatch(/'dnsName' does not exist.*'notafter' does not exist/s);
});

withShared('Online Boutique deploys to ready, and equals what kubectl applies but for the label', async () => {
  const file = join(shared, 'manifests/online-boutique.yaml');
  await cluster.kubectl(['create', 'namespace', 'by-kubectl']);
  await cluster.kubectl(['apply', '-n', 'by-kubectl', '-f', file]);
  const { status } = await deploy(shopFrom(file), 'by-trivet', { team: 'blue' });
  expect(status.ready).toBe(true);

  // What differs between any two copies: what the server allocates, and each tool's own bookkeeping.
  const allocated = /^(uid|resourceVersion|creationTimestamp|generation|namespace|status|clusterIPs?|nodePort)$/;
  const bookkeeping = /^(kubectl|applyset)\.kubernetes\.io\/|^trivet\.dev\//;
  const isEmptyMap = (key, value) => /^(labels|annotations)$/.test(key) && Object.keys(value).length === 0;
  const comparable = async (namespace) =>
    JSON.parse(JSON.stringify((await get(namespace, '-f', file)).items), (key, value) =>
      allocated.test(key) || bookkeeping.test(key) || isEmptyMap(key, value) ? undefined : value,
    );
  const expected = await comparable('by-kubectl');
  expect(expected).toHaveLength(35);
  for (const { kind, metadata } of expected) if (kind === 'Deployment') metadata.labels.team = 'blue';
  expect(await comparable('by-trivet')).toEqual(expected);
});

test('the chart that `helm create` makes deploys, upgrades and deletes', async () => {
  const [helm, chart] = [await findTool('helm'), join(emptyFolder(), 'web')];
  execFileSync(helm, ['create', chart]);
  vi.stubEnv('TRIVET_HELM', helm);
  const objects = async () =>
    (await get('chart', 'deploy,ingress,service,serviceaccount', '-l', 'helm.sh/chart')).items;

  await deploy(siteFrom(chart), 'chart', { ingress: true });
  const before = await objects();
  expect(before.map(({ kind }) => kind)).toEqual(['Deployment', 'Ingress', 'Service', 'ServiceAccount']);

  await deploy(siteFrom(chart), 'chart', { replicas: 2 });
  expect(await objects()).toMatchObject([
    { metadata: { uid: before[0].metadata.uid }, status: { readyReplicas: 2 } },
    { kind: 'Service' },
    { kind: 'ServiceAccount' },
  ]);

  await direct.delete({ name: 'app', namespace: 'chart' });
  expect(await objects()).toEqual([]);
});

test("the shorthands' Service reaches their pods", async () => {
  expect((await deploy(Wiki, 'wiki', { host: 'example.com', port: 9000 })).status).toEqual({ ready: true });
  await vi.waitFor(async () => {
    const { items } = await get('wiki', 'endpointslices', '-l', 'kubernetes.io/service-name=app-svc');
    expect(items).toContainEqual(expect.objectContaining({ ports: [{ name: 'http', port: 9000, protocol: 'TCP' }] }));
  }, 30_000);
});

test("the examples' own manifests and chart deploy", async () => {
  vi.stubEnv('TRIVET_HELM', await findTool('helm'));
  const deployed = await Promise.all([deploy(Shop, 'own-yaml'), deploy(Site, 'own-chart', { replicas: 2 })]);
  expect(deployed).toMatchObject([{ status: { ready: true } }, { status: { ready: true } }]);
  expect((await get('own-chart', 'deployment/app-site')).status.readyReplicas).toBe(2);
});
