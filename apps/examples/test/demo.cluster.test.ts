import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { startControlPlane } from '@trivet/testing';
import { expect, onTestFinished, test } from 'vitest';

const demo = join(import.meta.dirname, '../dist/demo.js');
const node = (args, env = {}) =>
  promisify(execFile)(process.execPath, args, { env: { ...process.env, NO_COLOR: '1', ...env } });

test('the demo deploys the web app, shows its status and cleans up', async () => {
  const { stdout } = await node([demo]);
  expect(stdout).toMatch(/Pods are simulated.*shop in default: healthy.*url: http:\/\/127\..*shop is gone/s);
});

test('with --kubeconfig it uses that cluster, and leaves nothing there', async () => {
  const { kubeconfig, kubectl, server, stop } = await startControlPlane();
  onTestFinished(stop);
  const { stdout } = await node([demo, '--kubeconfig', basename(kubeconfig)], { INIT_CWD: dirname(kubeconfig) });
  expect(stdout).toContain(`default of ${server}`);
  expect(stdout).toMatch(/demo-\w+ in default: healthy.*is gone/s);
  expect(await kubectl(['get', 'deployments,services,configmaps,secrets,leases', '-o', 'name'])).not.toContain('demo');
});

test('on an Intel Mac it installs nothing, and says how to use a cluster of your own', async () => {
  const pretend = "Object.defineProperties(process, { platform: { value: 'darwin' }, arch: { value: 'x64' } })";
  const env = { PATH: '', KUBEBUILDER_ASSETS: '', TRIVET_TOOLS_DIR: join(tmpdir(), 'trivet-no-tools') };
  const { code, stdout, stderr } = await node(['--import', `data:text/javascript,${pretend}`, demo], env).catch(
    (failure) => failure,
  );
  expect(code).toBe(1);
  expect(stdout).not.toContain('Installing');
  expect(stderr).toMatch(/kube-apiserver for darwin\/amd64.*npm run demo -- --kubeconfig/s);
});
