import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Ready, Severity } from '@crossplane-org/function-sdk-typescript';
import { status } from '@grpc/grpc-js';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import Platform from '../../../apps/examples/src/network.js';
import { serve } from '../src/index.js';
import { connect, makeCertificates } from './grpc.js';
import { app, configMap, Reconciler } from './reconciler.js';

const Echo = app(({ size = 0, fail }, self) => {
  if (fail) throw new Error('no luck');
  configMap('out', { name: self.name, padding: 'x'.repeat(size) });
});
const echo = (spec = {}, name = 'demo') => ({
  meta: { tag: name },
  observed: { composite: { resource: { apiVersion: 'example.com/v1', kind: 'App', metadata: { name }, spec } } },
});

const address = '127.0.0.1:0';
const [ours, theirs] = await Promise.all([makeCertificates(), makeCertificates()]);
const logs = [];
const server = await serve([Platform, Echo], { address, tlsCertsDir: ours.folder, onLog: (event) => logs.push(event) });
const client = connect(server.port, ours.pem);
afterAll(async () => {
  client.close();
  await server.close();
  for (const { folder } of [ours, theirs]) rmSync(folder, { recursive: true });
});

async function runOnce(port, pem, request = echo()) {
  const other = connect(port, pem);
  return other.run(request).finally(other.close);
}

test('a network, its subnets and a cluster converge over mutual TLS', async () => {
  const xr = await new Reconciler(Platform, { region: 'eu' }, client.run).reconcile();
  const provision = (values) =>
    xr.ready(Object.fromEntries(Object.entries(values).map(([key, atProvider]) => [key, { atProvider }])));
  const [a, b] = ['subnet/a/zone', 'subnet/b/zone'];
  expect(xr).toMatchObject({ keys: ['network'], isReady: Ready.READY_FALSE });
  expect((await provision({ network: { id: 'n', zones: ['a', 'b'] } })).keys).toEqual(['network', a, b]);
  expect(xr.objects[b].spec.forProvider).toEqual({ networkId: 'n', zone: 'b' });
  expect((await provision({ [a]: { id: 's1' } })).keys).not.toContain('cluster');
  await provision({ [b]: { id: 's2' } });
  expect(xr.objects.cluster.spec.forProvider).toEqual({ region: 'eu', nodes: 3, subnetIds: ['s1', 's2'] });
  expect(xr.isReady).toBe(Ready.READY_FALSE);

  await provision({ cluster: { endpoint: 'https://cluster' } });
  expect(xr).toMatchObject({
    isReady: Ready.READY_UNSPECIFIED,
    status: { ready: true, zones: 2, endpoint: 'https://cluster' },
  });
  expect(Object.values(xr.response.desired.resources).map(({ ready }) => ready)).toEqual(
    Array(4).fill(Ready.READY_TRUE),
  );
});

test('v1beta1 is served too', async () => {
  expect(await client.run(echo(), 'v1beta1')).toEqual(await client.run(echo()));
});

test.each([
  ['no certificate', () => ours.pem.slice(0, 1)],
  ["another authority's certificate", () => [ours.pem[0], ...theirs.pem.slice(1)]],
  ['plain text', () => undefined],
])('a client with %s is refused', async (_, pem) => {
  const before = logs.length;
  await expect(runOnce(server.port, pem())).rejects.toMatchObject({ code: status.UNAVAILABLE });
  expect(logs).toHaveLength(before);
});

test('concurrent callers each get their own answer', async () => {
  const names = Array.from({ length: 200 }, (_, index) => `app-${index % 50}`);
  const responses = await Promise.all(names.map((name) => client.run(echo({}, name))));
  expect(responses.map(({ meta }) => meta.tag)).toEqual(names);
  expect(responses.map(({ desired }) => desired.resources.out.resource.data.name)).toEqual(names);
});

test('faults are answered and logged, and the server stays up', async () => {
  const { results } = await client.run(echo({ fail: true }));
  expect(results).toMatchObject([
    { severity: Severity.SEVERITY_FATAL, message: expect.stringMatching(/server\.test\.ts:\d+: .*no luck/) },
  ]);
  expect(logs.at(-1)).toMatchObject({ level: 'error', kind: 'App', name: 'demo', message: results[0].message });
  expect((await client.run(echo({ size: 2 ** 22 }))).results[0].message).toContain('Crossplane accepts 4194304');
  await expect(client.run(Buffer.from([0x12, 0x7f, 1]))).rejects.toMatchObject({ code: status.INVALID_ARGUMENT });
  expect((await client.run(echo())).results).toEqual([]);
});

test('requests may pass 4 MiB, up to the limit; insecure wins over certificates', async () => {
  const large = echo({ unused: 'x'.repeat(5 * 2 ** 20) });
  expect((await client.run(large)).results).toEqual([]);
  const small = await serve(Echo, { address, insecure: true, tlsCertsDir: ours.folder, maxRequestBytes: 1000 });
  onTestFinished(() => small.close());
  expect((await runOnce(small.port)).results).toEqual([]);
  await expect(runOnce(small.port, undefined, large)).rejects.toMatchObject({ code: status.RESOURCE_EXHAUSTED });
});

test('closing finishes the call under way, and refuses the next', async () => {
  let closed: Promise<void> | undefined;
  const onLog = () => {
    closed = closing.close();
  };
  const closing = await serve(Echo, { address, insecure: true, onLog });
  expect((await runOnce(closing.port, undefined, echo({ size: 2 ** 21 }))).desired.resources).toHaveProperty('out');
  await closed;
  await expect(runOnce(closing.port)).rejects.toMatchObject({ code: status.UNAVAILABLE });
});

test('it does not start on a taken port, without certificates, or with two compositions of one kind', async () => {
  const holder = createServer().listen(0, '127.0.0.1');
  onTestFinished(() => void holder.close());
  await once(holder, 'listening');
  const taken = `127.0.0.1:${holder.address().port}`;
  await expect(serve(Echo, { address: taken, insecure: true })).rejects.toThrow('the port is taken');
  await expect(serve(Echo, { address, tlsCertsDir: '' })).rejects.toThrow('needs TLS certificates');
  writeFileSync(join(theirs.folder, 'ca.crt'), '');
  await expect(serve(Echo, { address, tlsCertsDir: theirs.folder })).rejects.toThrow('Cannot use the certificates');
  await expect(serve([Echo, Echo], { address, insecure: true })).rejects.toThrow('Two compositions define App');
});
