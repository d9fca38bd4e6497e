import type { ObjectRef } from '@trivet/client';
import { TrivetError } from '@trivet/core';
import { schedule } from '@trivet/graph';
import { masked, problemOf } from '../errors.js';
import type { Change } from '../events.js';
import { groupBy } from '../group-by.js';
import { type Instance, plainRef } from '../identity.js';
import { digest } from '../json.js';
import type { RolloutOptions } from '../options.js';
import { briefly, type Session } from '../session.js';
import { type InstanceRecord, type StatusValues, type StoredRevision, statusValuesOf } from '../state/format.js';
import type { RecordStore } from '../state/record.js';
import { lastDeployed, sweepSnapshots, trimHistory, writeSnapshot } from '../state/revisions.js';
import type { Plan } from './plan.js';
import { type Left, type Removed, Remover } from './remove.js';
import { Rollout } from './rollout.js';
import { checkKind, mayAppear } from './served-kinds.js';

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

const HISTORY_LIMIT = 10;

/** Brings the cluster to a plan: apply and wait, then prune, then commit a revision. The caller holds the lock. */
export class Convergence {
  readonly rollout: Rollout;

  constructor(
    private readonly session: Session,
    private readonly store: RecordStore,
    private readonly plan: Plan,
    private readonly options: RolloutOptions,
  ) {
    this.rollout = new Rollout(session, store, plan, options);
  }

  async run(description: string): Promise<Deployed> {
    const { session, store, plan, rollout } = this;
    const { record } = store;
    const wasSound = record.phase === 'deployed';
    try {
      await this.#apply();
      const unwanted = [...record.members].flatMap(([key, member]) => (rollout.done.has(key) ? [] : member));
      if (unwanted.some(({ leftover }) => !leftover)) await rollout.writeAhead();
      const { deleted: pruned, left } = await new Remover(session, record, this.options).remove(unwanted);
      const revision = await this.#commit(description, wasSound);
      const resources = [...rollout.done.values()].map(({ member, change }) => ({
        id: member.id,
        object: plainRef(member),
        change,
      }));
      return { ...session.instance, revision, status: record.status, resources, pruned, left };
    } catch (error) {
      session.stop(error);
      const reason = masked(session.signal.reason, session.mask);
      const isLockLost = reason instanceof TrivetError && reason.code === 'lock-lost';
      if (rollout.touched && !isLockLost) {
        record.phase = 'failed';
        record.status = plan.statusFrom ? record.status : statusSoFar(plan, record);
        this.#append({
          outcome: 'failed',
          description: problemOf(reason)
            .replace(/\s*\n\s*/g, ' ')
            .slice(0, 300),
        });
        await briefly(session.context.client, (client) => store.save(client));
      }
      throw error;
    }
  }

  async #apply(): Promise<void> {
    const { session, plan, rollout } = this;
    const { record } = this.store;
    record.phase = 'deploying';
    record.composition = plan.composition;
    record.statusFrom = plan.statusFrom;
    for (const [node, dependencies] of plan.graph) record.graph.set(node, dependencies);

    const certain = plan.expected.filter((member) => !mayAppear(member, plan.graph));
    const kinds = [
      ...groupBy(certain, (member) => `${member.apiVersion} ${member.kind} ${!member.namespace}`).values(),
    ];
    await Promise.all([...kinds.map(([member]) => member && checkKind(session, member)), rollout.claim(plan.expected)]);

    for (const member of plan.expected) {
      const after = plan.graph.get(member.node) ?? [];
      if (after.length === 0) continue;
      const reason = `waits for ${after.slice(0, 4).join(', ')}${after.length > 4 ? ` and ${after.length - 4} more` : ''}`;
      session.emit({ type: 'waiting', id: member.id, object: plainRef(member), reason });
    }
    await schedule(plan.graph, (node) => plan.run(node, rollout).catch(session.stop), { signal: session.signal });
    session.signal.throwIfAborted();
  }

  async #commit(description: string, wasSound: boolean): Promise<number> {
    const { session, store, plan, rollout } = this;
    const { record } = store;
    const placed = [...rollout.done.values()];
    const source = placed.find(({ resolved }) => resolved.id === plan.statusFrom);
    const status = source ? statusValuesOf(source.live) : plan.status();
    const owned = placed
      .filter(({ change }) => change !== 'skipped')
      .sort((a, b) => (a.member.id < b.member.id ? -1 : 1));
    const graph = [...plan.graph];
    const contents = digest([
      graph,
      owned.map(({ member: { id, hash, keep, readyWhen } }) => [id, hash, keep, readyWhen]),
    ]);

    const before = record.history;
    let revision = lastDeployed(before);
    if (!revision || revision !== before.at(-1) || revision.digest !== contents) {
      await rollout.writeAhead();
      const objects = owned.map(({ resolved }) => resolved);
      const snapshot = { composition: plan.composition, objects, graph, status, statusFrom: plan.statusFrom };
      const parts = await writeSnapshot(session.client, session.instance, this.#next(), snapshot);
      revision = this.#append({ outcome: 'deployed', description, parts, digest: contents });
    }
    Object.assign(record, { phase: 'deployed', status });
    const nodes = new Set([...record.members.values()].map(({ node }) => node));
    for (const node of record.graph.keys()) if (!plan.graph.has(node) && !nodes.has(node)) record.graph.delete(node);
    for (const member of record.members.values()) member.adopted = undefined;
    await store.save(session.client);
    const dropped = before.some((entry) => !record.history.includes(entry));
    if (dropped || (!wasSound && before.length > 0))
      await sweepSnapshots(session.client, session.instance, record.history);
    return revision.revision;
  }

  #next(): number {
    return (this.store.record.history.at(-1)?.revision ?? 0) + 1;
  }

  #append(entry: Omit<StoredRevision, 'revision' | 'time'>): StoredRevision {
    const { record } = this.store;
    const revision = { revision: this.#next(), time: new Date().toISOString(), ...entry };
    record.history = trimHistory([...record.history, revision], this.options.historyLimit ?? HISTORY_LIMIT);
    return revision;
  }
}

function statusSoFar(plan: Plan, record: InstanceRecord): StatusValues {
  try {
    return plan.status();
  } catch {
    // The status function may be the very thing that failed.
    return record.status;
  }
}
