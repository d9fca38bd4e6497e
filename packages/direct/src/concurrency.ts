import { setTimeout } from 'node:timers/promises';

/** Runs the work when one of a fixed number of places is free. */
export type Limit = <Result>(work: () => Promise<Result>) => Promise<Result>;

export function createLimit(places: number): Limit {
  let free = places;
  let next = 0;
  const queue: ((() => void) | undefined)[] = [];
  return async (work) => {
    if (free > 0) free--;
    else await new Promise<void>((resolve) => queue.push(resolve));
    try {
      return await work();
    } finally {
      const wake = queue[next];
      if (wake) {
        queue[next++] = undefined;
        wake();
      } else {
        free++;
      }
    }
  };
}

/** Like `Promise.all`, but nothing is still running when it rejects. `onError` hears of a failure at once. */
export async function allSettledOrThrow<Result>(
  work: readonly Promise<Result>[],
  onError?: (error: unknown) => void,
): Promise<Result[]> {
  const errors: unknown[] = [];
  const noted = (error: unknown): void => {
    errors.push(error);
    onError?.(error);
  };
  const results = await Promise.all(work.map((promise) => promise.catch(noted)));
  if (errors.length > 0) throw errors[0];
  return results as Result[];
}

/** Waits, and rejects with the signal's own reason. */
export async function sleep(ms: number, signal: AbortSignal): Promise<void> {
  await setTimeout(ms, undefined, { signal }).catch(() => signal.throwIfAborted());
}
