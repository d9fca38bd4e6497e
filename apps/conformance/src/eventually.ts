import { setTimeout as sleep } from 'node:timers/promises';

/** Tries until `attempt` succeeds. Once the time is up, its last error is thrown. */
export async function eventually<T>(timeoutMs: number, attempt: () => Promise<T>): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  for (let delay = 100; ; delay = Math.min(delay * 1.5, 1000)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(delay);
  }
}
