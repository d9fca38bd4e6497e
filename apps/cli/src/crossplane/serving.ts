import { once } from 'node:events';
import type { Composition } from '@trivet/core';
import { serve } from '@trivet/crossplane';
import type { Invocation } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { note } from '../frame/output.js';

/** Those of Crossplane's specification for functions, and those that its Go functions have by convention. */
export const serveFlags = {
  address: flag.string('HOST:PORT', 'Where to listen', { default: ':9443' }),
  tlsCertsDir: flag.string('DIR', 'Holds tls.crt, tls.key, and the ca.crt that verifies clients', {
    env: 'TLS_SERVER_CERTS_DIR',
  }),
  insecure: flag.boolean('Serve plain text to anyone, even if there are certificates'),
  maxRecvMessageSize: flag.integer('MIB', 'The largest request', { default: '32', env: 'MAX_RECV_MESSAGE_SIZE' }),
};

/** Serves until the signal aborts, and then finishes the calls under way. Logs are lines of JSON on stderr. */
export async function serveUntilStopped(
  compositions: readonly Composition[],
  { flags, signal, debug }: Omit<Invocation<[], typeof serveFlags>, 'args'>,
): Promise<void> {
  const log = (event: { level: string; message: string }, fields = {}): void => {
    if (debug || event.level !== 'debug') note(JSON.stringify({ time: new Date().toISOString(), ...event, ...fields }));
  };
  // gRPC would write lines of its own among them.
  process.env.GRPC_VERBOSITY ??= 'NONE';
  const { address, tlsCertsDir, insecure } = flags;
  const maxRequestBytes = flags.maxRecvMessageSize * 2 ** 20;
  const server = await serve(compositions, { address, tlsCertsDir, insecure, maxRequestBytes, onLog: log });
  const kinds = compositions.map(({ definition }) => definition.kind);
  log({ level: 'info', message: 'Listening' }, { port: server.port, tls: !insecure, kinds });

  if (!signal.aborted) await once(signal, 'abort');
  await server.close();
  log({ level: 'info', message: 'Stopped' });
}
