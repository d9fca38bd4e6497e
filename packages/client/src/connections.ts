import http from 'node:http';
import http2 from 'node:http2';
import https from 'node:https';
import type { Readable } from 'node:stream';
import type { Credentials, Route } from './access.js';
import { hostOf } from './proxy.js';

export interface Outgoing {
  readonly method: string;
  readonly path: string;
  readonly headers: http.OutgoingHttpHeaders;
  readonly body: string | undefined;
  readonly credentials: Credentials;
  /** A watch gets a connection of its own, so that no number of them can use up the shared one's streams. */
  readonly isWatch: boolean;
}

export interface Incoming {
  readonly status: number;
  readonly headers: http.IncomingHttpHeaders;
  readonly body: Readable;
}

/** Gives a request up. With `distrust`, its connection is not used again. */
export type Cancel = (distrust: boolean) => void;

const WINDOW_BYTES = 16 * 1024 * 1024;

/**
 * Requests share one HTTP/2 connection, which costs both ends much less than many of HTTP/1.1. Until that is up, and
 * wherever it cannot be had, they use kept-alive HTTP/1.1, which is therefore the only one to report a failure to connect.
 */
export class Connections {
  #shared: { readonly session: http2.ClientHttp2Session; readonly cert: unknown; isUp: boolean } | undefined;
  #mayShare: boolean;

  constructor(
    readonly route: Route,
    private readonly agent: http.Agent,
    { mayShare = true } = {},
  ) {
    this.#mayShare = mayShare && route.server.protocol === 'https:' && !route.proxy && !process.versions.bun;
  }

  send(outgoing: Outgoing, onResponse: (response: Incoming) => void, onError: (error: Error) => void): Cancel {
    const { method, path, headers, body, credentials, isWatch } = outgoing;
    if (this.#shared && String(this.#shared.cert) !== String(credentials.cert)) this.#shared.session.close();
    const session = this.#session();
    if (session && this.#shared?.isUp && !isWatch) {
      let isAnswered = false;
      const stream = session.request({ ':method': method, ':path': path, ...headers }, { endStream: !body });
      stream.on('response', (answer) => {
        isAnswered = true;
        onResponse({ status: answer[':status'] ?? 0, headers: answer, body: stream });
      });
      stream.on('error', onError).on('close', () => {
        if (stream.rstCode || !isAnswered) onError(new Error('the connection was cut'));
      });
      if (body) stream.end(body);
      return (distrust) => {
        stream.destroy();
        if (distrust) session.close();
      };
    }

    const { server, tls } = this.route;
    const { cert, key } = credentials;
    const options = {
      method,
      protocol: server.protocol,
      host: hostOf(server),
      port: server.port,
      path,
      headers,
      agent: this.agent,
      cert,
      key,
      ...tls,
    };
    const request = (server.protocol === 'https:' ? https : http).request(options, (response) => {
      if (this.#mayShare && !this.#session()) this.#share(credentials);
      onResponse({ status: response.statusCode ?? 0, headers: response.headers, body: response });
    });
    request.on('error', onError).end(body);
    return () => request.destroy();
  }

  close(): void {
    this.#mayShare = false;
    this.#shared?.session.destroy();
    this.agent.destroy();
  }

  #session(): http2.ClientHttp2Session | undefined {
    const session = this.#shared?.session;
    return session?.closed || session?.destroyed ? undefined : session;
  }

  #share({ cert, key }: Credentials): void {
    const { server, tls } = this.route;
    // The default window of 64 kB would cost a round trip for each 64 kB of a list.
    const settings = { initialWindowSize: WINDOW_BYTES, enablePush: false };
    const session = http2.connect(server.origin, { cert, key, settings, maxSessionMemory: 1024, ...tls });
    const shared = { session, cert, isUp: false };
    this.#shared = shared;
    // A server that does not take it up is not asked again.
    this.#mayShare = false;
    session.unref();
    session.on('error', () => {});
    session.once('remoteSettings', () => {
      this.#mayShare = true;
      shared.isUp = true;
      if (!session.destroyed) session.setLocalWindowSize(WINDOW_BYTES);
    });
  }
}
