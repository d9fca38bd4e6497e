import { type ObjectRef, refOf } from '@trivet/client';
import { TrivetError } from '@trivet/core';
import { schedule } from '@trivet/graph';
import { briefly } from '../briefly.js';
import { firstOf, masked, problemOf } from '../errors.js';
import type { Change } from '../events.js';
import { type Instance, keyOf, plainRef } from '../identity.js';
import { digest } from '../json.js';
import type { RolloutOptions } from '../options.js';
import type { Session } from '../session.js';
import { type StatusValues, statusValuesOf } from '../state/format.js';
import { appended, lastDeployed, nextRevision } from '../state/history.js';
import { sweepSnapshots, writeSnapshot } from '../state/revisions.js';
import type { RecordStore } from '../state/store.js';
import type { Goal } from './goal.js';
import { type Left, type Removals, type Removed, Remover } from './remove.js';
import { Rollout } from './rollout.js';
import { checkKinds } from './served-kinds.js';

/** What a deploy or a rollback did. */
export interface Deployed extends Instance {
  /** Stays the same when nothing in the manifests changed. */
  readonly revision: number;
  readonly status: StatusValues;
  readonly resources: readonly { readonly id: string; readonly object: ObjectRef; readonly change: Change }[];
  readonly pruned: readonly Removed[];
  /** No longer in the composition, but not safe to delete. */
  readonly left: readonly Left[];
}

/** Brings the cluster to a goal: apply and wait, then prune, then commit a revision. The caller holds the lock. */
export class Convergence {
  readonly rollout: Rollout;

  constructor(
    private readonly session: Session,
    private readonly store: RecordStore,
    private readonly goal: Goal,
    private readonly options: RolloutOptions,
  ) {
    this.rollout = new Rollout(session, store, goal, options);
  }

  async run(description: string): Promise<Deployed> {
    const { session, store, rollout } = this;
    const wasSound = store.record.phase === 'deployed';
    try {
      await this.#apply();
      const { deleted: pruned, left } = await this.#prune();
      const revision = await this.#commit(description, wasSound);
      const resources = [...rollout.placed.values()].map(({ desired, change }) => ({
        id: desired.id,
        object: plainRef(refOf(desired.manifest)),
        change,
      }));
      return { ...session.instance, revision, status: store.record.status, resources, pruned, left };
    } catch (error) {
      session.stop(error);
      await this.#recordFailure(masked(session.signal.reason, session.mask));
      throw error;
    }
  }

  async #apply(): Promise<void> {
    const { session, goal, rollout } = this;
    this.store.beginDeploying(goal);
    await Promise.all([checkKinds(session, goal.expected, goal.graph), rollout.claim(goal.expected)]);

    for (const member of goal.expected) {
      const on = goal.graph.get(member.node) ?? [];
      if (on.length === 0) continue;
      const reason = `waits for ${firstOf(on, 4)}`;
      session.emit({ type: 'waiting', id: member.id, object: plainRef(member), cause: 'turn', on, reason });
    }
    await schedule(goal.graph, (node) => rollout.run(node).catch(session.stop), { signal: session.signal });
    session.signal.throwIfAborted();
  }

  async #prune(): Promise<Removals> {
    const { session, store, rollout } = this;
    const unwanted = [...store.record.members.values()].filter((member) => !rollout.placed.has(keyOf(member)));
    if (unwanted.some(({ leftover }) => !leftover)) await rollout.writeAhead();
    return new Remover(session, store, this.options).remove(unwanted);
  }

  async #commit(description: string, wasSound: boolean): Promise<number> {
    const { session, store, goal, rollout } = this;
    const { client, instance } = session;
    const { composition, statusFrom } = goal;
    const placed = [...rollout.placed.values()];
    const source = placed.find(({ desired }) => desired.id === statusFrom);
    const status = source ? statusValuesOf(source.live) : goal.status();
    const owned = placed.filter(({ change }) => change !== 'skipped');
    owned.sort((a, b) => (a.desired.id < b.desired.id ? -1 : 1));
    const graph = [...goal.graph];
    const contents = digest([
      graph,
      owned.map(({ desired, hash }) => [desired.id, hash, desired.keep, desired.readyWhen]),
    ]);

    const before = store.record.history;
    let history = before;
    if (before.at(-1)?.digest !== contents) {
      await rollout.writeAhead();
      const snapshot = { composition, objects: owned.map(({ desired }) => desired), graph, status, statusFrom };
      const parts = await writeSnapshot(client, instance, nextRevision(before), snapshot);
      history = appended(
        before,
        { outcome: 'deployed', description, parts, digest: contents },
        this.options.historyLimit,
      );
    }
    store.succeed(status, history, goal.graph);
    await store.save(client);

    const hasDropped = before.some((entry) => !history.includes(entry));
    if (hasDropped || (!wasSound && before.length > 0)) await sweepSnapshots(client, instance, history);
    return lastDeployed(history)?.revision ?? 0;
  }

  async #recordFailure(error: unknown): Promise<void> {
    const { session, store } = this;
    const isLockLost = error instanceof TrivetError && error.code === 'lock-lost';
    if (!this.rollout.touched || isLockLost) return;
    const oneLine = problemOf(error).replace(/\s*\n\s*/g, ' ');
    const entry = { outcome: 'failed', description: oneLine.slice(0, 300) } as const;
    store.fail(this.#statusSoFar(), appended(store.record.history, entry, this.options.historyLimit));
    await briefly(session.context.client, (client) => store.save(client));
  }

  #statusSoFar(): StatusValues {
    const { goal, store } = this;
    try {
      return goal.statusFrom ? store.record.status : goal.status();
    } catch {
      // The status function may be the very thing that failed.
      return store.record.status;
    }
  }
}
