import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const bin = fileURLToPath(new URL('../bin.js', import.meta.url));

interface Options {
  env?: Record<string, string | undefined>;
  cwd?: string;
  input?: string | Uint8Array;
}

/** Starts the built command line, away from the machine's own kubeconfig. `output` grows as it runs. */
export function startTrivet(args: string[], { env, cwd = import.meta.dirname, input = '' }: Options = {}) {
  const child = spawn(process.execPath, [bin, ...args], {
    cwd,
    env: { ...process.env, NO_COLOR: '1', KUBECONFIG: '/nonexistent', KUBERNETES_SERVICE_HOST: undefined, ...env },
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
