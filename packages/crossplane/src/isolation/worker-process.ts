import { type ChildProcess, fork } from 'node:child_process';
import { constants, setPriority } from 'node:os';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { type Answered, type FromWorker, type Sources, type ToWorker, WORKER_VARIABLE } from './messages.js';

export interface WorkerSettings {
  readonly program: string | URL;
  readonly args: readonly string[];
  readonly memoryLimitBytes: number;
  /** Receives each line that the process writes to stderr. */
  readonly onStderr: (line: string) => void;
}

/** How a worker process ended. */
export interface Death {
  readonly type: 'died';
  readonly isOutOfMemory: boolean;
  /** Such as `exit code 1` or `SIGSEGV`. */
  readonly how: string;
}

/** V8 aborts or traps when it cannot allocate. The watchdog and the kernel kill. */
const OUT_OF_MEMORY: readonly unknown[] = ['SIGABRT', 'SIGTRAP', 'SIGILL', 'SIGKILL'];

/** The heap gets less than the whole, so that V8 collects its garbage before the watchdog counts it. */
const HEAP_SHARE = 0.75;

/**
 * One process that runs compositions, a call at a time. A thread would be cheaper, but some failures to allocate end
 * the whole process, whatever limits the thread has.
 */
export class WorkerProcess {
  /** Resolves once it can take calls, or has died without. */
  readonly started: Promise<Sources | Death>;
  readonly died: Promise<Death>;
  private readonly child: ChildProcess;
  private settle: ((result: Answered | Death) => void) | undefined;

  constructor({ program, args, memoryLimitBytes, onStderr }: WorkerSettings) {
    const heapMebibytes = Math.floor((memoryLimitBytes * HEAP_SHARE) / 2 ** 20);
    this.child = fork(program, args, {
      // The server has loaded the same code, and has given its warnings.
      execArgv: ['--enable-source-maps', '--no-warnings', `--max-old-space-size=${heapMebibytes}`],
      env: { ...process.env, [WORKER_VARIABLE]: String(memoryLimitBytes) },
      stdio: ['ignore', 'inherit', 'pipe', 'ipc'],
      serialization: 'advanced',
    });
    createInterface(this.child.stderr as Readable).on('line', (line) => line.trim() && onStderr(line));

    this.died = new Promise((resolve) => {
      this.child.on('error', ({ message }) => resolve({ type: 'died', isOutOfMemory: false, how: message }));
      this.child.once('exit', (code, signal) => {
        resolve({ type: 'died', isOutOfMemory: OUT_OF_MEMORY.includes(signal), how: signal ?? `exit code ${code}` });
      });
    });
    this.started = new Promise((resolve) => {
      this.child.on('message', (message: FromWorker) => {
        if (message.type === 'started') resolve(message.sources);
        if (message.type === 'answered') this.settle?.(message);
      });
      this.died.then((death) => {
        resolve(death);
        this.settle?.(death);
      });
    });
  }

  send(message: ToWorker): void {
    // Sending fails only if the process is dying, which `died` reports.
    this.child.send(message, () => {});
  }

  run(request: Buffer): Promise<Answered | Death> {
    return new Promise((resolve) => {
      this.settle = resolve;
      this.send({ type: 'call', request });
    });
  }

  /** Lets the other processes have the processor first. Only root could undo that, so it lasts. */
  demote(): void {
    try {
      if (this.child.pid) setPriority(this.child.pid, constants.priority.PRIORITY_BELOW_NORMAL);
    } catch {
      // It has just ended, or has a lower priority already.
    }
  }

  kill(): Promise<Death> {
    this.child.kill('SIGKILL');
    return this.died;
  }
}
