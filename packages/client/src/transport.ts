import type { OutgoingHttpHeaders } from 'node:http';
import type { Credentials, Route, Target } from './access.js';
import { type Cancel, Connections, type Incoming, type Outgoing } from './connections.js';
import { CredentialCache } from './credentials.js';
import { ApiError, ClientError, hasStatus, messageOf } from './errors.js';
import { createAgent } from './proxy.js';
import { Redirect } from './redirect.js';
import { backoff, isTransient, type RetryPolicy, sleep } from './retry.js';
import type { KubeObject, Logger, ObjectRef } from './types.js';
import { encode, readBody, readLines, refusal, warningsOf } from './wire.js';

export interface Request {
  readonly method?: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE';
  /** Starts with a slash, and is already escaped. */
  readonly path: string;
  readonly query?: Readonly<Record<string, string | number | boolean | undefined>>;
  readonly body?: unknown;
  readonly contentType?: string;
  readonly accept?: string | undefined;
}

/** What the requests of one operation share. */
export interface Scope {
  /** Ends requests and watches in flight, which then reject with its reason. */
  readonly signal?: AbortSignal | undefined;
  /** Receives the server's warnings, such as those about deprecated versions. */
  readonly onWarning?: ((warning: string) => void) | undefined;
  /** Picks out failures that would be retried, and that the caller would rather have at once. */
  readonly isFinal?: ((error: unknown) => boolean) | undefined;
  /** Answers `get` in the place of the server. */
  readonly cache?: ((ref: ObjectRef) => Promise<KubeObject | undefined>) | undefined;
}

export interface TransportSettings {
  readonly retry: RetryPolicy;
  readonly requestTimeoutMs: number;
  readonly pollIntervalMs: number;
  readonly logger?: Logger | undefined;
}

/** Sends requests with credentials, a deadline and retries. */
export class Transport {
  readonly #closed = new AbortController();
  readonly #credentials: CredentialCache;
  /** To the servers that this one has redirected to, by origin. */
  readonly #elsewhere = new Map<string, Connections>();
  #answered = false;

  constructor(
    readonly target: Target,
    readonly settings: TransportSettings,
    private readonly connections: Connections,
  ) {
    this.#credentials = new CredentialCache(target.credentials, this.#closed.signal);
  }

