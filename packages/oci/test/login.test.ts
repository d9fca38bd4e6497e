import { chmodSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { dockerLogin } from '../src/auth/docker-config.js';
import { createLayer, extendImage, imageManifest, RegistryClient } from '../src/index.js';
import {
  basic,
  folderOf,
  listen,
  loginsOf,
  makeImage,
  noLogins,
  requireBasic,
  startFront,
  startRegistry,
} from './registry.js';

const registry = await startRegistry();
await makeImage(`${registry}/base:v1`, [{ a: '1' }]);

async function pullAndPush(host, options) {
  const client = new RegistryClient(options);
  const [base] = await client.pullImages(`${host}/base:v1`, (platforms) => platforms);
  const layers = [await createLayer({ b: crypto.randomUUID() })];
  return client.push(imageManifest(extendImage(base, { layers })), `${host}/app:v1`);
}

/** The environment with this config.json, and helpers that run these shell scripts. */
function withHelpers(config, scripts) {
  const programs = Object.entries(scripts).map(([name, body]) => [`docker-credential-${name}`, `#!/bin/sh\n${body}`]);
  const folder = folderOf(Object.fromEntries(programs));
  for (const [name] of programs) chmodSync(join(folder, name), 0o755);
  return { ...loginsOf(config), PATH: folder };
}

describe("Docker's config.json", () => {
  const ann = { username: 'ann', password: 'pä:ss' };
  const auth = basic('ann:pä:ss');
  const helpers = {
    echo: 'read server; echo "{\\"Username\\": \\"$1\\", \\"Secret\\": \\"$server\\"}"',
    token: 'echo \'{"Username": "<token>", "Secret": "t"}\'',
    empty: 'echo "credentials not found in native keychain"; exit 1',
    locked: 'echo "the keyring is locked" >&2; exit 1',
  };
  const echoed = (password) => ({ username: 'get', password });

  test.each([
    ['auth', 'r.io', { auths: { 'r.io': { auth } } }, ann],
    ['a user and a password', 'r.io', { auths: { 'r.io': ann } }, ann],
    ['a URL as the key', 'r.io', { auths: { 'https://r.io/v2/': { auth } } }, ann],
    ["Docker Hub's key", 'docker.io', { auths: { 'https://index.docker.io/v1/': { auth } } }, ann],
    ['another port', 'r.io:5000', { auths: { 'r.io': { auth } } }, undefined],
    ['an identity token', 'r.io', { auths: { 'r.io': { auth, identitytoken: 't' } } }, { identityToken: 't' }],
    ['a store', 'r.io', { credsStore: 'echo', auths: { 'r.io': {} } }, echoed('r.io')],
    ['a store, for Docker Hub', 'docker.io', { credsStore: 'echo' }, echoed('https://index.docker.io/v1/')],
    ['a helper first', 'r.io', { credsStore: 'echo', credHelpers: { 'r.io': 'token' } }, { identityToken: 't' }],
    ["another registry's helper", 'r.io', { credHelpers: { 'other.io': 'echo' } }, undefined],
    ['a store that has nothing', 'r.io', { credsStore: 'empty' }, undefined],
  ])('%s', async (_, host, config, credentials) => {
    expect((await dockerLogin(host, withHelpers(config, helpers))).credentials).toEqual(credentials);
  });

  test('is found in the home folder, and may start with a byte order mark', async () => {
    const HOME = folderOf({ '.docker/config.json': `\uFEFF${JSON.stringify({ auths: { 'r.io': ann } })}\r\n` });
    expect((await dockerLogin('r.io', { HOME })).credentials).toEqual(ann);
  });

  test.each([
    [{ credsStore: 'absent' }, 'docker-credential-absent is not on the PATH'],
    [{ credsStore: 'locked' }, 'failed: the keyring is locked'],
    [{ auths: { 'r.io': { auth: 'secret' } } }, 'not "user:password" in base64'],
    ['secret', 'config.json is not a JSON object'],
  ])('%j is refused', async (config, message) => {
    await expect(dockerLogin('r.io', withHelpers(config, helpers))).rejects.toThrow(message);
  });

  test('is not read for a registry that asks for no login', async () => {
    expect(await pullAndPush(registry, { env: loginsOf({ credsStore: 'absent' }) })).toContain('@sha256:');
  });
});

describe('Basic', () => {
  test('the right password pushes, and a wrong or missing one says where it is from', async () => {
    const { host } = await startFront(registry, requireBasic('ann:right'));
    const withPassword = (password) => ({ env: loginsOf({ auths: { [host]: { auth: basic(`ann:${password}`) } } }) });
    expect(await pullAndPush(host, withPassword('right'))).toContain('@sha256:');
    const credentials = { [host]: { username: 'ann', password: 'right' } };
    expect(await pullAndPush(host, { env: noLogins, credentials })).toContain('@sha256:');

    await expect(pullAndPush(host, withPassword('hunter2'))).rejects.toMatchObject({
      code: 'registry-denied',
      message: expect.stringMatching(/^\S+ did not let the user "ann" of \S+config.json pull from base \(401\)\.$/),
    });
    await expect(pullAndPush(host, { env: noLogins })).rejects.toMatchObject({
      message: expect.stringContaining('wants a login'),
      fix: expect.stringContaining(`docker login ${host}`),
    });
  });

  test('a password goes neither where a download is redirected, nor where an upload is sent', async () => {
    const storage = await startFront(registry);
    const { host } = await startFront(registry, async (request, response) => {
      const { method, url } = request;
      if (requireBasic('ann:right')(request, response)) return true;
      if (!url.includes('/blobs/') || method === 'HEAD') return false;
      if (method === 'GET') return response.writeHead(307, { location: `http://${storage.host}${url}` }).end();
      const { headers } = await fetch(`http://${registry}${url}`, { method });
      return response.writeHead(202, { location: `http://${storage.host}${headers.get('location')}?s=a%20b` }).end();
    });
    await pullAndPush(host, { env: loginsOf({ auths: { [host]: { auth: basic('ann:right') } } }) });
    expect(storage.seen.map(({ method }) => method)).toEqual(['GET', 'PUT', 'PUT']);
    expect(storage.seen.filter(({ authorization }) => authorization)).toEqual([]);
    expect(storage.seen[1].url).toContain('?s=a%20b&digest=sha256');
  });
});

describe('Bearer', () => {
  /** A registry that lets anyone pull, and only Ann push. A token is good for `uses` requests. */
  async function startWithTokens(uses = 100) {
    const tokens = new Map();
    const realm = await listen(
      createServer(async (request, response) => {
        const form = new URLSearchParams(request.method === 'POST' ? await text(request) : request.url.split('?')[1]);
        const proof = form.get('refresh_token') ?? request.headers.authorization;
        const isAnn = ['refresh', `Basic ${basic('ann:right')}`].includes(proof);
        if ((proof && !isAnn) || form.get('service') !== 'a, b') return response.writeHead(401).end();
        const scopes = form.getAll('scope').join(' ');
        const token = crypto.randomUUID();
        tokens.set(`Bearer ${token}`, { scopes: isAnn ? scopes : scopes.replaceAll('push', ''), uses });
        return response.end(JSON.stringify(request.method === 'POST' ? { access_token: token } : { token }));
      }),
    );
    const front = await startFront(registry, ({ method, url, headers }, response) => {
      const scope = `repository:${url.split('/')[2]}:${method === 'GET' || method === 'HEAD' ? 'pull' : 'pull,push'}`;
      const token = tokens.get(headers.authorization);
      if (token?.scopes.includes(scope) && token.uses-- > 0) return false;
      const challenge = `Bearer realm="http://${realm}/token",service="a, b",scope="${scope}"`;
      return response.writeHead(401, { 'www-authenticate': challenge }).end();
    });
    const as = (entry) => ({ env: loginsOf({ auths: { [front.host]: entry } }) });
    return { ...front, tokens, as };
  }

  test.each([{ auth: basic('ann:right') }, { identitytoken: 'refresh' }])(
    '%j gets one token a scope',
    async (entry) => {
      const { host, tokens, as, seen } = await startWithTokens();
      expect(await pullAndPush(host, as(entry))).toContain('@sha256:');
      expect(tokens.size).toBe(2);
      expect(seen.filter(({ authorization }) => authorization?.startsWith('Basic'))).toEqual([]);
    },
  );

  test('a token that has run out is replaced, also during an upload', async () => {
    const { host, as } = await startWithTokens(1);
    expect(await pullAndPush(host, as({ auth: basic('ann:right') }))).toContain('@sha256:');
  });

  test('anyone gets a token to pull, but not to push', async () => {
    const { host, as } = await startWithTokens();
    await expect(pullAndPush(host, as({}))).rejects.toThrow('wants a login to push to app');
    await expect(pullAndPush(host, as({ auth: basic('ann:wrong') }))).rejects.toThrow('did not let the user "ann"');
  });
});
