// The ways into a cluster, against the real server. They live here because the control plane is built on the client.
import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer, connect as dial } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createClient } from '@trivet/client';
import { findTool, startControlPlane } from '@trivet/testing';
import { afterAll, describe, expect, test, vi } from 'vitest';
import { forward, makeChain, relay, serve, startIssuer } from './connect/servers.js';

const folder = mkdtempSync(join(tmpdir(), 'trivet-connect-'));
const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=carol -days 1 -keyout carol.key -out carol.crt';
const hasOpenssl = spawnSync('openssl', request.split(' '), { cwd: folder }).status === 0;
const tls = hasOpenssl && makeChain(folder);
const issuer = tls && (await startIssuer(tls));
const flags = () => [
  `--client-ca-file=${join(folder, 'carol.crt')}`,
  `--oidc-issuer-url=${issuer.url}`,
  `--oidc-ca-file=${join(folder, 'root.crt')}`,
  '--oidc-client-id=kubernetes',
  '--oidc-username-prefix=-',
  // So that a continue token expires in a moment, and not in five minutes.
  '--etcd-compaction-interval=500ms',
  '--watch-cache-sizes=configmaps#0',
];
const cluster = await startControlPlane({ apiServerFlags: hasOpenssl ? flags() : [] });
afterAll(async () => {
  await cluster.stop();
  rmSync(folder, { recursive: true });
});

function configure(user, settings = {}) {
  const entry = { server: cluster.server, 'certificate-authority-data': btoa(cluster.ca), ...settings };
  const contexts = [{ name: 'a', context: { cluster: 'a', user: 'a' } }];
  const config = {
    'current-context': 'a',
    contexts,
    clusters: [{ name: 'a', cluster: entry }],
    users: [{ name: 'a', user }],
  };
  writeFileSync(join(folder, 'config'), JSON.stringify(config));
  return join(folder, 'config');
}

/** Asks often enough to move from HTTP/1.1 to HTTP/2 where that is on offer. */
async function whoAmI(options) {
  const client = await createClient(options);
  const names = new Set();
  for (let count = 0; count < 10; count++) {
    const { status } = await client.request({
      method: 'POST',
      path: '/apis/authentication.k8s.io/v1/selfsubjectreviews',
      body: {},
    });
    names.add(status.userInfo.username);
  }
  client.close();
  return [...names].join();
}

const { token } = cluster;

test('a client certificate', async ({ skip }) => {
  skip(!hasOpenssl, 'openssl is not installed');
  expect(
    await whoAmI({ kubeconfig: configure({ 'client-certificate': 'carol.crt', 'client-key': 'carol.key' }) }),
  ).toBe('carol');
});

test('impersonation', async () => {
  expect(await whoAmI({ kubeconfig: configure({ token, as: 'dave', 'as-groups': ['a', 'b'] }) })).toBe('dave');
});

test('a plugin is run again when its token is refused', async () => {
  const script = `const seen = fs.existsSync(process.argv[1]); fs.writeFileSync(process.argv[1], '');
    console.log(JSON.stringify({ status: { token: seen ? '${token}' : 'expired' } }))`;
  const exec = {
    apiVersion: 'client.authentication.k8s.io/v1',
    command: process.execPath,
    args: ['-e', script, join(folder, 'ran')],
  };
  expect(await whoAmI({ kubeconfig: configure({ exec }) })).toBe('admin');
});

test('wrong and malformed credentials are told apart from an unreachable server', async () => {
  await expect(whoAmI({ kubeconfig: configure({ token: 'wrong' }) })).rejects.toMatchObject({ status: 401 });
  const broken = { 'client-certificate-data': btoa('nonsense'), 'client-key-data': btoa('nonsense') };
  await expect(whoAmI({ kubeconfig: configure(broken) })).rejects.toMatchObject({ code: 'credentials' });
});

test("with a caller's own KubeConfig too, the server's certificate is checked unless that is turned off", async () => {
  const { KubeConfig } = await import('@kubernetes/client-node');
  const kubeconfig = new KubeConfig();
  kubeconfig.loadFromClusterAndUser({ name: 'c', server: cluster.server }, { name: 'u', token });
  await expect(whoAmI({ kubeconfig })).rejects.toMatchObject({ code: 'tls' });
  expect(await whoAmI({ kubeconfig, insecureSkipTlsVerify: true })).toBe('admin');
});

test.each(['http', 'socks5'])('one kept-alive tunnel through a proxy: %s', async (scheme) => {
  let tunnels = 0;
  const tunnel = (near, greeting) => {
    const far = dial(Number(new URL(cluster.server).port), '127.0.0.1');
    tunnels++;
    near.write(greeting);
    near
      .on('error', () => {})
      .pipe(far)
      .on('error', () => {})
      .pipe(near);
  };
  const proxy =
    scheme === 'http'
      ? createHttpServer().on('connect', (_, near) => tunnel(near, 'HTTP/1.1 200 OK\r\n\r\n'))
      : createServer((near) =>
          near.once('data', () =>
            near
              .once('data', () => tunnel(near, Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0])))
              .write(Buffer.from([5, 0])),
          ),
        );
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const kubeconfig = configure({ token }, { 'proxy-url': `${scheme}://127.0.0.1:${proxy.address().port}` });
  expect([await whoAmI({ kubeconfig }), tunnels]).toEqual(['admin', 1]);
  proxy.close();
});

