import type { LoadOptions } from '@trivet/compiler';
import { loadCompositions } from './load.js';
import { type ServingOptions, serveUntilStopped } from './program/serve-until-stopped.js';

/**
 * Runs the function from its sources, as its image would, until the signal aborts.
 *
 * @example
 * ```ts
 * import { jsonLog, serveFiles } from '@trivet/function-image';
 *
 * const signal = AbortSignal.timeout(60_000);
 * await serveFiles(['app.ts'], { address: '127.0.0.1:9443', insecure: true, signal, onLog: jsonLog(true) });
 * ```
 */
export async function serveFiles(files: readonly string[], options: ServingOptions & LoadOptions): Promise<void> {
  const compositions = await loadCompositions(files, options);
  const args = [JSON.stringify({ files, fallback: options.fallback })];
  await serveUntilStopped(new URL('source-worker.js', import.meta.url), compositions, { ...options, args });
}
