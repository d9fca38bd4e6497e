import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import type { Credentials, Environment } from './access.js';
import { ClientError, messageOf } from './errors.js';
import { type ClusterEntry, dataOrFile, type ExecEntry } from './kubeconfig.js';

interface ExecStatus {
  token?: string;
  clientCertificateData?: string;
  clientKeyData?: string;
  expirationTimestamp?: string;
}

/**
 * Runs a credential plugin. client-node's runner is not used: it sets no KUBERNETES_EXEC_INFO, cannot be stopped,
 * and hides the prompts of a plugin that wants its user to log in.
 */
export async function runPlugin(
  exec: ExecEntry,
  cluster: ClusterEntry,
  env: Environment,
  signal: AbortSignal,
): Promise<Credentials> {
  const failure = (what: string, fix = 'Run the plugin by hand, and log in if it asks.'): ClientError =>
    new ClientError('credentials', `The credential plugin "${exec.command}" ${what}`, fix);
  const interactive = exec.interactiveMode !== 'Never' && process.stdin.isTTY === true;
  if (exec.interactiveMode === 'Always' && !interactive) throw failure('needs a terminal.', 'Run this in one.');

  const spec = { interactive, ...(exec.provideClusterInfo && { cluster: clusterInfo(cluster) }) };
  const child = spawn(exec.command, exec.args ?? [], {
    env: {
      ...env,
      ...Object.fromEntries((exec.env ?? []).map(({ name, value }) => [name, value])),
      KUBERNETES_EXEC_INFO: JSON.stringify({ apiVersion: exec.apiVersion, kind: 'ExecCredential', spec }),
    },
    stdio: [interactive ? 'inherit' : 'ignore', 'pipe', process.stderr.isTTY ? 'inherit' : 'pipe'],
    signal,
  });
  const [[exitCode], output, complaint] = await Promise.all([
    once(child, 'close'),
    child.stdout ? text(child.stdout) : '',
    child.stderr ? text(child.stderr) : '',
  ]).catch((error: unknown) => {
    throw failure(`did not run: ${messageOf(error)}`, exec.installHint ?? 'Install it, and put it on the PATH.');
  });
  if (exitCode !== 0) throw failure(`exited with code ${exitCode}. ${complaint}`.trim());

  const { token, clientCertificateData: cert, clientKeyData: key, expirationTimestamp } = statusOf(output);
  if (!token && !(cert && key)) throw failure('printed no token or certificate.');
  return {
    headers: token ? { authorization: `Bearer ${token}` } : {},
    ...(cert && { cert, key }),
    expiresAt: expirationTimestamp ? Date.parse(expirationTimestamp) : undefined,
  };
}

function statusOf(output: string): ExecStatus {
  try {
    return JSON.parse(output).status ?? {};
  } catch {
    return {};
  }
}

function clusterInfo(cluster: ClusterEntry): object {
  const { 'certificate-authority': file, 'certificate-authority-data': data, extensions, ...rest } = cluster;
  return {
    ...rest,
    'certificate-authority-data': data ?? (file && Buffer.from(dataOrFile(undefined, file) ?? '').toString('base64')),
    config: extensions?.find(({ name }) => name === 'client.authentication.k8s.io/exec')?.extension,
  };
}
