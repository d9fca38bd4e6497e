import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { Agent, request } from 'node:https';
import { connect, createServer as createRelay } from 'node:net';

export type Fault = 'drop-request' | 'drop-answer' | 'cut-watch' | 'expire-watch' | 404 | 429 | 503 | undefined;

/**
 * A loopback proxy in front of the real API server. `decide` picks each request's fault; with `drop-answer` the server
 * acts on the request, and `onDropped` is awaited before the connection is cut.
 */
export async function startProxy(
  { server, ca, token, kubeconfig },
  decide: (url: string, method: string) => Fault,
  onDropped = () => {},
) {
  const agent = new Agent({ ca, keepAlive: true });
  const writes = new Set();
  const proxy = createServer(async (incoming, response) => {
    const body = Buffer.concat(await incoming.toArray().catch(() => []));
    const fault = incoming.complete ? decide(incoming.url, incoming.method) : 'drop-request';
    if (fault === 'drop-request') return response.destroy();
    if (fault === 404) return response.writeHead(404).end('404 page not found');
    if (fault === 429 || fault === 503) return response.writeHead(fault).end('Try again later.');
    if (fault === 'expire-watch') return response.end(`${JSON.stringify({ type: 'ERROR', object: { code: 410 } })}\n`);

    const { host: _, ...headers } = incoming.headers;
    const outgoing = request(server + incoming.url, {
      agent,
      method: incoming.method,
      headers: { ...headers, authorization: `Bearer ${token}` },
    });
    if (incoming.method === 'GET') response.on('close', () => response.writableEnded || outgoing.destroy());
    else writes.add(new Promise((resolve) => outgoing.on('response', resolve).on('error', resolve)));
    outgoing.on('error', () => response.destroy()).end(body);
    outgoing.on('response', async (answer) => {
      answer.on('error', () => response.destroy());
      if (fault === 'drop-answer') {
        answer.resume();
        await onDropped();
        return response.destroy();
      }
      response.writeHead(answer.statusCode, answer.headers).flushHeaders();
      if (fault !== 'cut-watch') return answer.pipe(response);
      answer.once('data', (chunk) => response.write(chunk.subarray(0, chunk.length / 2), () => response.destroy()));
    });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');

  const { port } = proxy.address();
  const clusters = [{ name: 'proxy', cluster: { server: `http://127.0.0.1:${port}` } }];
  const contexts = [{ name: 'proxy', context: { cluster: 'proxy' } }];
  writeFileSync(`${kubeconfig}-${port}`, JSON.stringify({ 'current-context': 'proxy', clusters, contexts }));
  return {
    kubeconfig: `${kubeconfig}-${port}`,
    /** Resolves once the server has answered every write that reached it. */
    async close() {
      proxy.close().closeAllConnections();
      await Promise.all(writes);
      agent.destroy();
    },
  };
}

/** A loopback TCP relay to the real API server. It leaves TLS alone, and drops a connection whenever `cut` says so. */
export async function startRelay({ server, kubeconfig }, cut: () => boolean) {
  const relay = createRelay((near) => {
    const far = connect(Number(new URL(server).port), '127.0.0.1');
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      from.setNoDelay().unref();
      from.on('data', (chunk) => (cut() ? from.destroy() : to.write(chunk)));
      from.on('error', () => {}).on('close', () => to.destroy());
    }
  }).listen(0, '127.0.0.1');
  await once(relay, 'listening');
  const { port } = relay.address();
  writeFileSync(`${kubeconfig}-${port}`, readFileSync(kubeconfig, 'utf8').replace(server, `https://127.0.0.1:${port}`));
  return { kubeconfig: `${kubeconfig}-${port}`, close: () => relay.close() };
}
