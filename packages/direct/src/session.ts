import { setMaxListeners } from 'node:events';
import type { Client, KubeObject } from '@trivet/client';
import { printable } from '@trivet/core/data';
import { isSecretKind, Masker } from '@trivet/core/kubernetes';
import type { Reader } from './cluster/reader.js';
import { ServedRules } from './cluster/served-rules.js';
import { createLimit, type Limit } from './concurrency.js';
import { bullets, failure, masked } from './errors.js';
import type { ProgressEvent, Waiting } from './events.js';
import { applySetId, type Instance } from './identity.js';
import type { WaitOptions } from './options.js';
import { Watches } from './watches.js';

/** What every operation of one connection shares. */
export interface Context {
  readonly client: Client;
  readonly concurrency: number;
  readonly leaseSeconds: number;
  /** The operation is part of a move, which holds the lock already. */
  readonly isMoving?: true;
  /** The operation is part of a plan. It may only read, so it makes no dry run, and `client` reads through this. */
  readonly reader?: Reader;
}

/** One stretch of work on one instance, under one deadline. Nothing that it started outlives `run`. */
export class Session {
  readonly client: Client;
  readonly setId: string;
  readonly limit: Limit;
  readonly watches: Watches;
  readonly rules: ServedRules;
  readonly masker = new Masker();
  /** Further sources of secret values. */
  readonly masks: ((text: string) => string)[] = [];
  readonly #stop = new AbortController();
  readonly signal: AbortSignal = this.#stop.signal;
  readonly #waiting = new Map<string, Waiting>();
  #lockHolder: string | undefined;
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
    this.rules = new ServedRules(this.client);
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

  /** Text from the cluster, fit for a terminal or a log. */
  readonly show = (text: string): string => printable(this.mask(text));

  /** Conceals the values of this object, if it is a Secret. */
  concealSecret(object: KubeObject): void {
    if (isSecretKind(object)) this.masker.concealSecret({ data: object.data });
  }

  emit(event: ProgressEvent): void {
    if (event.type === 'waiting' && this.#waiting.get(event.id)?.reason === event.reason) return;
    this.#track(event);
    try {
      if ('reason' in event) this.options.onEvent?.({ ...event, reason: this.show(event.reason) });
      else if ('message' in event) this.options.onEvent?.({ ...event, message: this.show(event.message) });
      else if ('holder' in event) this.options.onEvent?.({ ...event, holder: printable(event.holder) });
      else this.options.onEvent?.(event);
    } catch (error) {
      this.stop(error);
    }
  }

  /** Says a thing once. */
  warn(message: string, id?: string, options?: readonly string[]): void {
    if (this.#warned.has(`${id} ${message}`)) return;
    this.#warned.add(`${id} ${message}`);
    this.emit({ type: 'warning', ...(id && { id }), message, ...(options && { options }) });
  }

  /** Remembers what is waited for, for the message of a timeout. */
  #track(event: ProgressEvent): void {
    if (event.type === 'warning') return;
    if (event.type === 'locked') this.#lockHolder = event.holder;
    else if (event.type === 'started') this.#lockHolder = undefined;
    else if (event.type === 'waiting') this.#waiting.set(event.id, event);
    else this.#waiting.delete(event.id);
  }

  #timeout(ms: number): Error {
    const timedOut = `Timed out after ${ms / 1000} s`;
    if (this.#lockHolder) {
      return failure(
        'locked',
        `${timedOut}: the lock is held by ${this.#lockHolder}.`,
        'Try again once that has ended.',
      );
    }
    const waits = [...this.#waiting.values()];
    const queuedLast = [
      ...waits.filter(({ cause }) => cause !== 'turn'),
      ...waits.filter(({ cause }) => cause === 'turn'),
    ];
    const lines = queuedLast.map(({ id, reason }) => `${id}: ${reason}`);
    const problem = lines.length > 0 ? `${timedOut}. Still waiting:${bullets(lines)}` : `${timedOut}.`;
    const fix = 'Remove the cause, or allow more time with `timeoutMs`, and run it again.';
    return failure('timeout', problem, fix, { options: ['timeoutMs'] });
  }
}
