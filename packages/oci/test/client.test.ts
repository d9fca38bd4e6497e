import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { describe, expect, test } from 'vitest';
import { jsonBlob, localBlob, manifestOf } from '../src/content.js';
import { checkSecure } from '../src/http/transport.js';
import { createLayer, extendImage, imageIndex, RegistryClient } from '../src/index.js';
import { crane, listen, makeImage, makeIndex, noLogins, startFront, startRegistry } from './registry.js';

const [source, target] = [await startRegistry(), await startRegistry()];
const base = await makeIndex(`${source}/base:v1`, ['linux/amd64', 'linux/arm64/v8', 'linux/s390x'], {
  large: randomBytes(3e6),
});

const all = (platforms) => platforms;
const clientWith = (options) => new RegistryClient({ env: noLogins, retry: { initialDelayMs: 1 }, ...options });

/** The base, with a layer that no registry has yet. */
async function fresh(client, from = base) {
  const layers = [await createLayer({ 'app/data': randomBytes(2e6) })];
  return imageIndex((await client.pullImages(from, all)).map((image) => extendImage(image, { layers })));
}

async function textAt(client, name, path) {
  const [{ layers }] = await client.pullImages(name, all);
  const bytes = await client.readFile(layers, { path, maxBytes: 2 ** 20 });
  return bytes && Buffer.from(bytes).toString();
}

const isUpload = ({ method, url }) => method === 'PUT' && url.includes('/blobs/');
const isDownload = ({ method, url }) => method === 'GET' && url.includes('/blobs/');

describe('layers', () => {
  test('the same files give the same bytes, owned by root and readable by all', async () => {
    const one = await createLayer({ 'a/b/é': 'ü', z: '' });
    expect(await createLayer({ z: '', 'a/b/é': Buffer.from('ü') })).toEqual(one);
    const listing = execFileSync('tar', ['-tzv', '--numeric-owner'], { input: one.bytes, encoding: 'utf8' });
    expect(listing.match(/^\S+/gm)).toEqual(['drwxr-xr-x', 'drwxr-xr-x', '-rw-r--r--', '-rw-r--r--']);
    expect(listing).not.toContain(String(new Date().getFullYear()));
  });

  test.each(['/a', '../a', 'a//b', ''])('the path %j is refused', async (path) => {
    await expect(createLayer({ [path]: '' })).rejects.toMatchObject({ code: 'invalid-option' });
  });
});

