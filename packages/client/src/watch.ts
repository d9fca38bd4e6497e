import { ApiError, hasStatus, type Status } from './errors.js';
import { backoff, isTransient, sleep } from './retry.js';
import type { Request, Scope, Transport } from './transport.js';
import type { KubeObject, ObjectList } from './types.js';

/** `listed` replaces all that was known. It comes first, and again whenever changes may have been missed. */
export type WatchEvent =
  ({ readonly type: 'listed' } & ObjectList) | { readonly type: 'changed' | 'deleted'; readonly object: KubeObject };

type WireEvent =
  | { type: 'ADDED' | 'MODIFIED' | 'DELETED' | 'BOOKMARK'; object: KubeObject }
  | { type: 'ERROR'; object: Status & { code: number } };

export interface WatchSource {
  readonly request: Request;
  readonly list: () => Promise<ObjectList>;
  /** Where to start, for a caller that has listed already. */
  readonly since: string | undefined;
}

/** Short, because a connection that died without a word is only noticed when this passes. */
const WATCH_SECONDS = 45;

/** Lists, then follows changes until the scope's signal aborts. */
export async function follow(
  transport: Transport,
  scope: Scope,
  { request, list, since }: WatchSource,
  onEvent: (event: WatchEvent) => void,
): Promise<never> {
  const { retry, pollIntervalMs, requestTimeoutMs, logger } = transport.settings;
  let version = since;
  // Under Bun a watch sometimes goes silent while the object changes, so there it polls from the start.
  let polling = Boolean(process.versions.bun);
  let failures = 0;
  let thrown: { error: unknown } | undefined;

  const receive = (line: string): void => {
    const event: WireEvent = JSON.parse(line);
    if (event.type === 'ERROR') throw new ApiError(event.object.code, event.object);
    version = event.object.metadata.resourceVersion;
    failures = 0;
    try {
      if (event.type === 'BOOKMARK') return;
      onEvent({ type: event.type === 'DELETED' ? 'deleted' : 'changed', object: event.object });
    } catch (error) {
      // The transport would take this for a broken connection.
      thrown = { error };
      throw error;
    }
  };

  for (;;) {
    if (version === undefined || polling) {
      const { items, resourceVersion } = await list();
      version = resourceVersion;
      onEvent({ type: 'listed', items, resourceVersion });
    }
    if (polling) {
      await sleep(pollIntervalMs, scope.signal);
      continue;
    }
    const query = { watch: true, resourceVersion: version, allowWatchBookmarks: true, timeoutSeconds: WATCH_SECONDS };
    const started = performance.now();
    try {
      const timeoutMs = WATCH_SECONDS * 1000 + requestTimeoutMs;
      await transport.lines({ ...request, query: { ...request.query, ...query } }, scope, timeoutMs, receive);
      if (performance.now() - started > 1000) failures = 0;
    } catch (error) {
      scope.signal?.throwIfAborted();
      if (thrown) throw thrown.error;
      polling = hasStatus(error, 403, 405);
      if (!polling && !hasStatus(error, 404, 410) && !isTransient(error)) throw error;
      // After repeated failures too: a list either works, or reports what is wrong.
      if (error instanceof ApiError || failures >= 2) version = undefined;
    }
    logger?.debug(`watch of ${request.path} ended; ${polling ? 'polling' : version ? 'resuming' : 'listing again'}`);
    await sleep(backoff(retry, ++failures), scope.signal);
  }
}
