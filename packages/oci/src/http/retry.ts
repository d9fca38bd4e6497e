import { setTimeout as sleep } from 'node:timers/promises';
import { OciError } from '../errors.js';

/** How often, and how patiently, a step that could still succeed is tried again. */
export interface RetryPolicy {
  /** Attempts in all, the first included. Default 5. */
  readonly attempts: number;
  /** The wait after the first failure. It doubles each time. Default 500. */
  readonly initialDelayMs: number;
}

export interface Retrying {
  readonly retry?: Partial<RetryPolicy> | undefined;
  readonly signal?: AbortSignal | undefined;
  readonly onRetry: (error: OciError, delayMs: number) => void;
}

/** A registry that asks for a longer wait has a quota, which no command should sit out. */
const LONGEST_WAIT_MS = 60_000;

export async function withRetries<Result>(step: () => Promise<Result>, settings: Retrying): Promise<Result> {
  const { retry: { attempts = 5, initialDelayMs = 500 } = {}, signal, onRetry } = settings;
  for (let attempt = 1; ; attempt++) {
    signal?.throwIfAborted();
    try {
      return await step();
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof OciError && error.isTransient) || attempt >= attempts) throw error;
      const delayMs = Math.max(error.retryAfterMs ?? 0, initialDelayMs * 2 ** (attempt - 1));
      if (delayMs > LONGEST_WAIT_MS) throw error;
      onRetry(error, delayMs);
      await sleep(delayMs, undefined, { signal }).catch(() => signal?.throwIfAborted());
    }
  }
}
