import { setTimeout } from 'node:timers/promises';
import { ApiError, ClientError } from './errors.js';

/** How often, and how patiently, a request that could still succeed is sent again. */
export interface RetryPolicy {
  /** Attempts in all, the first included. 1 turns retries off. Default 12. */
  readonly attempts: number;
  /** The wait after the first failure. It doubles each time, with jitter. Default 100. */
  readonly initialDelayMs: number;
  /** The longest wait, unless the server asks for more with Retry-After. Default 5,000. */
  readonly maxDelayMs: number;
}

export const defaultRetry: RetryPolicy = { attempts: 12, initialDelayMs: 100, maxDelayMs: 5000 };

// The server also answers 500 to an unknown field or a wrong type. Those, like storage failures, give no reason.
const storageFailure =
  /etcdserver: (?!request is too large)|rpc error: code = (Unavailable|DeadlineExceeded|Canceled)|^context (canceled|deadline exceeded)$/;

/** Whether the same request could succeed later. */
export function isTransient(error: unknown): boolean {
  if (!(error instanceof ApiError)) return error instanceof ClientError && error.code === 'unreachable';
  if (error.status === 500) return error.reason !== '' || storageFailure.test(error.message);
  return [429, 502, 503, 504].includes(error.status);
}

/** The wait in milliseconds after this many failures in a row. */
export function backoff(policy: RetryPolicy, failures: number, error?: unknown): number {
  const asked = error instanceof ApiError ? (error.retryAfterSeconds ?? 0) * 1000 : 0;
  const ceiling = Math.min(policy.maxDelayMs, policy.initialDelayMs * 2 ** (failures - 1));
  return Math.max(Math.min(asked, 60_000), ceiling * (0.5 + Math.random() / 2));
}

/** Waits, and rejects with the signal's own reason. */
export async function sleep(ms: number, signal?: AbortSignal): Promise<void> {
  await setTimeout(ms, undefined, { signal }).catch(() => signal?.throwIfAborted());
}
