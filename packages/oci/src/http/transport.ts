import http from 'node:http';
import https from 'node:https';
import { pipeline } from 'node:stream/promises';
import { HttpsProxyAgent } from 'hpagent';
import { OciError } from '../errors.js';
import { networkError } from './network-error.js';
import { type Environment, isLoopback, proxyFor } from './proxy.js';
import { locationOf, oddAnswer, type Response } from './response.js';

export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

export interface Request {
  readonly method: 'GET' | 'HEAD' | 'POST' | 'PUT';
  readonly url: URL;
  readonly headers?: Readonly<Record<string, string>> | undefined;
  /** Sent to the origin of `url`, and to no other. */
  readonly authorization?: string | undefined;
  /** `open` is called each time that the request is sent. */
  readonly body?: { readonly size: number; open(): Chunks } | undefined;
}

export interface TransportSettings {
  readonly env: Environment;
  readonly signal: AbortSignal | undefined;
  readonly idleTimeoutMs: number;
}

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 10;

/** Refuses an address that `referrer` named, if others could read what is sent there. */
export function checkSecure(url: URL, referrer: URL): void {
  if (url.protocol === 'https:') return;
  if (url.protocol === 'http:' && isLoopback(url) && isLoopback(referrer)) return;
  const problem = `${referrer.host} points to ${url.protocol}//${url.host}, which is not encrypted.`;
  throw new OciError('tls', problem, 'Have the registry, or the proxy before it, give addresses with https.');
}

async function* bodyOf(message: http.IncomingMessage, explain: (cause: unknown) => OciError): AsyncGenerator<Buffer> {
  try {
    yield* message;
  } catch (cause) {
    throw explain(cause);
  }
}

/** HTTP with kept connections, proxies and redirects. Idle connections do not keep the process alive. */
export class Transport {
  private readonly agents = new Map<string, http.Agent>();

  constructor(private readonly settings: TransportSettings) {}

  async send(request: Request): Promise<Response> {
    let { url } = request;
    for (let count = 0; count <= MOST_REDIRECTS; count++) {
      const isSameOrigin = url.origin === request.url.origin;
      // A body may hold a secret too.
      if (!isSameOrigin && request.body) throw oddAnswer(request.url, `redirected a ${request.method} to ${url.host}`);
      const authorization = isSameOrigin ? request.authorization : undefined;
      const response = await this.exchange({ ...request, url, authorization });
      if (!REDIRECTS.includes(response.status)) return response;
      response.discard();
      url = locationOf(response);
      checkSecure(url, response.url);
    }
    throw oddAnswer(request.url, `redirected more than ${MOST_REDIRECTS} times`);
  }

  private agentFor(url: URL, proxy: URL | undefined): http.Agent {
    const key = proxy?.href ?? url.protocol;
    let agent = this.agents.get(key);
    if (!agent) {
      const Direct = url.protocol === 'https:' ? https.Agent : http.Agent;
      agent = proxy ? new HttpsProxyAgent({ keepAlive: true, proxy }) : new Direct({ keepAlive: true });
      this.agents.set(key, agent);
    }
    return agent;
  }

  private exchange({ method, url, headers, authorization, body }: Request): Promise<Response> {
    const { env, signal, idleTimeoutMs } = this.settings;
    const proxy = proxyFor(url, env);
    const outgoing = (url.protocol === 'https:' ? https : http).request(url, {
      method,
      headers: {
        'user-agent': 'trivet',
        ...headers,
        ...(authorization && { authorization }),
        ...(body && { 'content-length': body.size }),
      },
      agent: this.agentFor(url, proxy),
      timeout: idleTimeoutMs,
      signal,
    });

    // Ending a request makes it report a cut connection, so the true reason is kept here.
    let reason: unknown;
    const explain = (cause: unknown): OciError => networkError(reason ?? cause, url, proxy);
    outgoing.on('timeout', () => {
      reason = new Error(`it was silent for ${idleTimeoutMs / 1000} s`);
      outgoing.destroy();
    });
    async function* chunks(): AsyncGenerator<Uint8Array> {
      try {
        yield* body?.open() ?? [];
      } catch (error) {
        reason ??= error;
        throw error;
      }
    }

    return new Promise((resolve, reject) => {
      const fail = (cause: unknown): void => reject(explain(cause));
      outgoing.on('error', fail);
      outgoing.on('response', (message) => {
        // An answer that comes early makes the rest of an upload pointless.
        message.on('close', () => outgoing.writableFinished || outgoing.destroy());
        const { statusCode: status = 0, headers } = message;
        resolve({ url, status, headers, body: bodyOf(message, explain), discard: () => message.resume() });
      });
      if (body) pipeline(chunks, outgoing).catch(fail);
      else outgoing.end();
    });
  }
}
