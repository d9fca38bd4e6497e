// The process that `trivet cluster up` leaves running in the cluster's folder. It owns the control plane and its
// stand-ins, tells every caller how far it is, and stops when one of them writes anything.
import { once } from 'node:events';
import { copyFileSync, rmSync } from 'node:fs';
import { createServer, type Socket } from 'node:net';
import { startControlPlane } from '@trivet/testing';
import { type Message, reachDaemon, SOCKET } from './control-socket.js';

const stopping = new AbortController();
const stop = (): void => stopping.abort();
const stopped = once(stopping.signal, 'abort');
const callers = new Set<Socket>();
let said = '';

function say(message: Message): void {
  const line = `${JSON.stringify(message)}\n`;
  said += line;
  for (const caller of callers) caller.write(line);
}

const server = createServer((caller) => {
  callers.add(caller);
  caller.on('data', stop).on('close', () => callers.delete(caller));
  caller.on('error', () => {}).write(said);
});

try {
  await once(server.listen(SOCKET), 'listening');
} catch {
  if (await reachDaemon('.')) process.exit();
  rmSync(SOCKET, { force: true });
  await once(server.listen(SOCKET), 'listening');
}
process.on('SIGTERM', stop).on('SIGINT', stop);
// Start only once someone listens, so that a quick failure is heard.
const heard = once(server, 'connection');
process.send?.('listening');
await Promise.race([heard, stopped]);

try {
  const cluster = await startControlPlane({ signal: stopping.signal, onProgress: (progress) => say({ progress }) });
  copyFileSync(cluster.kubeconfig, 'kubeconfig');
  say({ ready: { server: cluster.server } });
  await stopped;
  await cluster.stop();
} catch (error) {
  const { code, message, fix } = error as Error & { code?: string; fix?: string };
  say({ failed: { code, message, fix } });
}
rmSync('kubeconfig', { force: true });
server.close();
process.exit();
