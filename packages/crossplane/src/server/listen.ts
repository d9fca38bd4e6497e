import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { type AddressInfo, createServer, type Server, type Socket } from 'node:net';
import { TrivetError } from '@trivet/core';

export interface Address {
  /** Empty for every interface. */
  readonly host: string;
  readonly port: number;
}

export interface Listener {
  readonly port: number;
  /** Takes no more connections, and resolves once those that it has are closed. */
  stop(): Promise<void>;
  /** Closes those at once. */
  hangUp(): void;
}

export function parseAddress(text: string): Address {
  const [, host, port] = /^(\[[\da-f:.]+\]|[\w.-]*):(\d+)$/i.exec(text) ?? [];
  if (host === undefined || Number(port) > 65_535) {
    const fix = 'Write host:port, or :port.';
    throw new TrivetError('invalid-option', `"${text}" is not an address.`, { fix, source: undefined });
  }
  return { host: host.replace(/^\[|\]$/g, ''), port: Number(port) };
}

function cannotListen({ host, port }: Address, cause: unknown): TrivetError {
  const { code, message } = cause as NodeJS.ErrnoException;
  const why = code === 'EADDRINUSE' ? 'the port is taken' : message;
  const fix = 'Free the port, or choose another address.';
  return new TrivetError('cannot-listen', `Cannot listen on ${host}:${port}: ${why}.`, { fix, source: undefined });
}

/** Listens on each address that the host has, as `localhost` has two. */
export async function listen(address: Address, onConnection: (socket: Socket) => void): Promise<Listener> {
  const servers: Server[] = [];
  const sockets = new Set<Socket>();
  const accept = (socket: Socket): void => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
    onConnection(socket);
  };
  const stop = async (): Promise<void> => {
    await Promise.all(servers.splice(0).map((server) => once(server.close(), 'close')));
  };

  let { port } = address;
  try {
    const found = address.host ? await lookup(address.host, { all: true }) : [{ address: undefined }];
    for (const host of new Set(found.map((each) => each.address))) {
      const server = createServer({ noDelay: true }, accept).listen({ host, port });
      try {
        await once(server, 'listening');
      } catch (error) {
        // A machine without IPv6 may still list ::1 for localhost.
        if (host === '::1' && found.length > 1 && (error as NodeJS.ErrnoException).code !== 'EADDRINUSE') continue;
        throw error;
      }
      servers.push(server);
      port = (server.address() as AddressInfo).port;
    }
  } catch (cause) {
    await stop();
    throw cannotListen(address, cause);
  }
  const hangUp = (): void => {
    for (const socket of sockets) socket.destroy();
  };
  return { port, stop, hangUp };
}
