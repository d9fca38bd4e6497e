import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { connect, makeCertificates } from '../../../packages/crossplane/test/grpc.js';
import { trivet } from './trivet.js';

const folder = mkdtempSync(join(tmpdir(), 'trivet-crossplane-'));
afterAll(() => rmSync(folder, { recursive: true }));

const crossplane = (line) => trivet(['crossplane', ...line.split(' ')]);
const [site, reads] = ['fixtures/site.ts', 'fixtures/reads/reads.ts'];

test('emit prints one Function, and for each file an XRD, a ClusterRole and a Composition', async () => {
  const { stdout } = await crossplane(`emit ${site} ${reads} --image example.com/f:v1 --usages --ttl 2m -o json`);
  const { items } = JSON.parse(stdout);
  const each = ['CompositeResourceDefinition', 'ClusterRole', 'Composition'];
  expect(items.map(({ kind }) => kind)).toEqual(['Function', ...each, ...each]);
  expect(items[6].spec.pipeline).toMatchObject([
    { functionRef: { name: 'function-site' }, input: { usages: true, ttlSeconds: 120 } },
  ]);
});

test('render shows what waits, what is emitted once it is observed, and what is held', async () => {
  const first = await crossplane(`render ${site} -o json`);
  const [composite, service, ...rest] = JSON.parse(first.stdout).items;
  expect(first.stderr).toBe('clients waits for svc.spec.clusterIP (does not exist yet)\n');
  expect([composite.status.ready, service.kind, rest]).toEqual([false, 'Service', []]);

  writeFileSync(join(folder, 'xr.json'), JSON.stringify(composite));
  const later = `render ${site} ${reads} --composite ${join(folder, 'xr.json')} -o json --observed`;
  const [next, , clients] = JSON.parse((await crossplane(`${later} fixtures/site-live.yaml`)).stdout).items;
  expect([next.status.address, clients.data]).toEqual(['10.0.0.1', { url: 'http://10.0.0.1' }]);

  writeFileSync(join(folder, 'clients.json'), JSON.stringify(clients));
  const held = await crossplane(`${later} ${join(folder, 'clients.json')}`);
  expect(held.stderr).toContain('clients is held, and waits');
  expect(JSON.parse(held.stdout).items[2]).toEqual(clients);
});

test('package refuses a composition whose files would be missing, and a folder of other files', async () => {
  const { code, stderr } = await crossplane(`package fixtures/reads/directly.ts --out ${join(folder, 'refused')}`);
  expect({ code, stderr }).toEqual({
    code: 1,
    stderr: expect.stringMatching(/would not work in its image.*Import the data/s),
  });
  expect(existsSync(join(folder, 'refused'))).toBe(false);
  expect((await crossplane(`package ${site} --out fixtures`)).stderr).toContain('holds other files');
});

test('the packaged bundle serves on its own with mutual TLS, keeps its port, and stops on SIGTERM', async () => {
  const out = join(folder, 'function');
  const packaged = await crossplane(`package ${site} ${reads} --out ${out}`);
  expect(packaged).toMatchObject({ code: 0 });
  expect(readdirSync(out)).toEqual(['Dockerfile', 'function.mjs', 'package.yaml']);
  expect(readFileSync(join(out, 'Dockerfile'), 'utf8')).toContain('USER 2000');

  const tls = await makeCertificates();
  const child = spawn(process.execPath, ['--enable-source-maps', 'function.mjs', '--address=127.0.0.1:0', '--debug'], {
    cwd: out,
    env: { TLS_SERVER_CERTS_DIR: tls.folder },
  });
  let log = '';
  child.stderr.on('data', (text) => {
    log += text;
  });
  await once(child.stderr, 'data');
  const { port } = JSON.parse(log);
  const client = connect(port, tls.pem);
  onTestFinished(() => {
    client.close();
    child.kill('SIGKILL');
    rmSync(tls.folder, { recursive: true });
  });

  const run = (kind, spec) =>
    client.run({
      observed: { composite: { resource: { apiVersion: 'example.com/v1', kind, metadata: { name: 'a' }, spec } } },
    });
  expect(Object.keys((await run('Site', {})).desired.resources)).toEqual(['svc']);
  expect(Object.values((await run('Reads', {})).desired.resources)).toMatchObject([
    { resource: { metadata: { name: 'from-file' } } },
  ]);
  expect((await run('Site', { note: 'misuse' })).results[0].message).toMatch(/^\S*function\/fixtures\/site\.ts:14: /);

  expect(await crossplane(`serve ${site} --insecure --address 127.0.0.1:${port}`)).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^error.*the port is taken/),
  });

  child.kill('SIGTERM');
  expect(await once(child, 'close')).toEqual([0, null]);
  const levels = log
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line).level);
  expect(levels).toEqual(['info', 'debug', 'debug', 'error', 'info']);
});
