import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createClient } from '@trivet/client';
import { afterAll, expect, test } from 'vitest';
import { trivet } from './trivet.js';

const root = mkdtempSync(join(tmpdir(), 'trivet-up-'));
const env = { TRIVET_CLUSTER_DIR: join(root, `it's ${'long'.repeat(30)}`) };
afterAll(async () => {
  await trivet(['cluster', 'down'], { env });
  rmSync(root, { recursive: true });
});

test('up leaves a control plane running, finds it again, and down ends it', async () => {
  const first = await trivet(['cluster', 'up', '-o', 'json'], { env });
  expect(first.stderr).toContain('Pods are simulated');
  const { kubeconfig, server } = JSON.parse(first.stdout);
  const client = await createClient({ kubeconfig, retry: { attempts: 1 } });
  const node = { apiVersion: 'v1', kind: 'Node', name: 'simulated' };
  expect(await client.get(node)).toBeDefined();

  const again = await trivet(['cluster', 'up'], { env });
  expect(again.stderr).toContain(server);
  expect(again.stdout).toBe(`export KUBECONFIG='${kubeconfig.replace("'", "'\\''")}'\n`);

  expect(await trivet(['cluster', 'down'], { env })).toMatchObject({ code: 0 });
  expect(existsSync(kubeconfig)).toBe(false);
  await expect(client.get(node)).rejects.toMatchObject({ code: 'unreachable' });
  expect((await trivet(['cluster', 'down'], { env })).stderr).toBe('No local control plane is running.\n');
});

test('a server that cannot start is reported with its own words', async () => {
  for (const tool of ['etcd', 'kube-apiserver', 'kube-controller-manager']) {
    const script = tool === 'etcd' ? 'echo "disk full"; exit 3' : 'exec /bin/sleep 600';
    writeFileSync(join(root, tool), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  const { code, stderr } = await trivet(['cluster', 'up'], { env: { ...env, KUBEBUILDER_ASSETS: root } });
  expect(code).toBe(1);
  expect(stderr).toMatch(/^error \[control-plane-failed\].*etcd ended with code 3:\ndisk full\n {2}fix: /);
});
