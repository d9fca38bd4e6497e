import { type Served, servedKinds } from '../served.js';
import { answer } from './answer.js';
import { startServer } from './grpc-server.js';
import type { FunctionServer, ServeOptions } from './options.js';

/**
 * Serves compositions as one Crossplane function; each composite is answered by the composition of its group and kind.
 * Any number of replicas may run. The bodies run in this process, so one that never ends stalls all: `serveIsolated`
 * guards against that.
 *
 * @example
 * ```ts
 * import { loadComposition } from '@trivet/compiler';
 * import { serve } from '@trivet/crossplane';
 *
 * const server = await serve(await loadComposition('app.ts'), { tlsCertsDir: '/tls/server' });
 * await server.close();
 * ```
 */
export async function serve(served: Served, options: ServeOptions = {}): Promise<FunctionServer> {
  const kinds = servedKinds(served);
  return startServer({ kinds: new Set(kinds.keys()), run: (call) => answer(kinds, call.request) }, options);
}
