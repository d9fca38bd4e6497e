import { Worker } from 'node:worker_threads';
import { TrivetError } from '@trivet/core';
import { locate, recipeOf } from '@trivet/core/tracing';
import { firstValues } from '../pipeline/first-values.js';
import { type Served, servedKinds } from '../served.js';
import { answer } from '../server/answer.js';
import { type FromWorker, type ToWorker, WORKER_VARIABLE } from './messages.js';

/**
 * A thread, because the main one may be stuck in a body. It ends the process once that is too large, counting the
 * buffers that V8's own limit does not, or once the server is gone and nobody else would end it.
 */
const WATCHDOG = `
  const { limit, server } = require('node:worker_threads').workerData;
  setInterval(() => {
    if (process.memoryUsage.rss() > limit || process.ppid !== server) process.kill(process.pid, 'SIGKILL');
  }, 50);
`;

/** Whether `serveIsolated` started this process, for a program that is both the server and its workers. */
export const isWorkerProcess = (): boolean => process.send !== undefined && WORKER_VARIABLE in process.env;

/**
 * The other half of `serveIsolated`: its program calls this, and the process then answers calls until it is let go.
 *
 * @example
 * ```ts
 * import { loadComposition } from '@trivet/compiler';
 * import { answerCalls } from '@trivet/crossplane';
 *
 * answerCalls(await loadComposition('app.ts'));
 * ```
 */
export function answerCalls(served: Served): void {
  if (!isWorkerProcess()) {
    const fix = 'Give the path of this program to serveIsolated, which runs it.';
    throw new TrivetError('invalid-option', 'answerCalls was called outside a worker process.', { fix });
  }
  // The server may have ended while the program loaded, before anything here listened for that.
  if (!process.connected) process.exit();
  const kinds = servedKinds(served);
  const send = (message: FromWorker): void => void process.send?.(message);

  const workerData = { limit: Number(process.env[WORKER_VARIABLE]), server: process.ppid };
  new Worker(WATCHDOG, { eval: true, execArgv: [], workerData }).unref();
  // A terminal sends these to the whole group, and the server still has calls to finish.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  // Such as a promise that one body rejected and dropped, which is no reason to fail the next call.
  process.on('uncaughtException', (error) => process.stderr.write(`A composition left an uncaught ${error?.name}.\n`));
  // Only the server reads it. An error left uncaught here would be written to it again, for ever.
  process.stderr.on('error', () => process.exit());
  process.on('disconnect', () => process.exit());

  process.on('message', (message: ToWorker) => {
    if (message.type === 'remember') {
      firstValues.apply(message.changes);
      return;
    }
    const { result, changes } = firstValues.watch(() => answer(kinds, message.request));
    // After whatever the body left to run, so that a stall in that counts against this call and not the next.
    setImmediate(() => send({ type: 'answered', answer: result, changes }));
  });
  const sources = new Map([...kinds].map(([kind, composition]) => [kind, locate(recipeOf(composition).site)]));
  send({ type: 'started', sources });
}
