import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** A loopback TCP relay that holds every byte back by half the round trip, each way. Gives its address. */
export async function slowLink(server: string, roundTripMs: number): Promise<string> {
  const { hostname, port } = new URL(server);
  const relay = (from: Socket, to: Socket): void => {
    from.setNoDelay().unref();
    from.on('data', (chunk) => setTimeout(() => to.write(chunk), roundTripMs / 2));
    from.on('close', () => setTimeout(() => to.destroy(), roundTripMs / 2));
    from.on('error', () => {});
  };
  const link = createServer((near) => {
    const far = connect(Number(port), hostname);
    relay(near, far);
    relay(far, near);
  });
  await once(link.unref().listen(0, '127.0.0.1'), 'listening');
  return `https://127.0.0.1:${(link.address() as AddressInfo).port}`;
}
