// The program that is bundled with the user's compositions. It is the server, and, started by that, each of its workers.
import { fileURLToPath } from 'node:url';
import type { Composition } from '@trivet/core';
import { answerCalls, isWorkerProcess } from '@trivet/crossplane';
import { describe } from './describe.js';
import { readFlags, USAGE, withFlags } from './flags.js';
import { jsonLog, serveUntilStopped } from './serve-until-stopped.js';

/** Aborts on the first Ctrl-C or SIGTERM. A second one ends the process at once. */
function stopSignal(): AbortSignal {
  const controller = new AbortController();
  for (const name of ['SIGINT', 'SIGTERM']) {
    process.on(name, () => (controller.signal.aborted ? process.exit(1) : controller.abort()));
  }
  return controller.signal;
}

async function run(compositions: readonly Composition[]): Promise<void> {
  const { help, describe: isDescribing, debug, ...options } = readFlags(process.argv.slice(2), process.env);
  if (help) {
    const kinds = compositions.map(({ definition }) => definition.kind);
    process.stdout.write(`The Crossplane function for ${kinds.join(', ')}\n\n${USAGE}`);
    return;
  }
  if (isDescribing) {
    process.stdout.write(`${JSON.stringify(describe(compositions))}\n`);
    return;
  }
  const onLog = jsonLog(debug);
  process.removeAllListeners('warning').on('warning', ({ message }) => onLog({ level: 'warning', message }));
  // In the bundle, this module's URL is the bundle's.
  await serveUntilStopped(fileURLToPath(import.meta.url), compositions, { ...options, onLog, signal: stopSignal() });
}

export async function main(compositions: readonly Composition[]): Promise<void> {
  if (isWorkerProcess()) {
    answerCalls(compositions);
    return;
  }
  try {
    await run(compositions);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    process.stderr.write(`error${code ? ` [${code}]` : ''}: ${withFlags(message)}\n`);
    process.exitCode = 1;
  }
}
