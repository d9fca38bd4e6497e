import { setTimeout as sleep } from 'node:timers/promises';

/** Polls until `check` gives something truthy. A `check` that throws counts as not yet. */
export async function until<T>(
  what: string,
  check: () => T | Promise<T>,
  signals: readonly (AbortSignal | undefined)[] = [],
): Promise<NonNullable<T>> {
  let cause: unknown;
  for (const deadline = Date.now() + 180_000; Date.now() < deadline; await sleep(50)) {
    for (const signal of signals) signal?.throwIfAborted();
    try {
      const result = await check();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
  }
  throw new Error(`Waited three minutes for ${what}${cause instanceof Error ? `: ${cause.message}` : '.'}`, { cause });
}
