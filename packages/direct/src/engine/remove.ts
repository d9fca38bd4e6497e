import type { KubeObject, ObjectRef } from '@trivet/client';
import { reverse, schedule } from '@trivet/graph';
import { destroy } from '../cluster/destroy.js';
import { whyInUse } from '../cluster/in-use.js';
import { survey } from '../cluster/survey.js';
import { allSettledOrThrow } from '../concurrency.js';
import { decideRemoval, type Leave, type Removal, type RemoveOptions } from '../decide/removal.js';
import { deletionWaves } from '../decide/waves.js';
import { groupBy } from '../group-by.js';
import { describe, keyOf, PART_OF, plainRef } from '../identity.js';
import type { Session } from '../session.js';
import type { RecordedMember } from '../state/format.js';
import type { RecordStore } from '../state/store.js';

export interface Removed {
  readonly id: string;
  readonly object: ObjectRef;
}

export interface Left extends Removed {
  readonly reason: string;
  /** The options that the reason names between backticks. */
  readonly options?: readonly string[];
}

export interface Removals {
  readonly deleted: Removed[];
  /** What was not safe to delete, and is still in the cluster. */
  readonly left: Left[];
}

/** Completes a decision that depends on what a container holds. What is `going` anyway does not count. */
export async function checkContents(
  session: Session,
  removal: Removal,
  going: (object: KubeObject) => boolean = () => false,
): Promise<Removal> {
  if (removal.action !== 'delete' || !removal.onlyIfEmpty) return removal;
  const reason = await whyInUse(session, removal.live, going);
  return reason ? { action: 'leave', reason, afterwards: 'retry' } : removal;
}

/** Deletes members, dependents first, and takes them out of the record in memory. */
export class Remover {
  readonly result: Removals = { deleted: [], left: [] };

  constructor(
    private readonly session: Session,
    private readonly store: RecordStore,
    private readonly options: RemoveOptions,
  ) {}

  async remove(members: readonly RecordedMember[]): Promise<Removals> {
    if (members.length === 0) return this.result;
    const { signal, stop } = this.session;
    const live = await survey(this.session, members);
    const dependents = reverse(this.store.record.graph);
    for (const wave of deletionWaves(members, live.values(), dependents)) {
      const byNode = groupBy(wave, ({ node }) => node);
      const graph = new Map(dependents);
      for (const node of byNode.keys()) graph.set(node, dependents.get(node) ?? []);
      const removeNode = (node: string): Promise<unknown> => {
        const removing = (byNode.get(node) ?? []).map((member) => this.#removeOne(member, live.get(keyOf(member))));
        return allSettledOrThrow(removing, stop);
      };
      await schedule(graph, removeNode, { signal });
      signal.throwIfAborted();
    }
    return this.result;
  }

  reportLeft(member: RecordedMember, { reason, options }: Leave): void {
    this.result.left.push({ id: member.id, object: plainRef(member), reason, ...(options && { options }) });
    this.session.warn(`Left ${describe(member)}: ${reason}.`, member.id, options);
  }

  reportDeleted(member: RecordedMember): void {
    this.result.deleted.push({ id: member.id, object: plainRef(member) });
    this.session.emit({ type: 'deleted', id: member.id, object: plainRef(member) });
  }

  async #removeOne(member: RecordedMember, live: KubeObject | undefined): Promise<void> {
    const { session, store } = this;
    const removal = await checkContents(session, decideRemoval({ setId: session.setId, member, live }, this.options));
    if (removal.action === 'delete') {
      await destroy(session, member.id, removal.live);
      this.reportDeleted(member);
    }
    if (removal.action === 'leave') {
      this.reportLeft(member, removal);
      if (removal.afterwards === 'retry') return store.markLeftover(member);
      if (removal.afterwards === 'give-back') {
        await session.client.patch(member, { metadata: { labels: { [PART_OF]: null } } });
      }
    }
    store.forget(member);
  }
}
