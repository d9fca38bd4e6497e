import { setMaxListeners } from 'node:events';
import type { Client, KubeObject } from '@trivet/client';
import { Masker } from '@trivet/core/backend';
import { Watches } from './cluster/watches.js';
import { createLimit, type Limit } from './concurrency.js';
import { bullets, failure, masked } from './errors.js';
import type { ProgressEvent } from './events.js';
import { applySetId, type Instance, PART_OF } from './identity.js';
import type { WaitOptions } from './options.js';
import type { Member } from './state/format.js';

/** What every operation of one connection shares. */
export interface Context {
  readonly client: Client;
  readonly concurrency: number;
  readonly leaseSeconds: number;
}

/** One stretch of work on one instance, under one deadline. Nothing that it started outlives `run`. */
export class Session {
  readonly client: Client;
  readonly setId: string;
  readonly limit: Limit;
  readonly watches: Watches;
  readonly masker = new Masker();
  /** Further sources of secret values. */
  readonly masks: ((text: string) => string)[] = [];
  readonly #stop = new AbortController();
  readonly signal: AbortSignal = this.#stop.signal;
  readonly #waiting = new Map<string, string>();
  readonly #warned = new Set<string>();

  constructor(
    readonly context: Context,
    readonly instance: Instance,
    private readonly options: WaitOptions,
  ) {
    setMaxListeners(0, this.signal);
    this.client = context.client.with({ signal: this.signal, onWarning: (message) => this.warn(message) });
    this.setId = applySetId(instance);
    this.limit = createLimit(context.concurrency);
    this.watches = new Watches(this.client, this.signal, this.setId);
  }

  /** Rejects with the first reason to stop: a failure, the timeout or the caller's signal. */
  async run<Result>(work: () => Promise<Result>): Promise<Result> {
    const { signal, timeoutMs = 300_000 } = this.options;
    if (!(timeoutMs > 0)) throw failure('invalid-option', `A timeout cannot be ${timeoutMs}.`, 'Give one above zero.');
    signal?.throwIfAborted();
    const abort = (): void => this.stop(signal?.reason);
    signal?.addEventListener('abort', abort);
    const timer = setTimeout(() => this.stop(this.#timeout(timeoutMs)), Math.min(timeoutMs, 2 ** 31 - 1));
    try {
      return await work();
    } catch (error) {
      throw masked(this.signal.aborted ? this.signal.reason : error, this.mask);
    } finally {
      clearTimeout(timer);
      signal?.removeEventListener('abort', abort);
      this.stop(undefined);
    }
  }

  readonly stop = (reason: unknown): void => this.#stop.abort(reason);

  readonly mask = (text: string): string => this.masks.reduce((rest, mask) => mask(rest), this.masker.mask(text));

  emit(event: ProgressEvent): void {
    if (event.type === 'waiting' && this.#waiting.get(event.id) === event.reason) return;
    if (event.type === 'waiting') this.#waiting.set(event.id, event.reason);
    else if (event.type === 'locked') this.#waiting.set('', `the lock is held by ${event.holder}`);
    else if (event.type !== 'warning') this.#waiting.delete('id' in event ? event.id : '');
    try {
      if ('reason' in event) this.options.onEvent?.({ ...event, reason: this.mask(event.reason) });
      else if ('message' in event) this.options.onEvent?.({ ...event, message: this.mask(event.message) });
      else this.options.onEvent?.(event);
    } catch (error) {
      this.stop(error);
    }
  }

  /** Says a thing once. */
  warn(message: string, id?: string): void {
    if (this.#warned.has(`${id} ${message}`)) return;
    this.#warned.add(`${id} ${message}`);
    this.emit({ type: 'warning', ...(id && { id }), message });
  }

  /** Our label proves it. So does the recorded UID, when the label was removed but no one else has put theirs. */
  owns({ metadata }: KubeObject, member: Member | undefined): boolean {
    const label = metadata.labels?.[PART_OF];
    return label ? label === this.setId : metadata.uid === member?.uid;
  }

  #timeout(ms: number): Error {
    const lock = this.#waiting.get('');
    if (lock) return failure('locked', `Timed out after ${ms / 1000} s: ${lock}.`, 'Try again once that has ended.');
    // Those that only wait their turn come last.
    const lines = [...this.#waiting].map(([id, reason]) => `${id}: ${reason}`);
    lines.sort((a, b) => Number(a.includes(': waits for ')) - Number(b.includes(': waits for ')));
    const problem = `Timed out after ${ms / 1000} s${lines.length > 0 ? `. Still waiting:${bullets(lines)}` : '.'}`;
    return failure('timeout', problem, 'Remove the cause, or allow more time with --timeout, and run it again.');
  }
}

/** A client for tidying up after a session has stopped. It gives up after a moment, so that an abort stays prompt. */
export async function briefly(client: Client, work: (client: Client) => Promise<unknown>): Promise<void> {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), 3000);
  await work(client.with({ signal: patience.signal })).catch(() => {});
  clearTimeout(timer);
}
