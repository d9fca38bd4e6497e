import { type ObjectRef, refOf } from '@trivet/client';
import { TrivetError } from '@trivet/core';
import { schedule } from '@trivet/graph';
import { briefly } from '../briefly.js';
import { survey } from '../cluster/survey.js';
import { helmReleaseOf } from '../decide/refusals.js';
import { firstOf, masked, problemOf } from '../errors.js';
import type { Change, Removed } from '../events.js';
import { type Instance, keyOf, plainRef } from '../identity.js';
import { digest } from '../json.js';
import type { RolloutOptions } from '../options.js';
import { dropped, releaseKey } from '../releases/decide.js';
import { uninstall } from '../releases/uninstall.js';
import { maskedStatus, secretTextsIn } from '../secrets.js';
import type { Session } from '../session.js';
import { type StatusValues, type StoredRevision, type StoredValues, statusValuesOf } from '../state/format.js';
import { readFound } from '../state/found.js';
import { lastDeployed } from '../state/history.js';
import { sweepSnapshots } from '../state/revisions.js';
import type { RecordStore } from '../state/store.js';
import { DeletionGate } from './deletions.js';
import type { Goal } from './goal.js';
import { decideRemovals, doomedIn, withContents } from './removal-plan.js';
import { type Left, type Removals, Remover } from './remove.js';
import { type Occasion, RevisionWriter } from './revision-writer.js';
import { Rollout } from './rollout.js';
import { checkKinds } from './served-kinds.js';

/** What a deploy or a rollback did. */
export interface Deployed extends Instance {
  /** Stays the same when nothing in the manifests or the spec changed. */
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
  readonly #writer: RevisionWriter;
  readonly #gate: DeletionGate;

  constructor(
    private readonly session: Session,
    private readonly store: RecordStore,
    private readonly goal: Goal,
    private readonly occasion: Occasion,
    private readonly options: RolloutOptions,
  ) {
    this.#writer = new RevisionWriter(session, store, goal, occasion, options);
    this.#gate = new DeletionGate(session, options);
    this.rollout = new Rollout(session, store, goal, options, () => this.#writer.draft(this.rollout));
  }

  async run(): Promise<Deployed> {
    const { session, store, rollout } = this;
    const wasSound = store.record.phase === 'deployed';
    try {
      await this.#announceDeletions();
      await this.#apply();
      const { deleted: pruned, left } = await this.#prune();
      await this.#takeOverFromHelm();
      const revision = await this.#commit(wasSound);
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

  /** Puts the deletions that are certain to the gate, before anything is written. The `Remover` puts the rest to it. */
  async #announceDeletions(): Promise<void> {
    const { session, store, goal, options } = this;
    const expected = new Set(goal.expected.map(keyOf));
    const unwanted = [...store.record.members].flatMap(([key, member]) =>
      expected.has(key) || goal.mayName(member.id) ? [] : member,
    );
    // An earlier deploy has found a reason to leave a leftover, and that seldom changes.
    const isWorthALook = unwanted.some(({ leftover }) => !leftover || options.pruneClaims);
    const members = isWorthALook ? unwanted : [];
    const decided = await decideRemovals(session, members, await survey(session, members), options);
    const replaced = await this.occasion.replaced?.();
    await this.#gate.approve([...doomedIn(await withContents(session, decided)), ...(replaced ?? [])]);
  }

  async #apply(): Promise<void> {
    const { session, goal, rollout } = this;
    this.store.beginDeploying(goal);
    await Promise.all([checkKinds(session, goal.expected, goal), rollout.claim(goal.expected)]);

    for (const member of goal.expected) {
      // A chart's hooks speak for themselves, and most deploys run none.
      const on = (goal.graph.get(member.node) ?? []).filter((node) => !goal.stages.has(node));
      if (on.length === 0) continue;
      const reason = `waits for ${firstOf(on, 4)}`;
      session.emit({ type: 'waiting', id: member.id, object: plainRef(member), cause: 'turn', on, reason });
    }
    await schedule(goal.graph, (node) => rollout.run(node).catch(session.stop), { signal: session.signal });
    session.signal.throwIfAborted();
    rollout.installer.finish();
  }

  async #prune(): Promise<Removals> {
    const { session, store, rollout } = this;
    const unwanted = [...store.record.members.values()].filter((member) => !rollout.placed.has(keyOf(member)));
    if (unwanted.some(({ leftover }) => !leftover)) await rollout.writeAhead();
    const declared = new Set(rollout.installer.releases.map(releaseKey));
    const releases = dropped(store.record, declared, (object) => rollout.placed.has(object));
    const remover = new Remover(session, store, this.options, this.#gate);
    return uninstall(session, store, remover, { releases, members: unwanted }, this.options);
  }

  /** Late, since a deploy that fails gives back what it has adopted. But before the commit, which forgets what that is. */
  async #takeOverFromHelm(): Promise<void> {
    const { session, store } = this;
    const found = await readFound(session, store.record);
    const fromHelm = [...found.values()].filter(helmReleaseOf);
    if (fromHelm.length === 0) return;
    const { takeOverFromHelm } = await import('../releases/helm-takeover.js');
    await takeOverFromHelm(session, fromHelm, (identity) => store.record.members.has(identity));
  }

