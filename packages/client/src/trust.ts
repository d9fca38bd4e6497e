// Which servers to believe. Node's defaults differ from Go's, and so from kubectl's, in both respects below.
import { readdirSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { rootCertificates } from 'node:tls';
import type { Environment, Route } from './access.js';

/** Where Debian, Fedora, openSUSE, RHEL and Alpine or macOS keep their authorities. */
const SYSTEM_FILES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem',
  '/etc/ssl/cert.pem',
];
const SYSTEM_FOLDERS = ['/etc/ssl/certs', '/etc/pki/tls/certs'];

const CERTIFICATE = /-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g;

/** Like Go, this passes over whatever is missing or cannot be read. */
function orNone(read: () => string[]): string[] {
  try {
    return read();
  } catch {
    return [];
  }
}

const certificatesIn = (file: string): string[] => orNone(() => readFileSync(file, 'utf8').match(CERTIFICATE) ?? []);

const filesIn = (folder: string): string[] => orNone(() => readdirSync(folder).map((name) => join(folder, name)));

/** The machine's authorities, as Go finds them, and Node's own. */
function systemAuthorities({ SSL_CERT_FILE, SSL_CERT_DIR, NODE_EXTRA_CA_CERTS }: Environment): string {
  const files = [
    ...(SSL_CERT_FILE ? [SSL_CERT_FILE] : SYSTEM_FILES),
    ...(SSL_CERT_DIR ? SSL_CERT_DIR.split(delimiter) : SYSTEM_FOLDERS).flatMap(filesIn),
    ...(NODE_EXTRA_CA_CERTS ? [NODE_EXTRA_CA_CERTS] : []),
  ];
  const all = [...files.flatMap(certificatesIn), ...rootCertificates];
  // Each one is parsed for every new connection, and most are in several places.
  const distinct = new Map(all.map((certificate) => [certificate.replace(/\s/g, ''), certificate]));
  return [...distinct.values()].join('\n');
}

/** Trusts `ca`, or else what the machine trusts. A chain may end at any of them, be it no root. */
export function trusting(ca: string | undefined, env: Environment): Route['tls'] {
  return { ca: ca ?? systemAuthorities(env), allowPartialTrustChain: true, rejectUnauthorized: true };
}
