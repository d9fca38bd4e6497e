/** A timer that is set for longer fires at once. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Runs `work` under a signal that aborts with `outer` or after the time. In that case it throws what `timedOut` gives. */
export async function withinTime<Result>(
  outer: AbortSignal,
  timeoutMs: number,
  timedOut: () => Error,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const deadline = new AbortController();
  const timer = setTimeout(() => deadline.abort(), Math.min(timeoutMs, LONGEST_TIMER_MS));
  try {
    return await work(AbortSignal.any([outer, deadline.signal]));
  } catch (error) {
    throw deadline.signal.aborted ? timedOut() : error;
  } finally {
    clearTimeout(timer);
  }
}