describe('pushing', () => {
  test('an index on a base from another registry is valid, and a second push sends nothing', async () => {
    const outcomes = [];
    const client = clientWith({ onEvent: ({ outcome }) => outcome && outcomes.push(outcome) });
    const bases = await client.pullImages(base, () => ['linux/amd64', 'linux/riscv64', 'linux/arm64']);
    const changes = { layers: [await createLayer({ 'app/main.js': '1' })], run: { User: '2000', Cmd: undefined } };
    const index = imageIndex(bases.map((image) => extendImage(image, changes)));

    const pushed = await client.push(index, `${target}/team/app:v1`);
    expect(pushed).toBe(`${target}/team/app@${await crane('digest', `${target}/team/app:v1`)}`);
    expect(await crane('validate', '--remote', pushed)).toContain('PASS');
    expect(JSON.parse(await crane('manifest', pushed)).manifests.map(({ platform }) => platform)).toEqual([
      { os: 'linux', architecture: 'amd64' },
      { os: 'linux', architecture: 'arm64', variant: 'v8' },
    ]);
    expect(await crane('manifest', pushed, '--platform', 'linux/arm64')).not.toContain('vnd.docker');
    const { config, history } = JSON.parse(await crane('config', pushed, '--platform', 'linux/arm64'));
    expect([config, history.length]).toEqual([{ Env: ['PATH=/bin'], User: '2000' }, 2]);

    await client.push(index, `${target}/team/app:v2`);
    expect(outcomes).toEqual([...Array(5).fill('uploaded'), ...Array(5).fill('present')]);
  });

  test('an artifact that is no image can be pushed, and is refused as an image', async () => {
    const artifact = manifestOf(jsonBlob('application/x.notes+json', {}), [localBlob('text/plain', Buffer.from('a'))]);
    const pushed = await clientWith().push(artifact, `${target}/notes`);
    expect(await crane('blob', `${target}/notes@${artifact.blobs[0].descriptor.digest}`)).toBe('a');
    await expect(clientWith().pullImages(pushed, all)).rejects.toThrow('not an image, but of the type application/x.n');
  });

  // This registry keeps blobs for all repositories together, so the front plays one that does not.
  test.each([
    [201, 'mounted'],
    [403, 'uploaded'],
    [undefined, 'uploaded'],
  ])('when a mount is answered with %s, the layer is %s', async (status, outcome) => {
    const { host, seen } = await startFront(source, ({ method, url }, response) => {
      if (method === 'HEAD') return response.writeHead(404).end();
      return status && url.includes('mount=') && response.writeHead(status).end();
    });
    const outcomes = [];
    const client = clientWith({ onEvent: (event) => event.type === 'blob' && outcomes.push(event.outcome) });
    const pushed = await client.push(await fresh(client, `${host}/base:v1`), `${host}/mounted:v1`);
    expect(outcomes[0]).toBe(outcome);
    expect(seen.filter(({ url }) => /mount=sha256.*&from=base$/.test(url))).toHaveLength(3);
    expect(await crane('validate', '--remote', pushed)).toContain('PASS');
  });

  const cut = (request) => request.once('data', () => request.socket.destroy());
  const faults = [
    ['a cut upload', isUpload, cut, 'was cut'],
    ['a busy registry', isUpload, (_, response) => response.writeHead(503).end(), 'would not take sha256:'],
    ['a silent registry', isUpload, () => true, 'silent for 1 s'],
    ['a cut manifest', ({ url }) => url.includes('/manifests/sha256'), cut, 'was cut'],
  ];

  test.each(faults)('%s is tried again, and if it lasts, leaves the tag alone', async (_, applies, fault, message) => {
    let failures = 1;
    const { host } = await startFront(target, (...call) => applies(call[0]) && failures-- > 0 && fault(...call));
    const retries = [];
    const onEvent = ({ error }) => error && retries.push(error.message);
    const client = clientWith({ retry: { attempts: 3, initialDelayMs: 1 }, idleTimeoutMs: 1000, onEvent });
    const pushed = await client.push(await fresh(client), `${host}/faulty:v1`);
    expect(retries).toContainEqual(expect.stringContaining(message));

    failures = Number.POSITIVE_INFINITY;
    await expect(client.push(await fresh(client), `${host}/faulty:v1`)).rejects.toThrow(message);
    expect(pushed).toContain(await crane('digest', `${target}/faulty:v1`));
  });

  test("a refusal is given in the registry's words, and not tried again", async () => {
    const errors = [{ code: 'TAG_INVALID', message: 'The tag is\nimmutable' }];
    const { host, seen } = await startFront(
      target,
      ({ url }, response) => url.endsWith('/manifests/v1') && response.writeHead(400).end(JSON.stringify({ errors })),
    );
    const client = clientWith();
    await expect(client.push(await fresh(client), `${host}/fixed:v1`)).rejects.toThrow('(400, The tag is immutable)');
    expect(seen.filter(({ url }) => url.endsWith('/manifests/v1'))).toHaveLength(1);
  });

  test('an abort ends a push with its reason', async () => {
    const controller = new AbortController();
    const { host } = await startFront(target, (request) => isUpload(request) && !controller.abort(new Error('Stop.')));
    const client = clientWith({ signal: controller.signal });
    await expect(client.push(await fresh(client), `${host}/aborted:v1`)).rejects.toThrow(/^Stop\.$/);
  });
});

