import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { CredentialCache } from '../src/credentials.js';
import { proxyFor } from '../src/proxy.js';
import { findTarget, inCluster } from '../src/target.js';

const folder = mkdtempSync(join(tmpdir(), 'trivet-kubeconfig-'));
afterAll(() => rmSync(folder, { recursive: true }));
const { signal } = new AbortController();

let count = 0;
function write(content, name = `file-${count++}`) {
  writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  return join(folder, name);
}
const config = (name, { user = {}, cluster = {}, namespace = undefined } = {}) => ({
  'current-context': name,
  contexts: [{ name, context: { cluster: name, user: name, namespace } }],
  clusters: [{ name, cluster: { server: `https://${name}.test`, ...cluster } }],
  users: [{ name, user }],
});
const targetOf = (parts) => findTarget({ kubeconfig: write(config('a', parts)), env: {} });
const credentialsOf = async (user) => (await targetOf({ user })).credentials(signal);
const merged = (files, context = undefined) => findTarget({ env: { KUBECONFIG: files.join(delimiter) }, context });

describe('several files', () => {
  test('the first current context wins, and a missing file is passed over', async () => {
    const files = [join(folder, 'missing'), write(config('one', { namespace: 'team' })), write(config('two'))];
    expect(await merged(files)).toMatchObject({ server: { host: 'one.test' }, namespace: 'team' });
    expect(await merged(files, 'two')).toMatchObject({ server: { host: 'two.test' }, namespace: 'default' });
  });

  test('the first entry of a name wins whole', async () => {
    const later = config('a', { cluster: { server: 'https://other.test', 'insecure-skip-tls-verify': true } });
    const target = await merged([write(config('a')), write(later)]);
    expect(target).toMatchObject({ server: { host: 'a.test' }, tls: { rejectUnauthorized: true } });
  });

  test('YAML in the home folder is the default', async () => {
    mkdirSync(join(folder, '.kube'));
    const yaml = 'current-context: a\ncontexts:\n- {name: a, context: {cluster: a}}\nusers: null\n';
    write(`${yaml}clusters:\n- {name: a, cluster: {server: "home.test:6443"}}\n`, '.kube/config');
    expect((await findTarget({ env: { HOME: folder } })).server.href).toBe('https://home.test:6443/');
  });
});

test.each([
  ['none at all', () => ({ env: { HOME: join(folder, 'nobody') } }), /Found no kubeconfig/],
  ['a named file that is missing', () => ({ kubeconfig: join(folder, 'nope') }), /does not exist/],
  ['an empty file', () => ({ kubeconfig: write('') }), /Found no kubeconfig/],
  ['broken YAML, without quoting it', () => ({ kubeconfig: write('token: hunter2\n  a: [') }), /^(?!.*hunter2)Cannot/s],
  ['a list of the wrong shape', () => ({ kubeconfig: write({ users: 3 }) }), /Cannot read/],
  ['contexts of the wrong shape', () => ({ kubeconfig: write({ contexts: [null] }) }), /Cannot read/],
  ['an unknown context', () => ({ kubeconfig: write(config('a')), context: 'b' }), /no context named "b"/],
  ['no current context', () => ({ kubeconfig: write({ ...config('a'), 'current-context': '' }) }), /no current/],
  ['a missing user', () => ({ kubeconfig: write({ ...config('a'), users: [] }) }), /user "a"/],
  ['no server', () => ({ kubeconfig: write(config('a', { cluster: { server: '' } })) }), /not an HTTP address/],
])('refuses %s', async (_, options, message) => {
  await expect(findTarget({ env: {}, ...options() })).rejects.toMatchObject({
    code: 'kubeconfig',
    message: expect.stringMatching(message),
  });
});

