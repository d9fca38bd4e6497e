import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RunFunctionRequest, RunFunctionResponse } from '@crossplane-org/function-sdk-typescript';
import { Client, credentials } from '@grpc/grpc-js';
import { generate } from 'selfsigned';

/** A new authority, and a folder as Crossplane mounts it. The certificate in it serves both ends. */
export async function makeCertificates() {
  const make = (name, options) =>
    generate([{ name: 'commonName', value: name }], { keyType: 'ec', algorithm: 'sha256', ...options });
  const ca = await make('authority', { extensions: [{ name: 'basicConstraints', cA: true }] });
  const leaf = await make('localhost', {
    ca: { key: ca.private, cert: ca.cert },
    extensions: [{ name: 'subjectAltName', altNames: [{ type: 2, value: 'localhost' }] }],
  });
  const folder = mkdtempSync(join(tmpdir(), 'trivet-tls-'));
  const files = { 'ca.crt': ca.cert, 'tls.key': leaf.private, 'tls.crt': leaf.cert };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return { folder, pem: Object.values(files).map((text) => Buffer.from(text)) };
}

/** A client whose messages are those of Crossplane's own SDK. `pem` is the CA, key and certificate. */
export function connect(port, pem?) {
  const client = new Client(`127.0.0.1:${port}`, pem ? credentials.createSsl(...pem) : credentials.createInsecure(), {
    'grpc.enable_http_proxy': 0,
    'grpc.use_local_subchannel_pool': 1,
    ...(pem && { 'grpc.ssl_target_name_override': 'localhost' }),
  });
  const encode = (request) =>
    Buffer.isBuffer(request)
      ? request
      : Buffer.from(RunFunctionRequest.encode(RunFunctionRequest.fromPartial(request)).finish());
  const run = (request, version = 'v1') =>
    new Promise((resolve, reject) => {
      const method = `/apiextensions.fn.proto.${version}.FunctionRunnerService/RunFunction`;
      client.makeUnaryRequest(method, encode, RunFunctionResponse.decode, request, (error, response) =>
        error ? reject(error) : resolve(response),
      );
    });
  return { run, close: () => client.close() };
}
