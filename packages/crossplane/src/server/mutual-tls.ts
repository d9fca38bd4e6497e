import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { join } from 'node:path';
import { createServer, type Server, type TLSSocket } from 'node:tls';
import { TrivetError } from '@trivet/core';
import type { LogEvent } from './options.js';

const CLIENT_AUTHENTICATION = '1.3.6.1.5.5.7.3.2';
const PEM_CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

function unusable(problem: string): TrivetError {
  const fix = 'Give a folder with tls.crt, tls.key and ca.crt as `tlsCertsDir`, or use `insecure` for development.';
  return new TrivetError('tls', problem, { fix, options: ['tlsCertsDir', 'insecure'], source: undefined });
}

function isInDate({ validFrom, validTo }: X509Certificate): boolean {
  return Date.parse(validFrom) <= Date.now() && Date.now() <= Date.parse(validTo);
}

/**
 * Why a client is refused, or nothing.
 *
 * Crossplane gives its client certificate the same subject as its CA, and no authority key id. OpenSSL therefore takes
 * it for self-signed, and never looks at the CA. For that verdict alone, the checks that it skipped are made here.
 * The handshake has already proved that the client holds the certificate's key.
 */
function objectionTo(socket: TLSSocket, authorities: readonly X509Certificate[]): string | undefined {
  if (socket.authorized) return undefined;
  const { raw } = socket.getPeerCertificate();
  if (!raw) return 'it showed no certificate';

  const client = new X509Certificate(raw);
  if (client.issuer !== client.subject)
    return `ca.crt does not vouch for its certificate (${socket.authorizationError})`;
  const signers = authorities.filter((ca) => ca.ca && ca.subject === client.issuer && client.verify(ca.publicKey));
  if (signers.length === 0) return 'ca.crt did not sign its certificate';
  if (!signers.some(isInDate)) return 'ca.crt has expired, or is not valid yet';
  if (!isInDate(client)) return 'its certificate has expired, or is not valid yet';
  if (client.keyUsage && !client.keyUsage.includes(CLIENT_AUTHENTICATION)) return 'its certificate is not for clients';
  return undefined;
}

function readFolder(folder: string): { server: Server; authorities: X509Certificate[] } {
  const read = (name: string): string => readFileSync(join(folder, name), 'utf8');
  const ca = read('ca.crt');
  const authorities = (ca.match(PEM_CERTIFICATE) ?? []).map((pem) => new X509Certificate(pem));
  // With an empty CA, Node would trust the public authorities.
  if (authorities.length === 0) throw new Error('ca.crt holds no certificate.');
  const server = createServer({
    ca,
    cert: read('tls.crt'),
    key: read('tls.key'),
    ALPNProtocols: ['h2'],
    requestCert: true,
    // `objectionTo` decides.
    rejectUnauthorized: false,
  });
  return { server, authorities };
}

/**
 * Gives the function that takes a new connection, and passes it on to `onVerified` if its client has a certificate
 * from the folder's `ca.crt`. Throws at once if the folder cannot be used.
 */
export function mutualTls(
  folder: string | undefined,
  onVerified: (socket: TLSSocket) => void,
  log: (event: LogEvent) => void,
): (socket: Socket) => void {
  if (!folder) throw unusable('A function needs TLS certificates.');
  let found: ReturnType<typeof readFolder>;
  try {
    found = readFolder(folder);
  } catch (cause) {
    throw unusable(`Cannot use the certificates in ${folder}: ${(cause as Error).message}`);
  }
  const { server, authorities } = found;

  const refuse = (socket: TLSSocket, why: string): void => {
    log({ level: 'error', message: `Refused a client: ${why}.`, peer: socket.remoteAddress });
    socket.destroy();
  };
  server.on('secureConnection', (socket) => {
    const objection = objectionTo(socket, authorities);
    if (objection) refuse(socket, objection);
    else onVerified(socket);
  });
  server.on('tlsClientError', (error: Error & { code?: string; reason?: string }, socket) => {
    // A probe of the port hangs up without a word.
    if (error.code === 'ECONNRESET') log({ level: 'debug', message: 'A client hung up during the TLS handshake.' });
    else refuse(socket, `the TLS handshake failed (${error.reason ?? error.message})`);
  });
  return (socket) => server.emit('connection', socket);
}