describe.runIf(hasOpenssl)('wherever kubectl gets in', async () => {
  const front =
    tls && (await serve(tls, async (incoming, response) => relay(await forward(cluster, incoming), response)));
  const at = (server, authority = undefined) => ({
    server,
    'certificate-authority-data': undefined,
    'certificate-authority': authority,
  });
  const redirecting = (status, to) =>
    serve(tls, (incoming, response) => response.writeHead(status, { location: to + incoming.url }).end());

  async function kubectlIs(kubeconfig, env = {}) {
    const args = ['auth', 'whoami', '-o=jsonpath={.status.userInfo.username}'];
    const options = { env: { KUBECONFIG: kubeconfig, KUBECACHEDIR: join(folder, 'cache'), ...env } };
    return (await promisify(execFile)(await findTool('kubectl'), args, options)).stdout;
  }

  test.each([
    ['the authority is an intermediate', async () => at(front, 'middle.crt')],
    ["the authority is the server's own certificate", async () => at(front, 'leaf.crt')],
    ['SSL_CERT_FILE has the authority', async () => at(front), { SSL_CERT_FILE: join(folder, 'root.crt') }],
    ['SSL_CERT_DIR has the authority', async () => at(front), { SSL_CERT_DIR: folder }],
    ['the server redirects to another', async () => at(await redirecting(307, front), 'root.crt')],
  ])('%s', async (_, settings, env = {}) => {
    const kubeconfig = configure({ token }, await settings());
    expect([await kubectlIs(kubeconfig, env), await whoAmI({ kubeconfig, env })]).toEqual(['admin', 'admin']);
  });

  test.each([
    ['an authority that nothing names', 'tls', async () => at(front)],
    ["SSL_CERT_FILE beside the kubeconfig's own authority", 'tls', async () => at(front, 'carol.crt'), 'root.crt'],
    [
      'a redirect to a server that is not trusted',
      'tls',
      async () => at(await redirecting(307, cluster.server), 'root.crt'),
    ],
    [
      'a redirect out of HTTPS',
      'tls',
      async () => at(await redirecting(307, front.replace('https', 'http')), 'root.crt'),
    ],
    ['a redirect to itself', 'kubeconfig', async () => at(await redirecting(308, ''), 'root.crt')],
  ])('but not with %s', async (_, code, settings, file = 'absent') => {
    const options = { kubeconfig: configure({ token }, await settings()), env: { SSL_CERT_FILE: join(folder, file) } };
    await expect(whoAmI(options)).rejects.toMatchObject({ code });
  });

  test('the kubeconfig is in UTF-16, and has a key twice and a merge', async () => {
    const lines = [
      'current-context: old',
      'current-context: a',
      'contexts: [{name: a, context: {<<: {cluster: a}, user: a}}]',
      `clusters: [{name: a, cluster: {server: "${front}", certificate-authority: root.crt}}]`,
      `users: [{name: a, user: {token: "${token}"}}]`,
    ];
    const kubeconfig = join(folder, 'windows');
    writeFileSync(kubeconfig, `\ufeff${lines.join('\r\n')}`, 'utf16le');
    expect([await kubectlIs(kubeconfig), await whoAmI({ kubeconfig })]).toEqual(['admin', 'admin']);
  });

  test('an expired OIDC token is renewed, and kubectl can go on with what was stored', async () => {
    const moved = await redirecting(302, issuer.url);
    const loggedIn = (refreshToken) => ({
      'auth-provider': {
        name: 'oidc',
        config: {
          'idp-issuer-url': moved,
          'idp-certificate-authority': join(folder, 'root.crt'),
          'client-id': 'kubernetes',
          'id-token': issuer.idToken(-60),
          'refresh-token': refreshToken,
        },
      },
    });
    // The API server asks the issuer for its keys some time after it has started.
    await vi.waitFor(() => whoAmI({ kubeconfig: configure({ token: issuer.idToken(3600) }) }), { timeout: 60_000 });
    const kubeconfig = configure(loggedIn(issuer.refreshToken()));
    expect([await whoAmI({ kubeconfig }), await whoAmI({ kubeconfig }), await kubectlIs(kubeconfig)]).toEqual(
      Array(3).fill('erin'),
    );
    expect([issuer.refreshToken(), readFileSync(kubeconfig, 'utf8')]).toEqual([
      'refresh-1',
      expect.stringContaining('refresh-1'),
    ]);

    await expect(whoAmI({ kubeconfig: configure(loggedIn('refresh-0')) })).rejects.toMatchObject({
      code: 'credentials',
      message: expect.stringContaining('invalid_grant'),
    });
  });

  test('a list whose continue token expires is whole, and has nothing twice', async () => {
    const admin = await createClient({ kubeconfig: cluster.kubeconfig });
    const type = { apiVersion: 'v1', kind: 'ConfigMap', namespace: 'default', labelSelector: 'paged' };
    const write = (name, data = {}) =>
      admin.apply(
        { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name, labels: { paged: '' } }, data },
        { fieldManager: 'test' },
      );
    for (const name of ['a', 'b', 'c']) await write(name);
    const statuses = [];
    const expire = async (path) => {
      await write('c', { at: `${performance.now()}` });
      await expect(admin.request({ path })).rejects.toMatchObject({ status: 410 });
    };
    const slow = await serve(tls, async (incoming, response) => {
      const url = incoming.url.replace('limit=2000', 'limit=2');
      if (url.includes('continue=')) await vi.waitFor(() => expire(url), { timeout: 60_000, interval: 200 });
      const answer = await forward(cluster, incoming, url);
      statuses.push(answer.statusCode);
      relay(answer, response);
    });
    const client = await createClient({
      kubeconfig: configure({ token }, at(slow, 'root.crt')),
      requestTimeoutMs: 90_000,
    });
    expect((await client.list(type)).items.map(({ metadata }) => metadata.name)).toEqual(['a', 'b', 'c']);
    expect(statuses).toContain(410);
    for (const each of [admin, client]) each.close();
  });
});
