// Moves staged instances to other revisions, some at a time, and watches what becomes of them.
//
// A status does not say which revision it is about. Crossplane even stamps it with the generation that a composite has
// when a reconcile ends, so one that is under way reports the old code's success as the new code's. Therefore an instance
// is paused first, and gets its new revision in the write that resumes it. Whatever is reported after that is about it.
import { type KubeObject, type ObjectRef, refOf } from '@trivet/client';
import type { Manifest, TrivetError } from '@trivet/core';
import type { Staging } from '@trivet/core/backend';
import { printable } from '@trivet/core/data';
import { type Verdict, waiting } from '@trivet/core/readiness';
import type { HeldInstance } from '@trivet/direct';
import { allSettledOrThrow, bullets, failure } from '@trivet/direct/reading';
import { nameOf } from '../plan/grouping.js';
import type { LiveInstances } from './live-instances.js';
import { isPausedByOthers, MARK, type Mark, markOn, patchWithMark } from './mark.js';
import { withinTime } from './within-time.js';

export interface Course {
  readonly size: number;
  /** For each batch. */
  readonly timeoutMs: number;
  /** An instance may well start out as failed then, so only time tells. */
  readonly isUndoing: boolean;
  /** The name of the revision that an instance is to be on. */
  goalOf(instance: Manifest): string;
}

const UNTRIED = waiting('has not been reconciled on its new revision yet');

const subjectOf = (instance: Manifest): { id: string; object: ObjectRef } => ({
  id: nameOf(instance.metadata),
  object: refOf(instance as KubeObject),
});

export class Batches {
  /** The instances that are on their goal, also from an earlier run. */
  readonly #arrived: Manifest[] = [];
  readonly #announced = new Set<string>();
  #total = 0;

  constructor(
    private readonly held: HeldInstance,
    private readonly staging: Staging,
    private readonly live: LiveInstances,
    private readonly course: Course,
  ) {}

  /** Resolves once all are on their goal, and ready. Gives those that this run has moved. */
  async run(instances: readonly Manifest[]): Promise<Manifest[]> {
    const { staging, course } = this;
    const hasArrived = (instance: Manifest): boolean =>
      staging.placementOf(instance).revision === course.goalOf(instance) && !markOn(instance)?.isHalted;
    const pending = instances.filter((instance) => !hasArrived(instance));
    this.#arrived.push(...instances.filter(hasArrived));
    this.#total = instances.length;

    if (!course.isUndoing) await this.#settle();
    for (let start = 0; start < pending.length; start += course.size) {
      const batch = pending.slice(start, start + course.size);
      await this.#forEach(batch, (instance) => this.#halt(instance));
      await this.#awaitStop(batch);
      await this.#forEach(batch, (instance) => this.#move(instance));
      await this.#settle();
    }
    await this.#settle();
    return pending;
  }

