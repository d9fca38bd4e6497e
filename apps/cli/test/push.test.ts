import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { connect } from 'node:net';
import { join } from 'node:path';
import { parseYaml } from '@trivet/manifests';
import { generate } from 'selfsigned';
import { expect, test } from 'vitest';
import {
  basic,
  crane,
  folderOf,
  listen,
  loginsOf,
  makeImage,
  makeIndex,
  noLogins,
  requireBasic,
  startFront,
  startRegistry,
} from '../../../packages/oci/test/registry.js';
import { trivet } from './trivet.js';

const [source, registry] = [await startRegistry(), await startRegistry()];
const base = await makeIndex(`${source}/node:24`, ['linux/s390x', 'linux/arm64', 'linux/amd64']);
const armOnly = await makeImage(`${source}/node:arm`, [{ a: '' }], 'linux/arm64');

/** Always with a base of its own: the default one is on the internet. */
const push = (image, { from = base, env = {}, cwd = undefined } = {}) =>
  trivet(['crossplane', 'push', 'fixtures/site.ts', '--image', image, '--base', from], {
    cwd,
    env: { ...noLogins, ...env },
  });

const json = async (...args) => JSON.parse(await crane(...args));

test('push makes a package that runs, for amd64 and arm64, and prints only its digest', async () => {
  const { code, stdout, stderr } = await push(`${registry}/function-site:v1`);
  const pushed = `${registry}/function-site@${await crane('digest', `${registry}/function-site:v1`)}`;
  expect({ code, stdout }).toEqual({ code: 0, stdout: `${pushed}\n` });
  expect(stderr).toMatch(/^Bundled function-site .*linux\/amd64 and linux\/arm64.* uploaded\nPushed /s);
  expect(await crane('validate', '--remote', pushed)).toContain('PASS');
  expect((await trivet(['crossplane', 'emit', 'fixtures/site.ts', '--image', pushed])).stdout).toContain(pushed);

  const { manifests } = await json('manifest', pushed);
  expect(manifests.map(({ platform }) => platform.architecture)).toEqual(['amd64', 'arm64']);
  const { layers } = await json('manifest', pushed, '--platform', 'linux/amd64');
  expect(layers.map(({ annotations }) => annotations)).toEqual([
    undefined,
    undefined,
    { 'io.crossplane.xpkg': 'base' },
  ]);
  const { config } = await json('config', pushed, '--platform', 'linux/arm64');
  expect(config).toEqual({
    Entrypoint: ['node', '--enable-source-maps', '/function/function.mjs'],
    Env: ['PATH=/bin'],
    ExposedPorts: { '9443/tcp': {} },
    User: '2000:2000',
    WorkingDir: '/function',
  });

  const root = folderOf();
  await crane('export', pushed, `${root}.tar`, '--platform', 'linux/arm64');
  execFileSync('tar', ['-xf', `${root}.tar`, '-C', root]);
  expect(readFileSync(join(root, 'platform'), 'utf8')).toBe('linux/arm64');
  expect(parseYaml(readFileSync(join(root, 'package.yaml')))).toMatchObject([
    { value: { kind: 'Function', metadata: { name: 'function-site' } } },
  ]);
  const help = spawnSync(process.execPath, [join(root, config.Entrypoint[2]), '--help'], { encoding: 'utf8' });
  expect(help.stdout).toContain('The Crossplane function for Site');

  const cwd = folderOf();
  cpSync(join(import.meta.dirname, 'fixtures/site.ts'), join(cwd, 'fixtures/site.ts'));
  const again = await push(`${registry}/function-site:v2`, { cwd });
  expect([again.stdout, again.stderr.includes('uploaded')]).toEqual([stdout, false]);
});

test('a base for amd64 alone will do, even one that is a package itself', async () => {
  const first = await push(`${registry}/first:v1`, { from: `${base}-linux-amd64` });
  const second = (await push(`${registry}/second:v1`, { from: first.stdout.trim() })).stdout.trim();
  expect((await json('manifest', second)).manifests).toHaveLength(1);
  const { layers } = await json('manifest', second, '--platform', 'linux/amd64');
  expect(layers.filter(({ annotations }) => annotations?.['io.crossplane.xpkg'])).toEqual([layers.at(-1)]);
});

test.each([
  ['a missing base', `${registry}/refused:v1`, `${source}/node:25`, /image-not-found.*node:25.*give --base/s],
  ['a base without amd64', `${registry}/refused:v1`, armOnly, /is for linux\/arm64, and not.*Give a --base/s],
  ['a name in capitals', `${registry}/Refused:v1`, base, /^error \[invalid-reference\].*lower case/],
])('push refuses %s', async (_, image, from, message) => {
  expect(await push(image, { from })).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
  expect(await crane('catalog', registry)).not.toContain('refused');
});

test('push reaches a registry with TLS and a password through HTTPS_PROXY', async () => {
  const name = 'registry.test';
  const { cert, private: key } = await generate([{ name: 'commonName', value: name }], {
    keySize: 2048,
    algorithm: 'sha256',
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 2, value: name }] }],
  });
  const front = await startFront(registry, requireBasic('ann:right'), { cert, key });
  const tunnels = [];
  // The name is never looked up: the proxy leads every tunnel to the front.
  const proxy = createServer().on('connect', ({ url, headers }, socket) => {
    tunnels.push([url, headers['proxy-authorization']]);
    const onward = connect(Number(front.host.split(':')[1]), '127.0.0.1').on('error', () => socket.destroy());
    socket.on('error', () => onward.destroy()).write('HTTP/1.1 200 OK\r\n\r\n');
    socket.pipe(onward).pipe(socket);
  });
  const proxied = { HTTPS_PROXY: `http://pro:xy@${await listen(proxy)}`, NO_PROXY: 'example.com' };
  const trusting = { ...proxied, NODE_EXTRA_CA_CERTS: join(folderOf({ 'ca.crt': cert }), 'ca.crt') };
  const as = (password) => loginsOf({ auths: { [name]: { auth: basic(`ann:${password}`) } } });
  const pushWith = (env) => push(`${name}/proxied:v1`, { env });

  expect((await pushWith({ ...proxied, ...as('right') })).stderr).toMatch(/not trusted.*NODE_EXTRA_CA_CERTS/s);
  expect((await pushWith({ ...trusting, ...as('wrong') })).stderr).toContain('did not let the user "ann"');
  const { stdout } = await pushWith({ ...trusting, ...as('right') });
  expect(stdout).toBe(`${name}/proxied@${await crane('digest', `${registry}/proxied:v1`)}\n`);
  expect(tunnels[0]).toEqual([`${name}:443`, `Basic ${basic('pro:xy')}`]);
});
