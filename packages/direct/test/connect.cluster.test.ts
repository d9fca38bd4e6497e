// The ways into a cluster, against the real server. They live here because the control plane is built on the client.
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { createServer, connect as dial } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient } from '@trivet/client';
import { startControlPlane } from '@trivet/testing';
import { afterAll, expect, test } from 'vitest';

const folder = mkdtempSync(join(tmpdir(), 'trivet-connect-'));
const request = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=carol -days 1 -keyout carol.key -out carol.crt';
const hasOpenssl = spawnSync('openssl', request.split(' '), { cwd: folder }).status === 0;
const cluster = await startControlPlane({
  apiServerFlags: hasOpenssl ? [`--client-ca-file=${join(folder, 'carol.crt')}`] : [],
});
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