describe('pulling', () => {
  test('a file is read as the layers leave it', async () => {
    const name = await makeImage(`${source}/files:v1`, [
      { kept: '1', changed: '1', removed: '1', 'emptied/old': '1', 'gone/old': '1' },
      { changed: '2', '.wh.removed': '', 'emptied/.wh..wh..opq': '', 'emptied/new': '2', '.wh.gone': '' },
    ]);
    const paths = ['kept', 'changed', 'emptied/new', 'removed', 'emptied/old', 'gone/old', 'old'];
    const texts = await Promise.all(paths.map((path) => textAt(clientWith(), name, path)));
    expect(texts).toEqual(['1', '2', '2', undefined, undefined, undefined, undefined]);
    await expect(textAt(clientWith(), base, 'large')).rejects.toThrow('larger than 1 MiB');
  });

  test.each([
    [`${source}/base:v2`, 'image-not-found'],
    [`${source}/absent`, 'image-not-found'],
  ])('what is not there is named (%#)', async (name, code) => {
    await expect(clientWith().pullImages(name, all)).rejects.toMatchObject({
      code,
      message: expect.stringContaining(name),
    });
  });

  test('a web server is not taken for a registry', async () => {
    const host = await listen(createServer((_, response) => response.end('<html>')));
    await expect(clientWith().pullImages(`${host}/app`, all)).rejects.toThrow('may not be a registry');
  });

  /** A front that changes the answers for which `change` gives other bytes. */
  const changing = (change) =>
    startFront(source, async ({ method, url, headers: { accept = '*/*' } }, response) => {
      if (method !== 'GET') return false;
      const answer = await fetch(`http://${source}${url}`, { headers: { accept } });
      const changed = change(url, Buffer.from(await answer.arrayBuffer()), response);
      const headers = { 'docker-content-digest': answer.headers.get('docker-content-digest') ?? '' };
      return response.headersSent || (changed && response.writeHead(200, headers).end(changed));
    });
  const withSpace = (bytes) => Buffer.concat([bytes, Buffer.from(' ')]);

  test.each([
    ['an index', (url, bytes) => url.endsWith('/v1') && withSpace(bytes)],
    ['a manifest', (url, bytes) => url.includes('/manifests/sha256') && withSpace(bytes)],
    ['a configuration', (_, bytes) => bytes.includes('"rootfs":') && String(bytes).replace('shell', 'other')],
    // The time in its gzip header: it still unpacks.
    ['a layer', (_, bytes) => bytes.length > 1e6 && bytes.fill(1, 4, 8)],
  ])('%s that was changed on the way is neither read nor pushed', async (_, change) => {
    const { host } = await changing(change);
    const client = clientWith();
    await expect(textAt(client, `${host}/base:v1`, 'platform')).rejects.toMatchObject({ code: 'digest-mismatch' });

    const empty = await startFront(
      target,
      ({ method }, response) => method === 'HEAD' && response.writeHead(404).end(),
    );
    const pushing = fresh(client, `${host}/base:v1`).then((index) => client.push(index, `${empty.host}/changed:v1`));
    await expect(pushing).rejects.toMatchObject({ code: 'digest-mismatch', message: expect.stringContaining(host) });
    expect(empty.seen.filter(({ url }) => url.includes('/manifests/'))).toEqual([]);
  });

  test('a cut download starts again', async () => {
    let cuts = 0;
    const { host } = await changing((_, bytes, response) => {
      if (bytes.length < 1e6 || cuts++ > 0) return;
      response
        .writeHead(200, { 'content-length': bytes.length })
        .write(bytes.subarray(0, 1e6), () => response.destroy());
    });
    expect(await textAt(clientWith(), `${host}/base:v1`, 'platform')).toBe('linux/amd64');
    expect(cuts).toBe(2);
  });

  test('endless redirects are refused', async () => {
    const { host } = await startFront(
      source,
      (request, response) => isDownload(request) && response.writeHead(307, { location: request.url }).end(),
    );
    await expect(clientWith().pullImages(`${host}/base:v1`, all)).rejects.toThrow('redirected more than 10 times');
  });

  test.each([
    ['http://storage.example.com/a', 'https://registry.example.com'],
    ['http://storage.example.com/a', 'http://localhost:5000'],
    ['http://localhost/a', 'https://registry.example.com'],
    ['file:///a', 'http://localhost:5000'],
  ])('%s is not followed from %s', (url, referrer) => {
    expect(() => checkSecure(new URL(url), new URL(referrer))).toThrow('is not encrypted');
  });
});
