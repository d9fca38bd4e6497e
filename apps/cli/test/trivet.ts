import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const bin = fileURLToPath(new URL('../bin.js', import.meta.url));

interface Options {
  env?: Record<string, string | undefined>;
  cwd?: string;
  input?: string | Uint8Array;
}

/** Away from the machine's own cluster, and from its certificates, which Node would parse at every start. */
const APART = { KUBECONFIG: '/nonexistent', KUBERNETES_SERVICE_HOST: undefined, NODE_EXTRA_CA_CERTS: undefined };

/** Starts the built command line. `output` grows as it runs. */
export function startTrivet(args: string[], { env, cwd = import.meta.dirname, input = '' }: Options = {}) {
  const child = spawn(process.execPath, [bin, ...args], {
    cwd,
    env: { ...process.env, ...APART, NO_COLOR: '1', ...env },
  });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  const done = new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) => {
    child.on('close', (code) => resolve({ code, ...output }));
  });
  return { child, output, done };
}

/** Runs the built command line to its end. */
export const trivet = (args: string[], options?: Options) => startTrivet(args, options).done;
