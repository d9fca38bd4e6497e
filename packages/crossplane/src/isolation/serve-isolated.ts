import { TrivetError } from '@trivet/core';
import { type Answer, interrupt } from '../server/answer.js';
import { type Call, startServer } from '../server/grpc-server.js';
import type { FunctionServer, ServeOptions } from '../server/options.js';
import type { Sources } from './messages.js';
import { type Ending, type Job, MOST_PROCESSES, OVERDUE_MS, Pool } from './pool.js';

const MEBIBYTE = 2 ** 20;
const LEAST_MEMORY = 128 * MEBIBYTE;
/** What Crossplane gives a whole reconcile. It stands for the deadline of a caller that has none. */
const RECONCILE_MS = 120_000;
/** Crossplane must still write the fatal result into the composite, within the same deadline. */
const LONGEST_MARGIN_MS = 5000;
/** Node's timers cannot wait longer. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;

export interface IsolatedOptions extends ServeOptions {
  /** Arguments for the program. */
  readonly args?: readonly string[] | undefined;
  /** The most that one worker process may hold. Default 1 GiB. */
  readonly memoryLimitBytes?: number | undefined;
}

/** How long a call may take: until its caller's deadline, less a tenth for the answer to arrive and be acted on. */
function allowanceOf(call: Call): number {
  const untilDeadline = Number(call.getDeadline()) - Date.now();
  const left = untilDeadline < LONGEST_TIMER_MS ? untilDeadline : RECONCILE_MS;
  return left - Math.min(left / 10, LONGEST_MARGIN_MS);
}

/** What happened to a call, and what to do about it. */
function explain({ interruption, how }: Ending, memoryLimitBytes: number): [problem: string, fix: string] {
  const endless = 'Look for a loop that never ends for this spec.';
  switch (interruption) {
    case 'deadline':
      return ["did not finish before its caller's deadline", endless];
    case 'overloaded':
      return [`ran for over ${OVERDUE_MS / 1000} seconds while all ${MOST_PROCESSES} processes were busy`, endless];
    case 'memory':
      return [
        `needed more than the limit of ${memoryLimitBytes / MEBIBYTE} MiB of memory`,
        `${endless} Or raise the limit.`,
      ];
    case 'crashed':
      return [`ended its process (${how})`, "Throw an error in place of exiting. The function's log may say more."];
    case 'cancelled':
      return ['was cancelled', 'Its caller has gone, or the function is stopping.'];
  }
}

function runIn(pool: Pool, call: Call): Promise<Answer | Ending> {
  return new Promise((resolve) => {
    const cancel = (): void => pool.withdraw(job, 'cancelled');
    const timer = setTimeout(() => pool.withdraw(job, 'deadline'), allowanceOf(call));
    const job: Job = {
      request: call.request,
      end(result) {
        clearTimeout(timer);
        call.off('cancelled', cancel);
        resolve(result);
      },
    };
    call.once('cancelled', cancel);
    pool.submit(job);
  });
}

async function startFirstWorker(pool: Pool, program: string | URL): Promise<Sources> {
  const started = await pool.grow();
  if (!('type' in started)) return started;
  const fix = started.isOutOfMemory ? 'Raise the memory limit.' : 'It must call answerCalls. The log may say more.';
  const problem = `${program} ended before it could take a call (${started.how}).`;
  throw new TrivetError('worker-failed', problem, { fix, source: undefined });
}

/**
 * Like `serve`, but the compositions run in worker processes, so that one composite cannot stall or kill the rest.
 * A call ends as a fatal result just before its caller's deadline, or when its process runs out of memory.
 * `program` is a JavaScript file that loads the compositions and gives them to `answerCalls`.
 *
 * @example
 * ```ts
 * import { serveIsolated } from '@trivet/crossplane';
 *
 * const server = await serveIsolated(new URL('worker.js', import.meta.url), { tlsCertsDir: '/tls/server' });
 * await server.close();
 * ```
 */
export async function serveIsolated(program: string | URL, options: IsolatedOptions = {}): Promise<FunctionServer> {
  const { args = [], memoryLimitBytes = 1024 * MEBIBYTE, onLog } = options;
  if (!(Number.isSafeInteger(memoryLimitBytes) && memoryLimitBytes >= LEAST_MEMORY)) {
    const problem = `A worker process cannot be limited to ${memoryLimitBytes} bytes.`;
    throw new TrivetError('invalid-option', problem, { fix: 'Give it at least 128 MiB.', source: undefined });
  }
  const onStderr = (message: string): void => onLog?.({ level: 'error', message });
  const pool = new Pool({ program, args, memoryLimitBytes, onStderr });
  const sources = await startFirstWorker(pool, program);

  async function run(call: Call): Promise<Answer> {
    const result = await runIn(pool, call);
    if ('summary' in result) return result;
    const [problem, fix] = explain(result, memoryLimitBytes);
    return interrupt(call.request, result.interruption, (kind) => {
      const subject = `The composition of ${kind} ${problem}.`;
      return new TrivetError('call-ended', subject, { fix, source: sources.get(kind) }).message;
    });
  }

  try {
    const server = await startServer({ kinds: new Set(sources.keys()), run }, options);
    return { ...server, close: (graceMs) => server.close(graceMs).finally(() => pool.close()) };
  } catch (error) {
    await pool.close();
    throw error;
  }
}
