import { hasStatus, type KubeObject, refOf } from '@trivet/client';
import { TrivetError } from '@trivet/core';
import type { Hook, HookEvent } from '@trivet/core/backend';
import { holdingOf, isKind } from '@trivet/core/kubernetes';
import { readinessFor, type Verdict } from '@trivet/core/readiness';
import { verdictOf } from '../cluster/diagnose.js';
import { applyUnowned, labelled, sendable } from '../cluster/write.js';
import { refuseForeign } from '../decide/refusals.js';
import { Readier } from '../engine/await-ready.js';
import { checkKind } from '../engine/served-kinds.js';
import { about, failure } from '../errors.js';
import { describe, plainRef } from '../identity.js';
import { dig } from '../json.js';
import { definesKind, isHook, isJob } from '../kinds.js';
import type { Session } from '../session.js';
import type { RecordStore } from '../state/store.js';

/** A hook whose object has been written. */
interface Started {
  readonly hook: Hook;
  readonly live: KubeObject;
  /** False for what must outlast the hook, whatever its policy says. */
  readonly isDeletable: boolean;
}

const isPod = (object: KubeObject): boolean => isKind(object, 'Pod');
const runsToItsEnd = (object: KubeObject): boolean => isJob(object) || isPod(object);

function progressOf(live: KubeObject): Verdict {
  if (!runsToItsEnd(live) && !definesKind(live)) return { state: 'ready', reason: 'exists' };
  const verdict = verdictOf(readinessFor(live), live);
  const isStillRunning = isPod(live) && verdict.state === 'ready' && dig(live, 'status', 'phase') !== 'Succeeded';
  return isStillRunning ? { state: 'waiting', reason: 'is running' } : verdict;
}

/** Runs the hooks of one event as Helm does: one after the other, each to its end. */
export class HookRunner {
  /** The objects that are still there afterwards, and those that are not, in words. */
  readonly left: string[] = [];
  readonly deleted: string[] = [];

  constructor(
    private readonly session: Session,
    private readonly store: RecordStore,
    private readonly namespace: string,
    private readonly event: HookEvent,
  ) {}

  async run(hooks: readonly Hook[]): Promise<void> {
    const succeeded: Started[] = [];
    for (const hook of hooks) {
      const started = await this.#start(hook);
      try {
        await this.#awaitEnd(started);
      } catch (error) {
        if (!(error instanceof TrivetError) || error.code !== 'failed') throw error;
        await this.#tidy([started], 'hook-failed');
        await this.#tidy(succeeded, 'hook-succeeded');
        const fix = 'Correct the cause, and run this again. To go on without any hooks, use `hooks: false`.';
        const problem = `The ${this.event} hook ${error.problem}`;
        throw failure('hook-failed', problem, fix, { id: hook.id, options: ['hooks: false'] });
      }
      succeeded.push(started);
    }
    // Only now, as a Job may need the account that an earlier hook made.
    await this.#tidy(succeeded.reverse(), 'hook-succeeded');
  }

  async #start(hook: Hook): Promise<Started> {
    const { session } = this;
    const manifest = await this.#placed(hook);
    const ref = plainRef(refOf(manifest));
    session.concealSecret(manifest);
    session.emit({ type: 'waiting', id: hook.id, object: ref, cause: 'hook', reason: `runs as a ${this.event} hook` });
    try {
      const found = await session.client.get(ref);
      // A chart may have one object both as a hook and as an ordinary one, to have it early. It is the instance's.
      if (this.store.member(ref) && !runsToItsEnd(manifest)) {
        const live = found ?? (await applyUnowned(session.client, labelled(manifest, session.setId)));
        return { hook, live, isDeletable: false };
      }
      if (found) await this.#makeRoom(hook, found);
      // Listening first, since a Job may finish and be removed before a later watch could begin.
      if (runsToItsEnd(manifest)) await session.watches.feedOf(manifest).until(() => true);
      const live = await applyUnowned(session.client, manifest);
      const heldOthers = found !== undefined && holdingOf(manifest) !== undefined;
      return { hook, live, isDeletable: !definesKind(manifest) && !heldOthers };
    } catch (error) {
      throw about(hook.id, `run ${describe(ref)} as a ${this.event} hook`, error);
    }
  }

  async #placed({ id, manifest }: Hook): Promise<KubeObject> {
    const served = await this.session.client.resource(manifest);
    const namespace = served?.namespaced ? (manifest.metadata.namespace ?? this.namespace) : undefined;
    const placed = sendable({ ...manifest, metadata: { ...manifest.metadata, namespace } });
    await checkKind(this.session, { id, node: id, ...refOf(placed) });
    return placed;
  }

  /** Unlike Helm, this deletes nothing that holds data or other objects, and nothing that is no hook. */
  async #makeRoom({ id, deletePolicies }: Hook, found: KubeObject): Promise<void> {
    if (!isHook(found) && !this.store.member(refOf(found))) {
      const { problem } = refuseForeign([{ id, live: found }]);
      const fix =
        "A hook of the chart has that name. Delete the object, or leave the hook out with the chart's filter.";
      throw failure('foreign', problem, fix, { id });
    }
    if (holdingOf(found)) return;
    // A Job that is there already would not run again.
    const mustGo = deletePolicies.includes('before-hook-creation') || runsToItsEnd(found);
    if (mustGo || found.metadata.deletionTimestamp) await this.#delete(id, found);
  }

  async #awaitEnd({ hook, live }: Started): Promise<void> {
    const { session } = this;
    await new Readier(session).wait(hook.id, live, progressOf);
    session.emit({ type: 'ready', id: hook.id, object: plainRef(refOf(live)), hook: this.event });
  }

  async #tidy(started: readonly Started[], policy: string): Promise<void> {
    for (const { hook, live, isDeletable } of started) {
      const isDue = isDeletable && hook.deletePolicies.includes(policy);
      if (isDue) await this.#delete(hook.id, live);
      else if (!this.store.member(refOf(live))) this.left.push(describe(refOf(live)));
    }
  }

  /** Waits for the object to go, but not for its pods, which have ended. */
  async #delete(id: string, live: KubeObject): Promise<void> {
    const { client, watches } = this.session;
    try {
      const lingering = await client.delete(refOf(live), { preconditions: { uid: live.metadata.uid } });
      if (lingering) await watches.follow(lingering, (_, gone) => gone);
      this.deleted.push(describe(refOf(live)));
    } catch (error) {
      if (!hasStatus(error, 409)) throw about(id, `delete the hook ${describe(refOf(live))}`, error);
    }
  }
}
