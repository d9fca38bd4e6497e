// `npm run demo`: deploys the web app to a local control plane with the real command line, then removes everything.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startControlPlane } from '@trivet/testing';

const bin = join(dirname(createRequire(import.meta.url).resolve('@trivet/cli/package.json')), 'bin.js');
const cwd = fileURLToPath(new URL('../src', import.meta.url));

const commands = [
  'deploy web-app.ts --name shop --set image=shop:1.4 --set host=shop.example.com --set queues[0]=mail',
  'status shop --check',
  'delete shop',
];

async function demonstrate(kubeconfig: string): Promise<void> {
  for (const command of commands) {
    console.log(`\n$ trivet ${command}`);
    const env = { ...process.env, KUBECONFIG: kubeconfig };
    const [code] = await once(
      spawn(process.execPath, [bin, ...command.split(' ')], { cwd, env, stdio: 'inherit' }),
      'close',
    );
    if (code !== 0) throw new Error(`That command failed with exit code ${code}.`);
  }
}

try {
  console.log('Starting a local control plane: a real etcd, API server and controller manager.');
  console.log('Pods are simulated: no container runs, and each pod reports ready after a moment.');
  const cluster = await startControlPlane({ onProgress: console.log, pods: () => ({ readyAfterMs: 900 }) });
  await demonstrate(cluster.kubeconfig).finally(cluster.stop);
  console.log('\nThe control plane has stopped, and its data is removed. The source is apps/examples/src/web-app.ts.');
} catch (error) {
  const { message, fix = '' } = error as Error & { fix?: string };
  console.error(`${message}\n${fix}`);
  process.exitCode = 1;
}
