import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import type { handleUnaryCall, Server } from '@grpc/grpc-js';
import { TrivetError } from '@trivet/core';
import { type Served, servedKinds } from '../served.js';
import { createHandler, type LogEvent } from './handler.js';

export interface ServeOptions {
  /** `host:port`. Default `:9443`, on every interface. Port 0 takes a free one. */
  readonly address?: string | undefined;
  /** Holds `tls.crt`, `tls.key`, and the `ca.crt` that clients must be signed by. Default `TLS_SERVER_CERTS_DIR`. */
  readonly tlsCertsDir?: string | undefined;
  /** Serve plain text to anyone. It wins over `tlsCertsDir`. */
  readonly insecure?: boolean | undefined;
  /** The largest request. Requests carry every observed object. Default 32 MiB. */
  readonly maxRequestBytes?: number | undefined;
  /** Receives one event for each call. Events hold no secret value. */
  readonly onLog?: ((event: LogEvent) => void) | undefined;
}

export interface FunctionServer {
  readonly port: number;
  /** Refuses new calls and finishes those under way, for at most `graceMs` (default 20 seconds). */
  close(graceMs?: number): Promise<void>;
}

const refusal = (code: string, problem: string, fix: string): TrivetError =>
  new TrivetError(code, problem, { fix, source: undefined });

/**
 * Serves compositions as one Crossplane function; each composite is answered by the composition of its group and kind.
 * No state is kept between calls, so any number of replicas may run.
 *
 * ```ts
 * const server = await serve([Network, Database], { tlsCertsDir: '/tls/server' });
 * ```
 */
export async function serve(served: Served, options: ServeOptions = {}): Promise<FunctionServer> {
  const { address = ':9443', maxRequestBytes = 32 * 2 ** 20, onLog = () => {} } = options;
  const [, host, port] = /^(\[[\da-f:.]+\]|[\w.-]*):(\d+)$/i.exec(address) ?? [];
  if (port === undefined || Number(port) > 65_535) {
    throw refusal('invalid-option', `"${address}" is not an address.`, 'Write host:port, or :port.');
  }
  if (!(Number.isInteger(maxRequestBytes) && maxRequestBytes > 0 && maxRequestBytes < 2 ** 31)) {
    throw refusal(
      'invalid-option',
      `Requests cannot be limited to ${maxRequestBytes} bytes.`,
      'Give a size above 0 and below 2 GiB.',
    );
  }
  const handle = createHandler(servedKinds(served), onLog);
  const tls = options.insecure ? undefined : readCertificates(options.tlsCertsDir ?? process.env.TLS_SERVER_CERTS_DIR);

  // Loaded here, so that emitting and rendering do not pay for it.
  const { Server, ServerCredentials, status } = await import('@grpc/grpc-js');
  const credentials = tls
    ? ServerCredentials.createSsl(tls.ca, [{ cert_chain: tls.cert, private_key: tls.key }], true)
    : ServerCredentials.createInsecure();
  const server = new Server({ 'grpc.max_receive_message_length': maxRequestBytes, 'grpc.enable_channelz': 0 });
  const run: handleUnaryCall<Buffer, Buffer> = (call, respond) => {
    const response = handle(call.request);
    if (response) respond(null, response);
    else respond({ code: status.INVALID_ARGUMENT, details: 'This is not a RunFunctionRequest.' });
  };
  const raw = (data: Buffer): Buffer => data;
  for (const version of ['v1', 'v1beta1']) {
    server.register(`/apiextensions.fn.proto.${version}.FunctionRunnerService/RunFunction`, run, raw, raw, 'unary');
  }

  const bind = (on: string): Promise<number> =>
    new Promise((resolve, reject) => {
      server.bindAsync(`${on}:${port}`, credentials, (error, bound) => (error ? reject(error) : resolve(bound)));
    });
  try {
    // A machine without IPv6 refuses the first.
    const bound = await (host ? bind(host) : bind('[::]').catch(() => bind('0.0.0.0')));
    return { port: bound, close: (graceMs = 20_000) => shutDown(server, graceMs) };
  } catch (cause) {
    server.forceShutdown();
    const { message } = cause as Error;
    const why = message.includes('EADDRINUSE') ? 'the port is taken' : message;
    throw refusal('cannot-listen', `Cannot listen on ${address}: ${why}.`, 'Free the port, or choose another address.');
  }
}

function readCertificates(tlsCertsDir: string | undefined): Record<'ca' | 'cert' | 'key', Buffer> {
  const fix = 'Give --tls-certs-dir a folder with tls.crt, tls.key and ca.crt, or use --insecure for development.';
  if (!tlsCertsDir) throw refusal('tls', 'A function needs TLS certificates.', fix);
  try {
    const read = (name: string): Buffer => readFileSync(join(tlsCertsDir, name));
    const [ca, cert, key] = [read('ca.crt'), read('tls.crt'), read('tls.key')];
    // Fail now, and not at each handshake. With an empty CA, Node would trust the public authorities.
    createSecureContext({ cert, key });
    new X509Certificate(ca);
    return { ca, cert, key };
  } catch (cause) {
    throw refusal('tls', `Cannot use the certificates in ${tlsCertsDir}: ${(cause as Error).message}`, fix);
  }
}

function shutDown(server: Server, graceMs: number): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      clearTimeout(timer);
      server.forceShutdown();
      resolve();
    };
    const timer = setTimeout(finish, graceMs);
    server.tryShutdown(finish);
  });
}
