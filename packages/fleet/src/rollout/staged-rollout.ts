// One run of a staged rollout, forwards or back. Each step can be repeated, so running it again carries on.
import type { Manifest } from '@trivet/core';
import type { Staging } from '@trivet/core/backend';
import type { HeldInstance } from '@trivet/direct';
import { allSettledOrThrow, FIELD_MANAGER, failure } from '@trivet/direct/reading';
import { findAll } from '../existing.js';
import { nameOf } from '../plan/grouping.js';
import { Batches } from './batches.js';
import type { LiveInstances } from './live-instances.js';
import { isPausedByOthers, isStaged, type Mark, markOn, patchWithMark } from './mark.js';
import { pin } from './pin.js';
import { latestRevision } from './revisions.js';
import { withinTime } from './within-time.js';

export interface Pace {
  readonly size: number;
  readonly timeoutMs: number;
}

/** What a run did. Instances are named as `namespace/name`. */
export interface Progress {
  /** The revision that the kind's instances now follow. */
  readonly revision: string;
  readonly moved: readonly string[];
  readonly skipped: readonly { readonly name: string; readonly reason: string }[];
}

export class StagedRollout {
  constructor(
    private readonly held: HeldInstance,
    private readonly staging: Staging,
    private readonly live: LiveInstances,
    private readonly template: string,
    private readonly pace: Pace,
  ) {}

  async forward(): Promise<Progress> {
    const latest = await this.#latest();
    const revision = latest.metadata.name;
    const { movable, skipped } = this.#partition(latest);
    for (const { name, reason } of skipped)
      this.held.emit({ type: 'warning', id: name, message: `Skipped: ${reason}.` });

    const batches = new Batches(this.held, this.staging, this.live, {
      ...this.pace,
      isUndoing: false,
      goalOf: () => revision,
    });
    const moved = await batches.run(movable);
    await this.#release();
    return { revision, moved: moved.map(({ metadata }) => nameOf(metadata)), skipped };
  }

  async undo({ base }: Mark): Promise<Progress> {
    const { held, staging } = this;
    const [original] = await findAll(held.client, { ...staging.revisionType, name: base });
    if (!original) {
      const problem = `The ${staging.revisionType.kind} ${base}, from which the rollout began, has been deleted.`;
      throw failure('bad-revision', problem, 'Stage the old code, and roll that out.');
    }
    await this.#takeInNewcomers(original);
    // As the direct engine, so that the next install takes this for its own earlier write.
    const { content } = staging.revisionOf(original);
    await held.client.patch({ ...staging.templateType, name: this.template }, content, { fieldManager: FIELD_MANAGER });

    const batches = new Batches(held, staging, this.live, {
      ...this.pace,
      isUndoing: true,
      goalOf: (instance) => markOn(instance)?.from ?? base,
    });
    const moved = await batches.run(this.#staged());
    // An instance that is released follows the latest revision, which must be the old one again by then.
    const latest = await this.#latest();
    await this.#release();
    return { revision: latest.metadata.name, moved: moved.map(({ metadata }) => nameOf(metadata)), skipped: [] };
  }

  #instances(): Manifest[] {
    return this.live.all().filter((instance) => this.staging.placementOf(instance).template === this.template);
  }

  /** By name, after those that an earlier stage has moved: they may be waiting for a mended version. */
  #staged(): Manifest[] {
    const isUntouched = (instance: Manifest): number =>
      Number(this.staging.placementOf(instance).revision === markOn(instance)?.from);
    const byName = (a: Manifest, b: Manifest): number => nameOf(a.metadata).localeCompare(nameOf(b.metadata), 'en');
    return this.#instances()
      .filter(isStaged)
      .sort((a, b) => isUntouched(a) - isUntouched(b) || byName(a, b));
  }

  #partition(revision: Manifest): { movable: Manifest[]; skipped: Progress['skipped'] } {
    const movable: Manifest[] = [];
    const skipped = [];
    for (const instance of this.#staged()) {
      const name = nameOf(instance.metadata);
      if (isPausedByOthers(this.staging, instance)) skipped.push({ name, reason: 'it is paused' });
      else if (this.staging.accepts(instance, revision)) movable.push(instance);
      else skipped.push({ name, reason: 'its selector does not select the revision' });
    }
    return { movable, skipped };
  }

  #latest(): Promise<Manifest> {
    const { held, staging, template, pace } = this;
    let lastReason = 'has no revision yet';
    const onWaiting = (reason: string): void => {
      lastReason = reason;
      held.emit({ type: 'waiting', id: template, cause: 'readiness', reason });
    };
    const timedOut = (): Error => {
      const problem = `The ${staging.templateType.kind} ${template} cannot be run: ${lastReason}`;
      return failure('timeout', problem, 'Remove the cause, and run it again.');
    };
    return withinTime(held.signal, pace.timeoutMs, timedOut, async (signal) => {
      const latest = await latestRevision(held.client, staging, template, { signal, isToRun: true, onWaiting });
      held.emit({ type: 'ready', id: template });
      return latest;
    });
  }

  /** An instance that was made during the rollout has started on the new code. It goes back with the rest. */
  async #takeInNewcomers(original: Manifest): Promise<void> {
    const { held, staging, live } = this;
    const base = staging.revisionOf(original);
    const revisions = (await findAll(held.client, staging.revisionType)).map(staging.revisionOf);
    const staged = new Set(revisions.filter(({ number }) => number > base.number).map(({ name }) => name));
    const newcomers = this.#instances().filter(
      (instance) => !isStaged(instance) && staged.has(staging.placementOf(instance).revision ?? ''),
    );
    const takeIn = async (instance: Manifest): Promise<void> => {
      const pinned = await pin(held.client, staging, instance, base.name, base.name);
      if (pinned) live.written(pinned);
    };
    await allSettledOrThrow(newcomers.map((instance) => held.limit(() => takeIn(instance))));
  }

  /** Takes the marks off, and the pins that came with them. */
  async #release(): Promise<void> {
    const { held, staging } = this;
    const release = (instance: Manifest): Promise<unknown> => {
      const patch = staging.placing(instance, { isPinned: markOn(instance)?.wasPinned === true });
      return patchWithMark(held.client, instance, patch, undefined);
    };
    await allSettledOrThrow(this.#staged().map((instance) => held.limit(() => release(instance))));
  }
}