  /** Gives the parsed answer. A request may reach the server twice, since a lost answer is retried like a lost request. */
  async json<Body>(request: Request, scope: Scope): Promise<Body> {
    const { retry, requestTimeoutMs, logger } = this.settings;
    for (let attempt = 1, started = performance.now(); ; attempt++) {
      try {
        return await this.#attempt(request, scope, requestTimeoutMs, async (response) => {
          const body = await readBody(response);
          return response.headers['content-type']?.includes('json') ? JSON.parse(body) : body;
        });
      } catch (error) {
        // A server that has never answered is more likely a wrong address than a restart.
        const isHopeless = !this.#answered && (attempt >= 4 || performance.now() - started > requestTimeoutMs * 0.9);
        if (isHopeless || attempt >= retry.attempts || !isTransient(error) || scope.isFinal?.(error)) throw error;
        const delay = backoff(retry, attempt, error);
        logger?.debug(`retrying ${request.path} in ${Math.round(delay)} ms`);
        await sleep(delay, scope.signal);
      }
    }
  }

  /** Streams an answer line by line, once. */
  lines(request: Request, scope: Scope, timeoutMs: number, onLine: (line: string) => void): Promise<void> {
    return this.#attempt(request, scope, timeoutMs, (response) => readLines(response, onLine));
  }

  close(): void {
    this.#closed.abort(new ClientError('invalid-option', 'The connection is closed.', 'Connect again.'));
    for (const connections of [this.connections, ...this.#elsewhere.values()]) connections.close();
  }

  async #attempt<Body>(request: Request, scope: Scope, timeoutMs: number, read: Reader<Body>): Promise<Body> {
    for (let renewed = false; ; renewed = true) {
      const credentials = this.#credentials.current ?? (await orAbort(this.#credentials.get(), scope.signal));
      try {
        return await this.#follow(this.#prepare(request, credentials), scope, timeoutMs, read);
      } catch (error) {
        if (renewed || !hasStatus(error, 401)) throw error;
        this.#credentials.refused(credentials);
      }
    }
  }

  /** Sends a request to wherever the server redirects it. */
  async #follow<Body>(first: Outgoing, scope: Scope, timeoutMs: number, read: Reader<Body>): Promise<Body> {
    let answer = await this.#exchange(this.connections, first, scope, timeoutMs, read);
    const trail: URL[] = [];
    while (answer instanceof Redirect) {
      const to = answer.next(trail, trail.at(-1) ?? new URL(this.target.server.origin + first.path));
      trail.push(to);
      const outgoing = { ...first, path: to.pathname + to.search };
      answer = await this.#exchange(await this.#connectionsTo(to), outgoing, scope, timeoutMs, read);
    }
    return answer;
  }

  async #connectionsTo({ origin }: URL): Promise<Connections> {
    const known = origin === this.target.server.origin ? this.connections : this.#elsewhere.get(origin);
    if (known) return known;
    const route = this.target.routeTo(new URL(origin));
    const agent = await createAgent(route);
    // Another request may have got here first.
    const connections = this.#elsewhere.get(origin) ?? new Connections(route, agent);
    this.#elsewhere.set(origin, connections);
    return connections;
  }

  async #exchange<Body>(
    connections: Connections,
    outgoing: Outgoing,
    { signal, onWarning }: Scope,
    timeoutMs: number,
    read: Reader<Body>,
  ): Promise<Body | Redirect> {
    signal?.throwIfAborted();
    this.#closed.signal.throwIfAborted();
    const started = performance.now();
    const log = (outcome: unknown): void =>
      this.settings.logger?.debug(
        `${outgoing.method} ${outgoing.path} ${outcome} ${Math.round(performance.now() - started)} ms`,
      );
    let timer: NodeJS.Timeout | undefined;
    let abort: (() => void) | undefined;
    let cancel: Cancel | undefined;
    try {
      return await new Promise<Body | Redirect>((resolve, reject) => {
        timer = setTimeout(() => reject(new Error(`no answer within ${timeoutMs / 1000} s`)), timeoutMs);
        abort = () => reject(signal?.reason);
        signal?.addEventListener('abort', abort);
        const onResponse = (response: Incoming): void => {
          this.#answered = true;
          log(response.status);
          if (onWarning) for (const warning of warningsOf(response)) onWarning(warning);
          const redirect = Redirect.of(response, outgoing.method);
          if (response.status < 300) read(response).then(resolve, reject);
          else if (redirect) readBody(response).then(() => resolve(redirect), reject);
          else readBody(response).then((body) => reject(refusal(response, body)), reject);
        };
        cancel = connections.send(outgoing, onResponse, reject);
      });
    } catch (error) {
      if (error instanceof ApiError && !outgoing.isWatch) throw error;
      cancel?.(!signal?.aborted);
      signal?.throwIfAborted();
      this.#closed.signal.throwIfAborted();
      if (error instanceof ApiError) throw error;
      log((error as NodeJS.ErrnoException).code ?? 'failed');
      // Node throws before sending anything when a token or a key is malformed.
      if (cancel) throw this.#unreachable(connections.route, error);
      const fix = 'Check the token, certificate and key in your kubeconfig.';
      throw new ClientError('credentials', `Cannot use the credentials: ${messageOf(error)}`, fix, { cause: error });
    } finally {
      clearTimeout(timer);
      if (abort) signal?.removeEventListener('abort', abort);
    }
  }

  #prepare(request: Request, credentials: Credentials): Outgoing {
    const { server, compress } = this.target;
    let path = server.pathname.replace(/\/$/, '') + request.path;
    for (const [name, value] of Object.entries(request.query ?? {})) {
      if (value !== undefined) path += `${path.includes('?') ? '&' : '?'}${name}=${encodeURIComponent(value)}`;
    }
    const isWatch = Boolean(request.query?.watch);
    const body = request.body === undefined ? undefined : encode(request.body);
    const headers: OutgoingHttpHeaders = {
      'user-agent': 'trivet',
      accept: request.accept ?? 'application/json',
      ...credentials.headers,
    };
    if (compress && !isWatch) headers['accept-encoding'] = 'gzip';
    if (body) {
      headers['content-type'] = request.contentType ?? 'application/json';
      headers['content-length'] = Buffer.byteLength(body);
    }
    return { method: request.method ?? 'GET', path, headers, body, credentials, isWatch };
  }

  #unreachable(route: Route, cause: unknown): ClientError {
    const server = route.server.origin;
    if (/CERT|SIGNATURE|ERR_SSL|ERR_OSSL|ERR_TLS|EPROTO/.test(String((cause as NodeJS.ErrnoException).code))) {
      const fix = "Check the cluster's address and certificates in your kubeconfig.";
      return new ClientError('tls', `No secure connection to ${server}: ${messageOf(cause)}`, fix, { cause });
    }
    const fix = 'Check that the cluster is running, and that this is the context you meant.';
    return new ClientError('unreachable', `Cannot reach ${server}: ${messageOf(cause)}`, fix, { cause });
  }
}

type Reader<Body> = (response: Incoming) => Promise<Body>;

/** Stops waiting for work that others share, without stopping the work. */
function orAbort<Value>(work: Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}
