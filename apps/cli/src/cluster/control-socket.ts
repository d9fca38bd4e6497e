import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { flag } from '../frame/flag.js';

export const folderFlag = {
  dir: flag.string('DIR', 'Where its kubeconfig is kept; by default ~/.local/state/trivet/cluster', {
    env: 'TRIVET_CLUSTER_DIR',
  }),
};

export function clusterFolder(dir: string | undefined): string {
  return resolve(dir ?? join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'trivet', 'cluster'));
}

/** What the daemon says to each caller, as lines of JSON. */
export type Message =
  | { readonly progress: string }
  | { readonly ready: { readonly server: string } }
  | { readonly failed: { readonly code?: string; readonly message: string; readonly fix?: string } };

/**
 * Connects to the daemon of a folder, if one runs. A socket, unlike a process id, cannot come to mean another program.
 */
export async function reachDaemon(folder: string): Promise<Socket | undefined> {
  if (!existsSync(folder)) return undefined;
  const socket = inFolder(folder, () => connect(SOCKET));
  try {
    await once(socket, 'connect');
    return socket.on('error', () => {});
  } catch (error) {
    if (['ENOENT', 'ECONNREFUSED'].includes((error as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw error;
  }
}

export const SOCKET = 'control.sock';

/** A socket's path may have only about 100 bytes, so it is always given relative to its folder. */
function inFolder<T>(folder: string, action: () => T): T {
  const before = process.cwd();
  process.chdir(folder);
  try {
    return action();
  } finally {
    process.chdir(before);
  }
}
