import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Ready, Severity } from '@crossplane-org/function-sdk-typescript';
import { credentials, loadPackageDefinition, status } from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';
import { protoPath } from 'grpc-health-check';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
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

const day = (offset) => new Date(Date.now() + offset * 86_400_000);
const during = (from, to) => ours.issue('clientAuth', undefined, { notBeforeDate: day(from), notAfterDate: day(to) });
const ordinary = [{ name: 'commonName', value: 'somebody' }];

test.each([
  ['no certificate', () => ours.pem.slice(0, 1), 'it showed no certificate'],
  ["another Crossplane's certificate", () => theirs.pem, 'ca.crt did not sign'],
  ["another authority's ordinary certificate", () => theirs.issue('clientAuth', ordinary), 'does not vouch'],
  ["a function's certificate", () => ours.server, 'not for clients'],
  ['an expired certificate', () => during(-2, -1), 'has expired'],
  ['a certificate for tomorrow', () => during(1, 2), 'not valid yet'],
  ['plain text', () => undefined, 'the TLS handshake failed'],
])('a client with %s is refused, and that is logged', async (_, pem, why) => {
  logs.length = 0;
  await expect(runOnce(server.port, await pem())).rejects.toMatchObject({ code: status.UNAVAILABLE });
  // The client of the case before may have tried once more.
  const logged = expect.objectContaining({ level: 'error', message: expect.stringContaining(why) });
  await vi.waitFor(() => expect(logs).toContainEqual(logged));
  expect(logs.filter(({ outcome }) => outcome)).toEqual([]);
});

test("the tests' client certificate is one that OpenSSL takes for self-signed; an ordinary one works too", async () => {
  const { subject, issuer } = new X509Certificate(ours.pem[2]);
  expect(subject).toBe(issuer);
  expect((await runOnce(server.port, await ours.issue('clientAuth', ordinary))).results).toEqual([]);
});

test('the health service answers for the server and for the function, and lets a watcher go on closing', async () => {
  const watched = await serve(Echo, { address, insecure: true });
  const { grpc, close } = connect(watched.port);
  onTestFinished(close);
  const health = loadPackageDefinition(loadSync(protoPath, { enums: String })).grpc.health.v1.Health;
  const checker = new health('unused', credentials.createInsecure(), { channelOverride: grpc.getChannel() });
  const check = promisify(checker.check.bind(checker));
  for (const service of ['', 'apiextensions.fn.proto.v1.FunctionRunnerService']) {
    expect(await check({ service })).toEqual({ status: 'SERVING' });
  }
  await expect(check({ service: 'other' })).rejects.toMatchObject({ code: status.NOT_FOUND });

  const seen = [];
  for await (const response of checker.watch({})) if (seen.push(response.status) === 1) watched.close();
  expect(seen).toEqual(['SERVING', 'NOT_SERVING']);
});

test('metrics count calls by kind and outcome, only if asked for, and give no series to a kind that is not served', async () => {
  expect(server.metricsPort).toBeUndefined();
  const counted = await serve(Echo, { address, insecure: true, metricsAddress: address });
  onTestFinished(() => counted.close());
  const stranger = echo();
  stranger.observed.composite.resource.kind = 'Other';
  for (const request of [echo(), echo(), echo({ fail: true }), stranger])
    await runOnce(counted.port, undefined, request);
  const lines = (await (await fetch(`http://127.0.0.1:${counted.metricsPort}/metrics`)).text()).split('\n');
  expect(lines.filter((line) => /^trivet.*(total|count)\{/.test(line))).toEqual([
    'trivet_function_calls_total{group="example.com",kind="App",outcome="waiting"} 2',
    'trivet_function_calls_total{group="example.com",kind="App",outcome="error"} 1',
    'trivet_function_calls_total{group="",kind="unknown",outcome="error"} 1',
    'trivet_function_call_duration_seconds_count{group="example.com",kind="App"} 3',
    'trivet_function_call_duration_seconds_count{group="",kind="unknown"} 1',
  ]);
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
  expect(logs).toContainEqual(
    expect.objectContaining({ level: 'error', kind: 'App', name: 'demo', message: results[0].message }),
  );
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