describe('credentials', () => {
  test('files are relative to the kubeconfig', async () => {
    write('from-file\n', 'token');
    write('CERT', 'cert.pem');
    const user = { tokenFile: 'token', 'client-certificate': 'cert.pem', 'client-key-data': btoa('KEY') };
    const { headers, cert, key, expiresAt } = await credentialsOf(user);
    expect([headers.authorization, `${cert}`, `${key}`]).toEqual(['Bearer from-file', 'CERT', 'KEY']);
    expect(expiresAt).toBeGreaterThan(Date.now());
  });

  test('impersonation includes groups', async () => {
    expect((await credentialsOf({ token: 't', as: 'ci', 'as-groups': ['a', 'b'] })).headers).toEqual({
      authorization: 'Bearer t',
      'impersonate-user': 'ci',
      'impersonate-group': ['a', 'b'],
    });
  });

  test('are never sent over plain HTTP', async () => {
    const target = await targetOf({ user: { token: 't' }, cluster: { server: 'http://a.test' } });
    expect(await target.credentials(signal)).toEqual({ headers: {} });
  });

  const plugin = (script) => ({
    exec: { apiVersion: 'v1', command: process.execPath, args: ['-e', script], env: [{ name: 'WHO', value: 'me' }] },
  });

  test('a plugin runs once for many requests, and again after a refusal', async () => {
    const runs = write('');
    const target = await targetOf({
      user: plugin(`fs.appendFileSync(${JSON.stringify(runs)}, '.');
        const token = process.env.WHO + JSON.parse(process.env.KUBERNETES_EXEC_INFO).kind;
        console.log(JSON.stringify({ status: { token } }))`),
    });
    const cache = new CredentialCache(target.credentials, signal);
    const all = await Promise.all(Array.from({ length: 10 }, () => cache.get()));
    expect((await cache.get()).headers.authorization).toBe('Bearer meExecCredential');
    expect(readFileSync(runs, 'utf8')).toBe('.');
    for (const credentials of all) cache.refused(credentials);
    await cache.get();
    expect(readFileSync(runs, 'utf8')).toBe('..');
  });

  test('a plugin that fails, prints nonsense or is missing is explained', async () => {
    await expect(credentialsOf(plugin('process.exit(3)'))).rejects.toThrow('exited with code 3');
    await expect(credentialsOf(plugin('console.log("hi")'))).rejects.toThrow('printed no token');
    const exec = { apiVersion: 'v1', command: './absent', installHint: 'Install absent.' };
    await expect(credentialsOf({ exec })).rejects.toMatchObject({ code: 'credentials', fix: 'Install absent.' });
  });

  test('an OIDC token that has not expired is used as it is', async () => {
    const token = ['{}', JSON.stringify({ exp: 2 ** 33 }), 'x'].map((part) => Buffer.from(part).toString('base64url'));
    const { headers } = await credentialsOf({
      'auth-provider': { name: 'oidc', config: { 'id-token': token.join('.') } },
    });
    expect(headers).toEqual({ Authorization: `Bearer ${token.join('.')}` });
  });

  test("a caller's own KubeConfig gives the cluster, the namespace and the user", async () => {
    const { KubeConfig } = await import('@kubernetes/client-node');
    const kubeconfig = new KubeConfig();
    kubeconfig.loadFromString(JSON.stringify(config('own', { user: { token: 't' }, namespace: 'team' })));
    const target = await findTarget({ kubeconfig, env: {} });
    expect(target).toMatchObject({ server: { host: 'own.test' }, namespace: 'team' });
    expect((await target.credentials(signal)).headers).toEqual({ Authorization: 'Bearer t' });
  });

  test('a pod uses its service account', () => {
    write('t', 'token');
    write('apps\n', 'namespace');
    expect(inCluster({}, folder)).toBeUndefined();
    expect(inCluster({ KUBERNETES_SERVICE_HOST: '::1', KUBERNETES_SERVICE_PORT: '443' }, folder)).toEqual({
      cluster: { server: 'https://[::1]:443', 'certificate-authority': join(folder, 'ca.crt') },
      user: { tokenFile: join(folder, 'token') },
      namespace: 'apps',
    });
  });
});

test.each([
  ['https://api.corp.test', '', true],
  ['https://localhost', '', false],
  ['https://api.corp.test', '*', false],
  ['https://api.corp.test', 'x.test, corp.test', false],
  ['https://api.notcorp.test', 'corp.test', true],
  ['https://corp.test', '.corp.test', true],
  ['https://api.corp.test:6443', 'api.corp.test:443', true],
  ['https://192.0.2.7', '192.0.2.0/24', false],
  ['https://198.51.100.7', '192.0.2.0/24', true],
])('%s with NO_PROXY=%j uses the proxy: %s', (server, no_proxy, used) => {
  const proxy = proxyFor(new URL(server), undefined, { HTTPS_PROXY: 'proxy.test:3128', no_proxy });
  expect(proxy?.href).toBe(used ? 'http://proxy.test:3128/' : undefined);
});
