import { once } from 'node:events';

/** Stops waiting for the caller's own promise, which knows nothing of the signal, once that aborts. */
export async function orAbort<Value>(work: Promise<Value>, signal: AbortSignal): Promise<Value> {
  signal.throwIfAborted();
  return Promise.race([work, once(signal, 'abort').then(() => Promise.reject(signal.reason))]);
}