  async #commit(wasSound: boolean): Promise<number> {
    const { session, store, goal, rollout } = this;
    const { client, instance } = session;
    const placed = [...rollout.placed.values()];
    const owned = placed.filter(({ change }) => change !== 'skipped');
    owned.sort((a, b) => (a.desired.id < b.desired.id ? -1 : 1));
    const objects = owned.map(({ desired }) => desired);
    const { releases } = rollout.installer;
    const contents = digest([
      [...goal.graph],
      owned.map(({ desired, hash }) => [desired.id, hash, desired.keep, desired.readyWhen]),
      ...releases.map((release) => release.digest),
    ]);
    const values = this.occasion.valuesFor(secretTextsIn(objects));
    const source = placed.find(({ desired }) => desired.id === goal.statusFrom);
    const status = this.#shown(source ? statusValuesOf(source.live) : goal.status(), values);

    const before = store.record.history;
    const history = await this.#writer.commit(rollout, { objects, digest: contents, status, values, releases });
    store.succeed(status, history, goal.graph);
    await store.save(client);

    const mayHaveLitter = !wasSound && before.length > 0;
    if (mayHaveLitter || this.#hasDropped(before, history)) await sweepSnapshots(client, instance, history);
    return lastDeployed(history)?.revision ?? 0;
  }

  #hasDropped(before: readonly StoredRevision[], history: readonly StoredRevision[]): boolean {
    const kept = new Set(history.map(({ revision }) => revision));
    return before.some(({ revision }) => !kept.has(revision)) || this.#writer.hasSpares(history);
  }

  #shown(raw: StatusValues, values: StoredValues | undefined): StatusValues {
    const { status, masked } = maskedStatus(raw, values?.secrets.values ?? [], this.store.record.members.values());
    if (masked.length === 0) return status;
    const advice = 'If it is no secret, say so in the schema of the spec, with `secret: false`.';
    this.session.warn(`A secret value of the spec is masked in ${firstOf(masked, 5)}. ${advice}`);
    return status;
  }

  async #recordFailure(error: unknown): Promise<void> {
    const { session, store } = this;
    if (error instanceof TrivetError && error.code === 'lock-lost') return;
    if (!this.rollout.touched) return this.#writer.discard();
    const oneLine = session.show(problemOf(error)).replace(/\s*\n\s*/g, ' ');
    const before = store.record.history;
    const history = await this.#writer.fail(oneLine.slice(0, 300));
    store.fail(this.#statusSoFar(), history);
    await briefly(session.context.client, async (client) => {
      await store.save(client);
      if (this.#hasDropped(before, history)) await sweepSnapshots(client, session.instance, history);
    });
  }

  #statusSoFar(): StatusValues {
    const { goal, store, rollout } = this;
    const objects = [...rollout.placed.values()].map(({ desired }) => desired);
    const values = this.occasion.valuesFor([...secretTextsIn(objects), ...(goal.secrets ?? [])]);
    try {
      return goal.statusFrom ? store.record.status : this.#shown(goal.status(), values);
    } catch {
      // The status function may be the very thing that failed.
      return store.record.status;
    }
  }
}
