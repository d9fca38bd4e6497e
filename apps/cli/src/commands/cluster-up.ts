import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { clusterFolder, folderFlag, type Message, reachDaemon } from '../cluster/control-socket.js';
import { defineCommand } from '../frame/command.js';
import { CliError } from '../frame/errors.js';
import { note, print, printData } from '../frame/output.js';
import { dataOutputFlag } from '../frame/shared-flags.js';

export default defineCommand({
  description:
    'A real etcd, kube-apiserver and kube-controller-manager run in the background, on loopback. No container runs.\n' +
    'It prints the line that points KUBECONFIG at them, and leaves your own kubeconfig alone.',
  args: [],
  flags: { ...folderFlag, ...dataOutputFlag },
  examples: [['Start it, or find the running one, and use it in this shell', 'eval "$(trivet cluster up)"']],
  async run({ flags, signal }) {
    const folder = clusterFolder(flags.dir);
    const running = await reachDaemon(folder);
    const socket = running ?? (await startDaemon(folder));
    const giveUp = (): Socket => (running ? socket.destroy() : socket.end('stop'));
    if (signal.aborted) giveUp();
    signal.addEventListener('abort', giveUp);
    const server = await whenReady(socket).catch((error: unknown) => {
      throw signal.reason ?? error;
    });
    signal.throwIfAborted();

    const kubeconfig = join(folder, 'kubeconfig');
    note(`The control plane is at ${server}. Pods are simulated. Stop it with "trivet cluster down".`);
    if (flags.output) await printData({ kubeconfig, server }, flags.output);
    else print(`export KUBECONFIG='${kubeconfig.replaceAll("'", String.raw`'\''`)}'\n`);
  },
});

async function startDaemon(folder: string): Promise<Socket> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const daemon = fork(new URL('../cluster/daemon.js', import.meta.url), {
    cwd: folder,
    detached: true,
    stdio: 'ignore',
  });
  await Promise.race([once(daemon, 'message'), once(daemon, 'exit')]);
  if (daemon.connected) daemon.disconnect();
  daemon.unref();
  const socket = await reachDaemon(folder);
  if (socket) return socket;
  throw new CliError('cluster-failed', `Could not listen in ${folder}.`, 'Give a writable local folder with --dir.');
}

async function whenReady(socket: Socket): Promise<string> {
  const lines = createInterface(socket);
  socket.on('close', () => lines.close());
  try {
    for await (const line of lines) {
      const message: Message = JSON.parse(line);
      if ('progress' in message) note(message.progress);
      else if ('ready' in message) return message.ready.server;
      else throw Object.assign(new Error(), message.failed);
    }
    throw new CliError('cluster-failed', 'The control plane stopped before it was ready.', 'Run the command again.');
  } finally {
    socket.destroy();
  }
}
