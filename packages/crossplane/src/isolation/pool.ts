import { FirstValues, type FirstValuesChange } from '../pipeline/first-values.js';
import type { Answer, Interruption } from '../server/answer.js';
import type { Sources } from './messages.js';
import { type Death, WorkerProcess, type WorkerSettings } from './worker-process.js';

/** How many processes share the calls that are quick. */
const USUAL_PROCESSES = 2;
/** A call that has run this long no longer counts against that number, so the others do not wait behind it. */
const SLOW_MS = 250;
export const MOST_PROCESSES = 16;
/** When that many are all busy, a call that has run this long gives way to one that waits. */
export const OVERDUE_MS = 10_000;

/** A call that ended without an answer. */
export interface Ending {
  readonly interruption: Interruption;
  /** For `crashed`: how the process ended. */
  readonly how?: string;
}

/** A call in the pool. It ends once: whatever comes after the first `end` is dropped. */
export interface Job {
  readonly request: Buffer;
  readonly end: (result: Answer | Ending) => void;
}

interface Running {
  readonly worker: WorkerProcess;
  state: 'quick' | 'slow' | 'overdue';
  /** Nobody waits for its answer. */
  isWithdrawn: boolean;
  timer: NodeJS.Timeout;
}

const endingOf = ({ isOutOfMemory, how }: Death): Ending => ({
  interruption: isOutOfMemory ? 'memory' : 'crashed',
  how,
});

/** Hands calls to worker processes, and starts more of those so that no call waits behind a slow one. */
export class Pool {
  /** Starting, idle or running. */
  private readonly workers = new Set<WorkerProcess>();
  private readonly ready = new Set<WorkerProcess>();
  /** The last one that was used comes first, as its caches are the warmest. */
  private idle: WorkerProcess[] = [];
  /** Both in the order of arrival. */
  private readonly waiting = new Set<Job>();
  private readonly running = new Map<Job, Running>();
  private readonly firstValues = new FirstValues();
  private isClosed = false;

  constructor(private readonly settings: WorkerSettings) {}

  /** Starts one more process. */
  async grow(): Promise<Sources | Death> {
    const worker = new WorkerProcess(this.settings);
    this.workers.add(worker);
    worker.died.then(() => this.remove(worker));
    const started = await worker.started;
    if ('type' in started) {
      // Each failure to start costs a call, or else a program that cannot start would be tried for ever.
      const [first] = this.waiting;
      if (first && this.waiting.delete(first)) first.end(endingOf(started));
    } else {
      worker.send({ type: 'remember', changes: this.firstValues.all() });
      this.ready.add(worker);
      this.idle.push(worker);
    }
    this.dispatch();
    return started;
  }

  submit(job: Job): void {
    this.waiting.add(job);
    this.dispatch();
  }

  /** Ends a call from outside. Its process is spared if the call turns out to be quick. */
  withdraw(job: Job, interruption: Interruption): void {
    job.end({ interruption });
    this.waiting.delete(job);
    const running = this.running.get(job);
    if (!running) return;
    running.isWithdrawn = true;
    if (running.state !== 'quick') running.worker.kill();
  }

  async close(): Promise<void> {
    this.isClosed = true;
    for (const job of [...this.waiting, ...this.running.keys()]) this.withdraw(job, 'cancelled');
    await Promise.all([...this.workers].map((worker) => worker.kill()));
  }

  private remove(worker: WorkerProcess): void {
    this.workers.delete(worker);
    this.ready.delete(worker);
    this.idle = this.idle.filter((other) => other !== worker);
  }

  private dispatch(): void {
    if (this.isClosed) return;
    for (const job of this.waiting) {
      const worker = this.idle.pop();
      if (!worker) break;
      this.waiting.delete(job);
      this.run(job, worker);
    }
    if (this.waiting.size === 0) this.shrink();
    else this.makeRoom();
  }

  private shrink(): void {
    for (const worker of this.idle.slice(0, -USUAL_PROCESSES)) {
      this.remove(worker);
      worker.kill();
    }
  }

  private makeRoom(): void {
    const slow = [...this.running].filter(([, { state }]) => state !== 'quick');
    if (this.workers.size < Math.min(USUAL_PROCESSES + slow.length, MOST_PROCESSES)) {
      this.grow();
      return;
    }
    const [job, longest] = slow[0] ?? [];
    if (job && longest?.state === 'overdue' && slow.length === MOST_PROCESSES) this.withdraw(job, 'overloaded');
  }

  private async run(job: Job, worker: WorkerProcess): Promise<void> {
    const becomeOverdue = (): void => {
      running.state = 'overdue';
      this.dispatch();
    };
    const becomeSlow = (): void => {
      running.state = 'slow';
      running.timer = setTimeout(becomeOverdue, OVERDUE_MS - SLOW_MS);
      if (running.isWithdrawn) worker.kill();
      else worker.demote();
      this.dispatch();
    };
    const running: Running = { worker, state: 'quick', isWithdrawn: false, timer: setTimeout(becomeSlow, SLOW_MS) };
    this.running.set(job, running);

    const result = await worker.run(job.request);
    clearTimeout(running.timer);
    this.running.delete(job);
    if (result.type === 'died') {
      job.end(endingOf(result));
    } else {
      this.share(result.changes, worker);
      job.end(result.answer);
      const isBeingKilled = running.isWithdrawn && running.state !== 'quick';
      if (isBeingKilled) this.remove(worker);
      else if (this.ready.has(worker)) this.idle.push(worker);
    }
    this.dispatch();
  }

  private share(changes: readonly FirstValuesChange[], origin: WorkerProcess): void {
    if (changes.length === 0) return;
    this.firstValues.apply(changes);
    for (const worker of this.ready) if (worker !== origin) worker.send({ type: 'remember', changes });
  }
}