  async #forEach(batch: readonly Manifest[], act: (instance: Manifest) => Promise<unknown>): Promise<void> {
    await allSettledOrThrow(this.live.current(batch).map((instance) => this.held.limit(() => act(instance))));
  }

  async #write(
    instance: Manifest,
    change: Parameters<Staging['placing']>[1],
    mark: Mark | undefined,
  ): Promise<Manifest | undefined> {
    const written = await patchWithMark(this.held.client, instance, this.staging.placing(instance, change), mark);
    if (written) this.live.written(written);
    return written;
  }

  async #halt(instance: Manifest): Promise<void> {
    const { revision, isPaused } = this.staging.placementOf(instance);
    const mark = markOn(instance);
    if (!mark || isPaused) return;
    const isFirstMove = revision === mark.from;
    const wasUnready = isFirstMove ? !this.staging.wasWell(instance) : (mark.wasUnready ?? false);
    await this.#write(instance, { isPaused: true }, { ...mark, wasUnready, isHalted: true });
  }

  #awaitStop(batch: readonly Manifest[]): Promise<void> {
    const { held, live, course } = this;
    const isRunning = (instance: Manifest): boolean =>
      markOn(instance)?.isHalted === true && !this.staging.placementOf(instance).hasStopped;
    const running = (): Manifest[] => live.current(batch).filter(isRunning);
    const timedOut = (): Error =>
      this.#stopped(
        'timeout',
        'These are paused, and the controller has not answered',
        running().map((instance) => [instance, UNTRIED]),
      );
    return withinTime(held.signal, course.timeoutMs, timedOut, async (signal) => {
      while (running().length > 0) await live.nextChange(signal);
    });
  }

  async #move(instance: Manifest): Promise<void> {
    const { held, course } = this;
    const mark = markOn(instance);
    const change = { revision: course.goalOf(instance), isPinned: true, isPaused: mark?.isHalted ? false : undefined };
    const moved = await this.#write(instance, change, mark && { ...mark, isHalted: undefined });
    if (!moved) return;
    this.#arrived.push(moved);
    held.emit({ type: 'applied', ...subjectOf(moved), change: 'updated' });
    if (mark?.wasUnready) {
      held.emit({
        type: 'warning',
        id: subjectOf(moved).id,
        message: 'It was not ready before, so it need not be now.',
      });
    }
  }

  /** What each instance that has arrived still waits for. An earlier batch may turn unready late, so all are judged. */
  #unsettled(): Map<Manifest, Verdict> {
    const open = new Map<Manifest, Verdict>();
    for (const instance of this.live.current(this.#arrived)) {
      const verdict = this.staging.verdictOn(instance) ?? UNTRIED;
      const subject = subjectOf(instance);
      if (verdict.state !== 'ready' && !this.#isExcused(instance, verdict)) {
        open.set(instance, verdict);
        this.#announced.delete(subject.id);
        if (verdict !== UNTRIED)
          this.held.emit({ type: 'waiting', ...subject, cause: 'readiness', reason: verdict.reason });
      } else if (verdict.state === 'ready' && !this.#announced.has(subject.id)) {
        this.#announced.add(subject.id);
        this.held.emit({ type: 'ready', ...subject });
      }
    }
    return open;
  }

  /** Whether an instance's health says nothing about the rollout. */
  #isExcused(instance: Manifest, verdict: Verdict): boolean {
    const wasUnready = markOn(instance)?.wasUnready;
    const wasNeverMoved = wasUnready === undefined;
    if (wasNeverMoved || isPausedByOthers(this.staging, instance)) return true;
    return wasUnready && verdict !== UNTRIED;
  }

  #settle(): Promise<void> {
    const { held, live, course } = this;
    const timedOut = (): Error =>
      this.#stopped('timeout', `These are not ready after ${course.timeoutMs / 1000} s`, this.#unsettled());
    return withinTime(held.signal, course.timeoutMs, timedOut, async (signal) => {
      for (let open = this.#unsettled(); open.size > 0; open = this.#unsettled()) {
        const failed = [...open].filter(([, { state }]) => state === 'failed');
        if (failed.length > 0 && !course.isUndoing) throw this.#stopped('failed', 'These have failed', failed);
        await live.nextChange(signal);
      }
    });
  }

  #stopped(code: string, what: string, culprits: Iterable<[Manifest, Verdict]>): TrivetError {
    const lines = [...culprits].map(([{ metadata }, { reason }]) => `${nameOf(metadata)}: ${printable(reason)}`);
    const { isUndoing } = this.course;
    const progress = `${this.#arrived.length} of ${this.#total} instances ${isUndoing ? 'back' : 'moved'}`;
    const problem = `The rollout has stopped with ${progress}. ${what}:${bullets(lines)}`;
    const fix = [
      isUndoing
        ? 'Remove the cause, and run it again.'
        : 'Go back with `undo`. Or remove the cause, or stage mended code, and run it again.',
      `To go on without an instance, remove its annotation ${MARK}. It then stays pinned.`,
    ].join('\n');
    return failure(code, problem, fix, { options: ['undo'] });
  }
}
