import { serveFlags, serveUntilStopped } from '../crossplane/serving.js';
import { defineCommand } from '../frame/command.js';
import { load } from '../frame/load.js';

export default defineCommand({
  description: 'Each composite is answered by the file that defines its kind. --debug logs every call.',
  args: ['FILE...'],
  flags: serveFlags,
  examples: [
    ['Serve with mutual TLS', 'trivet crossplane serve net.ts db.ts --tls-certs-dir /tls/server'],
    ['Serve this machine only, for development', 'trivet crossplane serve app.ts --insecure --address 127.0.0.1:9443'],
  ],
  async run({ args: [files], ...invocation }) {
    await serveUntilStopped(await Promise.all(files.map(load)), invocation);
  },
});
