import type { KubeObject } from '@trivet/client';
import { reverse, schedule } from '@trivet/graph';
import { deleteIfUnchanged, destroy } from '../cluster/destroy.js';
import { putBack, unlabel } from '../cluster/give-back.js';
import { releaseClaims } from '../cluster/owned-claims.js';
import { leave } from '../cluster/sharing.js';
import { survey } from '../cluster/survey.js';
import { allSettledOrThrow } from '../concurrency.js';
import { isContainer, type Leave, mayLoseData, type RemoveOptions } from '../decide/removal.js';
import { deletionWaves } from '../decide/waves.js';
import { about } from '../errors.js';
import type { Removed } from '../events.js';
import { groupBy } from '../group-by.js';
import { describe, keyOf, plainRef } from '../identity.js';
import type { Session } from '../session.js';
import type { RecordedMember } from '../state/format.js';
import { readFound } from '../state/found.js';
import type { RecordStore } from '../state/store.js';
import type { DeletionGate } from './deletions.js';
import { decideRemovals, doomedIn, type Planned, withContents } from './removal-plan.js';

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

/** Deletes members, dependents first, and takes them out of the record in memory. */
export class Remover {
  readonly result: Removals = { deleted: [], left: [] };
  #found: Promise<Map<string, KubeObject>> | undefined;

  constructor(
    private readonly session: Session,
    private readonly store: RecordStore,
    private readonly options: RemoveOptions,
    private readonly gate?: DeletionGate,
  ) {}

  async remove(members: readonly RecordedMember[]): Promise<Removals> {
    if (members.length === 0) return this.result;
    const { session } = this;
    const plan = await this.#approved(
      async () => decideRemovals(session, members, await survey(session, members), this.options),
      (member) => !isContainer(member),
    );
    const byMember = new Map(plan.map((planned) => [planned.member, planned]));
    const live = plan.flatMap((planned) => planned.live ?? []);
    const dependents = reverse(this.store.record.graph);
    for (const wave of deletionWaves(members, live, dependents)) {
      const planned = wave.flatMap((member) => byMember.get(member) ?? []);
      // Only now can it be seen what a container still holds.
      await this.#removeWave(await this.#approved(() => withContents(session, planned)), dependents);
    }
    return this.result;
  }

  #reportLeft(member: RecordedMember, { reason, options }: Leave): void {
    this.result.left.push({ id: member.id, object: plainRef(member), reason, ...(options && { options }) });
    this.session.warn(`Left ${describe(member)}: ${reason}.`, member.id, options);
  }

  #reportDeleted(member: RecordedMember): void {
    this.result.deleted.push({ id: member.id, object: plainRef(member) });
    this.session.emit({ type: 'deleted', id: member.id, object: plainRef(member) });
  }

  /** A plan that the gate has let through. If that took a person's time, the plan is made again. */
  async #approved(
    makePlan: () => Promise<Planned[]>,
    isCertain: (member: RecordedMember) => boolean = () => true,
  ): Promise<Planned[]> {
    for (;;) {
      const plan = await makePlan();
      const hasAsked = await this.gate?.approve(doomedIn(plan).filter(isCertain));
      if (!hasAsked) return plan;
    }
  }

  async #removeWave(wave: readonly Planned[], dependents: ReadonlyMap<string, readonly string[]>): Promise<void> {
    const { signal, stop } = this.session;
    const byNode = groupBy(wave, ({ member }) => member.node);
    const graph = new Map(dependents);
    for (const node of byNode.keys()) graph.set(node, dependents.get(node) ?? []);
    const removeNode = (node: string): Promise<unknown> => {
      const removing = (byNode.get(node) ?? []).map((planned) => this.carryOut(planned));
      return allSettledOrThrow(removing, stop);
    };
    await schedule(graph, removeNode, { signal });
    signal.throwIfAborted();
  }

  /** Acts on one decision. */
  async carryOut({ member, live, removal }: Planned): Promise<void> {
    const { session, store } = this;
    if (removal.action === 'delete') {
      if (!mayLoseData(member, this.options)) await releaseClaims(session, removal.live);
      if (member.shared && !(await deleteIfUnchanged(session, member.id, removal.live))) return this.#again(member);
      await destroy(session, member.id, removal.live);
      this.#reportDeleted(member);
    }
    if (removal.action === 'leave' && live) {
      if (removal.afterwards === 'unshare' && !(await leave(session, live))) return this.#again(member);
      const done = await this.#letGo(member, live, removal).catch((error) => {
        throw about(member.id, `give back ${describe(member)}`, error);
      });
      this.#reportLeft(member, done ? { ...removal, reason: `${removal.reason}, and ${done}` } : removal);
      if (removal.afterwards === 'retry') return store.markLeftover(member);
    }
    store.forget(member);
  }

  /** Decides anew about a shared object, which another instance may have joined or left meanwhile. */
  async #again(member: RecordedMember): Promise<void> {
    await this.remove([member]);
  }

  /** Of an adopted object, says what became of it. */
  async #letGo(member: RecordedMember, live: KubeObject, { afterwards }: Leave): Promise<string | undefined> {
    const { session, store } = this;
    if (afterwards === 'release') await unlabel(session, live);
    if (afterwards !== 'give-back') return undefined;

    this.#found ??= readFound(session, store.record);
    const found = (await this.#found).get(keyOf(member));
    if (!found) {
      await unlabel(session, live);
      return 'there is no copy from which to restore it';
    }
    session.concealSecret(found);
    const refusal = await putBack(session, member.id, live, found);
    return refusal ? `only its metadata could be restored (${session.show(refusal.message)})` : 'has been restored';
  }
}
