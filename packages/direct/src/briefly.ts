import type { Client } from '@trivet/client';

/** Runs work that tidies up after a session has stopped. It gives up after a moment, so that an abort stays prompt. */
export async function briefly(client: Client, work: (client: Client) => Promise<unknown>): Promise<void> {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), 3000);
  await work(client.with({ signal: patience.signal })).catch(() => {});
  clearTimeout(timer);
}
