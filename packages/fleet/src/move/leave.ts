// Makes a controller let go of an instance, without its ever seeing the custom resource being deleted.
import { hasStatus, type KubeObject, type ObjectRef } from '@trivet/client';
import type { Manifest } from '@trivet/core';
import type { Handover } from '@trivet/core/backend';
import type { HeldInstance } from '@trivet/direct';
import { failure, sleep } from '@trivet/direct/reading';
import { editMetadata } from './edit.js';

const POLL_MS = 100;

export class Departure {
  constructor(
    private readonly held: HeldInstance,
    private readonly handover: Handover,
    private readonly ref: ObjectRef,
    private readonly title: string,
  ) {}

  async pause(): Promise<void> {
    const { annotation, value } = this.handover.pause;
    await editMetadata(this.held.client, this.ref, (live) => {
      if (live.metadata.annotations?.[annotation] === value) return undefined;
      return { annotations: { [annotation]: value }, finalizers: this.#otherFinalizers(live) };
    });
  }

  /** A reconcile that began before the pause may still write the objects. */
  async awaitStop(): Promise<void> {
    const { held, handover, ref, title } = this;
    const deadline = performance.now() + handover.reconcileSeconds * 1000;
    const subject = { id: ref.name, object: ref };
    for (;;) {
      const live = await held.client.get(ref);
      if (!live || handover.hasStopped(live as Manifest)) return;
      if (performance.now() > deadline) break;
      held.emit({ type: 'waiting', ...subject, cause: 'readiness', reason: `waiting for ${title} to pause` });
      await sleep(POLL_MS, held.signal);
    }
    held.emit({ type: 'warning', message: `${title} did not answer the pause, and is taken not to be running.` });
  }

  /**
   * Deletes the custom resource at one stroke. The controller may put its finalizer back at any time, and would then
   * delete the objects. So the request holds only for the very version that has none.
   */
  async remove(): Promise<void> {
    const { held, ref } = this;
    for (;;) {
      const bare = await editMetadata(held.client, ref, (live) => {
        this.#refuseOtherFinalizers(live);
        return live.metadata.finalizers?.length ? { finalizers: [] } : undefined;
      });
      if (!bare) return;
      try {
        await held.client.delete(ref, { preconditions: { resourceVersion: bare.metadata.resourceVersion } });
        held.emit({ type: 'deleted', id: ref.name, object: ref });
      } catch (error) {
        if (!hasStatus(error, 409)) throw error;
      }
    }
  }

  #otherFinalizers({ metadata }: KubeObject): string[] {
    return (metadata.finalizers ?? []).filter((each) => each !== this.handover.finalizer);
  }

  #refuseOtherFinalizers(live: KubeObject): void {
    const [other] = this.#otherFinalizers(live);
    if (other === undefined) return;
    throw failure(
      'cannot-move',
      `${live.kind} ${live.metadata.name} has the finalizer ${other}.`,
      'Have it taken off.',
    );
  }
}
