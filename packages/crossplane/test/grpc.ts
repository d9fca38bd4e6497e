import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RunFunctionRequest, RunFunctionResponse } from '@crossplane-org/function-sdk-typescript';
import { Client, credentials } from '@grpc/grpc-js';
import { generate } from 'selfsigned';

const SUBJECT = [
  { name: 'commonName', value: 'Crossplane' },
  { name: 'organizationName', value: 'Crossplane' },
];

/**
 * Certificates of the shape that `crossplane core init` makes: RSA, one subject for the CA and all that it signs, no key
 * identifiers, and a usage of either server or client. `folder` is what a function's pod gets, and `pem` the client's.
 */
export async function makeCertificates({ clientSubject = SUBJECT } = {}) {
  const make = (subject, options) => generate(subject, { keySize: 2048, algorithm: 'sha256', ...options });
  const ca = await make(SUBJECT, {
    extensions: [
      { name: 'basicConstraints', cA: true, critical: true },
      { name: 'keyUsage', keyCertSign: true, cRLSign: true, critical: true },
    ],
  });
  const issue = async (usage, subject = SUBJECT, options = {}) => {
    const leaf = await make(subject, {
      ca: { key: ca.private, cert: ca.cert },
      extensions: [
        { name: 'basicConstraints', cA: false, critical: true },
        { name: 'keyUsage', digitalSignature: true, keyEncipherment: true, dataEncipherment: true, critical: true },
        { name: 'extKeyUsage', [usage]: true },
        { name: 'subjectAltName', altNames: [{ type: 2, value: 'localhost' }] },
      ],
      ...options,
    });
    return [ca.cert, leaf.private, leaf.cert].map((text) => Buffer.from(text));
  };
  const server = await issue('serverAuth');
  const folder = mkdtempSync(join(tmpdir(), 'trivet-tls-'));
  for (const [index, name] of ['ca.crt', 'tls.key', 'tls.crt'].entries())
    writeFileSync(join(folder, name), server[index]);
  return { folder, server, issue, pem: await issue('clientAuth', clientSubject) };
}

/** A client whose messages are those of Crossplane's own SDK. `pem` is the CA, key and certificate. */
export function connect(port, pem?) {
  // Go takes such a server's certificate, but OpenSSL would think it self-signed.
  const tls = pem && credentials.createSsl(pem[0], pem[1], pem[2], { rejectUnauthorized: false });
  const client = new Client(`127.0.0.1:${port}`, tls ?? credentials.createInsecure(), {
    'grpc.enable_http_proxy': 0,
    'grpc.use_local_subchannel_pool': 1,
    ...(pem && { 'grpc.ssl_target_name_override': 'localhost' }),
  });
  const encode = (request) =>
    Buffer.isBuffer(request)
      ? request
      : Buffer.from(RunFunctionRequest.encode(RunFunctionRequest.fromPartial(request)).finish());
  const run = (request, version = 'v1', options = {}) =>
    new Promise((resolve, reject) => {
      const method = `/apiextensions.fn.proto.${version}.FunctionRunnerService/RunFunction`;
      client.makeUnaryRequest(method, encode, RunFunctionResponse.decode, request, options, (error, response) =>
        error ? reject(error) : resolve(response),
      );
    });
  return { run, encode, grpc: client, close: () => client.close() };
}
