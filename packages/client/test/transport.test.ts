// A scripted HTTP server gives the answers that a healthy API server cannot be made to give on demand.
// The client meets the real one in the tests of @trivet/direct.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, onTestFinished, test } from 'vitest';
import { ApiError, createClient } from '../src/index.js';
import { backoff, defaultRetry } from '../src/retry.js';

const pods = { apiVersion: 'v1', kind: 'Pod', namespace: 'a' };
const json =
  (code, body, headers = {}) =>
  (response) =>
    response.writeHead(code, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
const status = (code, message, reason = undefined) => json(code, { kind: 'Status', message, reason });
const listed = (resourceVersion) => json(200, { metadata: { resourceVersion }, items: [{ metadata: { name: 'p' } }] });
const reset = (response) => response.destroy();
const silent = () => {};
const line = (type, object) => `${JSON.stringify({ type, object })}\n`;

async function scripted(answers, options = {}) {
  const seen = [];
  const server = createServer((request, response) => {
    if (request.url === '/api/v1')
      return json(200, { resources: [{ name: 'pods', kind: 'Pod', namespaced: true }] })(response);
    (answers[seen.push(request.url) - 1] ?? silent)(response);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const folder = mkdtempSync(join(tmpdir(), 'trivet-transport-'));
  const kubeconfig = join(folder, 'config');
  const clusters = [{ name: 'a', cluster: { server: `http://127.0.0.1:${server.address().port}` } }];
  writeFileSync(
    kubeconfig,
    JSON.stringify({ 'current-context': 'a', clusters, contexts: [{ name: 'a', context: { cluster: 'a' } }] }),
  );
  onTestFinished(() => {
    server.close().closeAllConnections();
    rmSync(folder, { recursive: true });
  });
  const client = await createClient({
    kubeconfig,
    retry: { initialDelayMs: 1, attempts: 3 },
    pollIntervalMs: 1,
    ...options,
  });
  return { client, seen, server };
}

test.each([
  ['a reset', reset],
  ['a cut body', (response) => response.writeHead(200, { 'content-length': 9 }).write('{', () => response.destroy())],
  ['429', (response) => response.writeHead(429).end('Too many requests')],
  ['503', status(503, 'unavailable')],
  ['a webhook that is down', status(500, 'failed calling webhook', 'InternalError')],
  ['a change of leader in etcd', status(500, 'etcdserver: leader changed')],
])('retries %s', async (_, fault) => {
  const { client } = await scripted([fault, fault, json(200, { ok: true })]);
  expect(await client.request({ path: '/x' })).toEqual({ ok: true });
});

test.each([
  [500, 'failed to create typed patch object: .spec.x: field not declared in schema'],
  [500, 'etcdserver: request is too large'],
  [415, 'unsupported media type'],
  [422, 'invalid'],
  [403, 'forbidden'],
])('does not retry %i: %s', async (code, message) => {
  const { client, seen } = await scripted([status(code, message)]);
  await expect(client.request({ path: '/x' })).rejects.toMatchObject({ status: code, message });
  expect(seen).toHaveLength(1);
});

test('gives up after the last attempt, and reports what Retry-After asked', async () => {
  const { client, seen } = await scripted([status(503, 'a'), status(503, 'b'), json(429, {}, { 'retry-after': 7 })]);
  await expect(client.request({ path: '/x' })).rejects.toMatchObject({ status: 429, retryAfterSeconds: 7 });
  expect(seen).toHaveLength(3);
  expect(backoff(defaultRetry, 1, new ApiError(429, {}, 7))).toBe(7000);
});

test('names a server that is silent or gone', async () => {
  const { client, server } = await scripted([], { requestTimeoutMs: 20 });
  await expect(client.request({ path: '/x' })).rejects.toThrow('no answer within 0.02 s');
  server.close().closeAllConnections();
  await expect(client.request({ path: '/x' })).rejects.toMatchObject({ code: 'unreachable' });
});

test('an abort ends a request with its own reason', async () => {
  const stop = new AbortController();
  const { client } = await scripted([() => stop.abort(new Error('enough'))]);
  await expect(client.with({ signal: stop.signal }).request({ path: '/x' })).rejects.toThrow(/^enough$/);
});

test('passes on warnings, unzips, and logs no body', async () => {
  const [warnings, log] = [[], []];
  const headers = { warning: ['299 - "old, \\"very\\""', '299 - "two"'], 'content-encoding': 'gzip' };
  const { client } = await scripted([(response) => response.writeHead(200, headers).end(gzipSync('hunter2'))], {
    onWarning: (warning) => warnings.push(warning),
    logger: { debug: (message) => log.push(message) },
  });
  expect(await client.request({ method: 'POST', path: '/x', body: { key: 'hunter2' } })).toBe('hunter2');
  expect(warnings).toEqual(['old, "very"', 'two']);
  expect(log).toEqual([expect.stringMatching(/^POST \/x 200 \d+ ms$/)]);
});

test.each(['', '..', 'a/b'])('refuses to address the name %j', async (name) => {
  const { client, seen } = await scripted([]);
  await expect(client.delete({ ...pods, name })).rejects.toMatchObject({ code: 'invalid-option' });
  expect(seen).toEqual([]);
});

async function watched(answers, count) {
  const { client, seen } = await scripted(answers);
  const [events, stop] = [[], new AbortController()];
  await client.watch(pods, ({ type }) => events.push(type) === count && stop.abort(), { signal: stop.signal });
  return { events, from: seen.map((url) => /resourceVersion=(\d+)/.exec(url)?.[1] ?? 'list') };
}

test('a watch resumes where it was cut, and lists again after 410', async () => {
  const at = (resourceVersion) => ({ metadata: { name: 'p', resourceVersion } });
  const cut = (response) => response.write(`${line('MODIFIED', at('2'))}{"type":"DEL`, () => response.socket.end());
  const bookmark = (response) => response.end(line('BOOKMARK', at('3')));
  const expired = (response) => response.end(line('ERROR', { code: 410 }));
  const deleted = (response) => response.write(line('DELETED', at('10')));
  expect(await watched([listed('1'), cut, bookmark, expired, listed('9'), deleted], 4)).toEqual({
    events: ['listed', 'changed', 'listed', 'deleted'],
    from: ['list', '1', '2', '3', 'list', '9'],
  });
});

test('a watch that is forbidden polls', async () => {
  const { from } = await watched([listed('1'), status(403, 'no'), listed('2'), listed('3')], 3);
  expect(from).toEqual(['list', '1', 'list', 'list']);
});

test("a watch passes on its callback's exception", async () => {
  const { client } = await scripted([(response) => response.write(line('ADDED', { metadata: {} }))]);
  const fail = () => {
    throw new Error('mine');
  };
  await expect(client.watch(pods, fail, { since: '1' })).rejects.toThrow(/^mine$/);
});
