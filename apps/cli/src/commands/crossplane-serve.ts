import { jsonLog, serveFiles } from '@trivet/function-image';
import { defineCommand } from '../frame/command.js';
import { flag } from '../frame/flag.js';
import { loadOptions } from '../frame/load.js';

const MEBIBYTE = 2 ** 20;

export default defineCommand({
  description:
    'Each composite is answered by the file that defines its kind. --debug logs every call.\n' +
    'In a cluster, the image from "trivet crossplane push" does the same.',
  args: ['FILE...'],
  flags: {
    address: flag.string('HOST:PORT', 'Where to listen', { default: ':9443' }),
    tlsCertsDir: flag.string('DIR', 'Holds tls.crt, tls.key, and the ca.crt that verifies clients', {
      env: 'TLS_SERVER_CERTS_DIR',
    }),
    insecure: flag.boolean('Serve plain text to anyone, even if there are certificates'),
    maxRecvMessageSize: flag.integer('MIB', 'The largest request', { default: '32', env: 'MAX_RECV_MESSAGE_SIZE' }),
    maxMemory: flag.integer('MIB', 'The most memory for one worker process', {
      default: '1024',
      env: 'TRIVET_MAX_MEMORY',
    }),
    metricsAddress: flag.string('HOST:PORT', 'Serve Prometheus metrics there', { env: 'TRIVET_METRICS_ADDRESS' }),
  },
  examples: [
    ['Serve with mutual TLS', 'trivet crossplane serve net.ts db.ts --tls-certs-dir /tls/server'],
    ['Serve this machine only, for development', 'trivet crossplane serve app.ts --insecure --address 127.0.0.1:9443'],
  ],
  async run({ args: [files], flags, signal, debug }) {
    const { address, tlsCertsDir, insecure, metricsAddress } = flags;
    await serveFiles(files, {
      ...loadOptions,
      address,
      tlsCertsDir,
      insecure,
      metricsAddress,
      maxRequestBytes: flags.maxRecvMessageSize * MEBIBYTE,
      memoryLimitBytes: flags.maxMemory * MEBIBYTE,
      signal,
      onLog: jsonLog(debug),
    });
  },
});
