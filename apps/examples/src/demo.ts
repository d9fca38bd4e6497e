// `npm run demo`: deploys an example with the real command line, and then removes everything.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import type { TrivetError } from '@trivet/core';
import { connect } from '@trivet/direct';
import { startControlPlane } from '@trivet/testing';

const bin = join(dirname(createRequire(import.meta.url).resolve('@trivet/cli/package.json')), 'bin.js');
const cwd = fileURLToPath(new URL('../src', import.meta.url));

const USE_YOUR_OWN = 'To run the demo on a cluster of your own: npm run demo -- --kubeconfig ~/.kube/config';

async function trivet(kubeconfig: string, command: string): Promise<void> {
  console.log(`\n$ trivet ${command}`);
  const env = { ...process.env, KUBECONFIG: kubeconfig };
  const child = spawn(process.execPath, [bin, ...command.split(' ')], { cwd, env, stdio: 'inherit' });
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(`That command failed with exit code ${code}.`);
}

async function onLocalControlPlane(): Promise<void> {
  console.log('Starting a local control plane: a real etcd, API server and controller manager.');
  console.log('Pods are simulated: no container runs, and each pod reports ready after a moment.');
  const { kubeconfig, stop } = await startControlPlane({
    onProgress: console.log,
    pods: () => ({ readyAfterMs: 900 }),
  });
  try {
    const values = '--set image=shop:1.4 --set host=shop.example.com --set queues[0]=mail';
    await trivet(kubeconfig, `deploy web-app.ts --name shop ${values}`);
    await trivet(kubeconfig, 'status shop --check');
    await trivet(kubeconfig, 'delete shop');
  } finally {
    await stop();
  }
  console.log('\nThe control plane has stopped, and its data is removed. The source is apps/examples/src/web-app.ts.');
}

/** The instance has a name that nothing else has, and is deleted even after a failure or Ctrl-C. */
async function onOwnCluster(kubeconfig: string): Promise<void> {
  const cluster = await connect({ kubeconfig });
  console.log(`Using the namespace ${cluster.namespace} of ${cluster.client.server}.`);
  await cluster.list().finally(() => cluster.close());

  // Ctrl-C also reaches the command that is running, and ends that.
  process.on('SIGINT', () => {});
  const name = `demo-${randomBytes(3).toString('hex')}`;
  try {
    await trivet(kubeconfig, `deploy hello.ts --name ${name}`);
    await trivet(kubeconfig, `status ${name} --check`);
  } finally {
    await trivet(kubeconfig, `delete ${name}`);
  }
  console.log('\nAll that the demo made is removed. The source is apps/examples/src/hello.ts.');
}

try {
  const { kubeconfig } = parseArgs({ options: { kubeconfig: { type: 'string' } } }).values;
  if (kubeconfig === undefined) await onLocalControlPlane();
  // npm runs a script in the root of the package, and notes where it was called from.
  else await onOwnCluster(resolve(process.env.INIT_CWD ?? '', kubeconfig));
} catch (error) {
  const { message, problem = message, fix, code = '' } = error as Error & Partial<TrivetError>;
  console.error(problem);
  if (fix) console.error(fix);
  if (/^(tool-missing|control-plane-failed|ERR_PARSE_ARGS)/.test(code)) console.error(USE_YOUR_OWN);
  process.exitCode = 1;
}
