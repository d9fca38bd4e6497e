import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { connect } from '@trivet/direct';
import { startControlPlane } from '@trivet/testing';
import { afterAll, describe, expect, test } from 'vitest';

const plane = await startControlPlane();
const cluster = await connect({ kubeconfig: plane.kubeconfig });
const scratch = mkdtempSync(join(tmpdir(), 'trivet-alchemy-'));
afterAll(async () => {
  cluster.close();
  rmSync(scratch, { recursive: true });
  await plane.stop();
});

const LICENCE = 'c0ffee-5ecret';
const spec = { greeting: 'hello' };

/** A folder for Alchemy's state, and a namespace. */
function stack(namespace, LICENCE?) {
  const cwd = mkdtempSync(join(scratch, 'app-'));
  const run = (props, KUBECONFIG = plane.kubeconfig) => {
    const env = { HOME: cwd, KUBECONFIG, LICENCE, NO_COLOR: '1', DO_NOT_TRACK: '1', ALCHEMY_TELEMETRY_DISABLED: '1' };
    const args = [join(import.meta.dirname, 'app.mjs'), JSON.stringify({ namespace, createNamespace: true, ...props })];
    return new Promise((resolve) => {
      execFile(process.execPath, args, { cwd, env }, (error, stdout, stderr) => {
        const output = JSON.parse(/^output (.*)$/m.exec(stdout)?.[1] ?? 'null');
        resolve({ failed: error !== null, output, text: stdout + stderr });
      });
    });
  };
  const state = () =>
    readdirSync(join(cwd, '.alchemy'), { recursive: true })
      .filter((file) => file.endsWith('.json'))
      .map((file) => readFileSync(join(cwd, '.alchemy', file), 'utf8'))
      .join('\n');
  return {
    run,
    state,
    instances: async () => (await cluster.list({ namespace })).map(({ name }) => name),
    settings: (name) => cluster.client.get({ apiVersion: 'v1', kind: 'ConfigMap', namespace, name }),
  };
}

describe.concurrent('real Alchemy', () => {
  test('creates, updates and destroys an instance, and its secret stays secret', async () => {
    const it = stack('life', LICENCE);
    const created = await it.run({ spec });
    const { metadata, data } = await it.settings('shop-settings');
    expect(data).toMatchObject({ greeting: 'hello', licence: LICENCE });
    expect(created.output).toEqual({ revision: 1, status: { uid: metadata.uid, echo: 'licence=***' } });
    expect(it.state()).toContain('@secret');
    expect(it.state() + created.text).not.toContain(LICENCE);
    expect((await cluster.values({ name: 'shop', namespace: 'life' })).spec).toEqual({ ...spec, licence: '***' });

    // The props are as before, and only the composition's code has changed.
    expect((await it.run({ spec, code: 'two' })).output.revision).toBe(2);
    expect((await it.settings('shop-settings')).data.code).toBe('two');

    const threw = await it.run({ spec: { greeting: 'throw' } });
    expect(threw.text).toContain('No good: ***');
    expect(threw.text).not.toContain(LICENCE);

    expect((await it.run({ phase: 'destroy' })).failed).toBe(false);
    expect([await it.instances(), await it.settings('shop-settings')]).toEqual([[], undefined]);
  });

  test('replaces an instance that is renamed, and deletes nothing if the new one fails', async () => {
    const it = stack('rename');
    const fixed = { ...spec, fixedName: 'fixed' };
    await it.run({ spec: fixed });
    const { uid } = (await it.settings('fixed')).metadata;
    expect((await it.run({ spec: fixed, name: 'store' })).failed).toBe(true);
    await it.run({ spec: fixed });
    expect((await it.settings('fixed')).metadata.uid).toBe(uid);

    await it.run({ spec: fixed, name: 'store', foreign: 'adopt' });
    expect([await it.instances(), (await it.settings('fixed')).metadata.uid]).toEqual([['store'], uid]);
    await it.run({ spec, name: 'market' });
    expect([await it.instances(), await it.settings('fixed')]).toEqual([['market'], undefined]);
  });

  test('deletes nothing through a kubeconfig that has come to lead elsewhere', async () => {
    const it = stack('address');
    const other = join(scratch, 'by-name');
    writeFileSync(
      other,
      readFileSync(plane.kubeconfig, 'utf8').replace(
        '"server": "https://127.0.0.1',
        '"insecure-skip-tls-verify": true, "server": "https://localhost',
      ),
    );
    await it.run({ spec });
    expect((await it.run({ phase: 'destroy' }, other)).text).toContain('now leads to https://localhost');
    // The same cluster under another address is no reason to replace.
    expect((await it.run({ spec, kubeconfig: other })).output.revision).toBe(1);
    expect(await it.instances()).toEqual(['shop']);
    await it.run({});
    expect(await it.instances()).toEqual([]);
  });
});
