import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { compileModule, type LoadOptions } from '@trivet/compiler';
import { entryFor, MAIN } from './entry.js';
import { loadCompositions } from './load.js';
import { type ServingOptions, serveUntilStopped } from './program/serve-until-stopped.js';
import { inScratchFolder } from './scratch.js';

/**
 * Runs the function from its sources, as its image would, until the signal aborts. Later edits of the code have no
 * effect on it.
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
  await inScratchFolder(async (folder) => {
    // A worker may start days from now. It loads these copies, and not the files as they are by then.
    const copies: string[] = [];
    for (const file of files) {
      const copy = `./composition-${copies.length}.mjs`;
      copyFileSync(await compileModule(file, options), join(folder, copy));
      copies.push(copy);
    }
    const program = join(folder, 'worker.mjs');
    writeFileSync(program, entryFor(MAIN.href, copies));
    await serveUntilStopped(program, compositions, options);
  });
}
