import { type KubeObject, refOf } from '@trivet/client';
import { isProtected } from '@trivet/core/kubernetes';
import type { Verdict } from '@trivet/core/readiness';
import { survey } from '../cluster/survey.js';
import { labelled } from '../cluster/write.js';
import { appliedFields } from '../decide/ownership.js';
import { refuseSuccessor } from '../decide/protection.js';
import { refuseForeign } from '../decide/refusals.js';
import { decideWrite, type Write } from '../decide/write.js';
import { about, errorOf } from '../errors.js';
import { groupBy } from '../group-by.js';
import { describe, keyOf, plainRef } from '../identity.js';
import { dig, digest } from '../json.js';
import { isJob } from '../kinds.js';
import type { RolloutOptions } from '../options.js';
import { Installer } from '../releases/installer.js';
import type { Session } from '../session.js';
import { sparingOriginal } from '../state/copied.js';
import { type Desired, type DesiredRelease, memberOf, type RecordedMember } from '../state/format.js';
import type { RecordStore } from '../state/store.js';
import { Applier } from './applier.js';
import { Readier } from './await-ready.js';
import type { Applied, Goal, Placer } from './goal.js';
import { Patience } from './patience.js';
import { checkKind } from './served-kinds.js';
import { WriteOrder } from './write-order.js';

export interface Placed extends Applied {
  readonly desired: Desired;
  readonly hash: string;
}

/** What another instance writes is compared at each deploy. */
const NO_PROOF = { hash: undefined, fields: undefined, placeholders: undefined };

const expires = (manifest: KubeObject): boolean =>
  isJob(manifest) && dig(manifest, 'spec', 'ttlSecondsAfterFinished') !== undefined;

/** Applies objects and waits for them. It writes none that the stored record does not name yet. */
export class Rollout implements Placer {
  /** What has been applied, by identity. */
  readonly placed = new Map<string, Placed>();
  /** Whether anything has been written. If not, a failure leaves no trace. */
  touched = false;
  readonly installer: Installer;
  /** The claimed objects as they were found, by identity. */
  readonly #found = new Map<string, KubeObject | undefined>();
  /** The members from before this rollout. */
  readonly #formerById: ReadonlyMap<string, readonly RecordedMember[]>;
  /** The nodes that others wait for. */
  readonly #needed: ReadonlySet<string>;
  #isRecordCurrent: boolean;
  readonly #order: WriteOrder;
  readonly #patience: Patience;
  readonly #applier: Applier;
  readonly #readier: Readier;
  #written: Promise<void> | undefined;

  constructor(
    private readonly session: Session,
    private readonly store: RecordStore,
    private readonly goal: Goal,
    private readonly options: RolloutOptions,
    /** Comes before each write of the record. */
    private readonly prepare: () => Promise<void>,
  ) {
    this.#formerById = groupBy([...store.record.members.values()], ({ id }) => id);
    // Without waiting, Helm too runs the last hooks as soon as the objects are written.
    const waiters = [...goal.graph].filter(([node]) => goal.stages.get(node) !== 'end');
    this.#needed = new Set(waiters.flatMap(([, dependencies]) => dependencies));
    this.#isRecordCurrent = store.record.phase === 'deployed';
    this.#order = new WriteOrder(session, goal.graph);
    this.#patience = new Patience(session, this.#order, goal);
    this.#applier = new Applier(session, this.#patience.client, store, { ...options, goesBack: goal.goesBack });
    this.#readier = new Readier(session);
    this.installer = new Installer(session, store, goal, options, () => this.#writeAgain());
  }

  async claim(members: readonly RecordedMember[]): Promise<void> {
    const unclaimed = members.filter((member) => !this.#found.has(keyOf(member)));
    if (unclaimed.length === 0) return;
    const found = await survey(this.session, unclaimed);
    const refused: { id: string; live: KubeObject }[] = [];
    for (const member of unclaimed) {
      this.#found.set(keyOf(member), found.get(keyOf(member)));
      this.#order.expect(member, found.has(keyOf(member)));
      const write = this.#decide(member, undefined);
      if (write.action === 'adopt' && write.refusal) refused.push({ id: member.id, live: write.live });
      // An adopted object is missing if a deploy was killed while it replaced it. It is still somebody else's.
      const wasAdopted = write.action === 'create' && this.store.member(member)?.adopted === true;
      this.store.claim(member, wasAdopted || ('inherit' in write && write.inherit && !write.refusal));
    }
    this.#written = undefined;
    if (refused.length > 0) throw errorOf(refuseForeign(refused));
    await this.#checkPredecessors(unclaimed.filter((member) => this.isNew(member)));
  }

  /** Refuses a new object whose resource has stood for a protected one until now. */
  async #checkPredecessors(created: readonly RecordedMember[]): Promise<void> {
    for (const successor of created) {
      const dropped = (this.#formerById.get(successor.id) ?? []).filter((member) => !this.#found.has(keyOf(member)));
      if (dropped.length === 0) continue;
      const marked = [...(await survey(this.session, dropped)).values()].find(isProtected);
      if (marked) throw errorOf(refuseSuccessor(marked, successor));
    }
  }

  /** Does one node's work. Its dependencies are done. */
  async run(node: string): Promise<void> {
    await this.goal.run(node, this);
    await this.installer.afterNode(node);
    this.#order.finish(node);
  }

  start(release: DesiredRelease): Promise<void> {
    return this.installer.start(release);
  }

  found(member: RecordedMember): KubeObject | undefined {
    return this.#found.get(keyOf(member));
  }

  /** Whether this rollout claimed an object, and found that it did not exist. */
  isNew(member: RecordedMember): boolean {
    return this.#found.has(keyOf(member)) && !this.found(member);
  }

  /** Resolves once the stored record names everything claimed so far. */
  writeAhead(): Promise<void> {
    const write = async (): Promise<void> => {
      await this.prepare();
      await this.store.save(this.session.client);
      this.touched = true;
    };
    this.#written ??= write();
    return this.#written;
  }

  /** For a change to the record that is no claim. */
  #writeAgain(): Promise<void> {
    this.#written = undefined;
    return this.writeAhead();
  }

  async place(desired: Desired, judge: (live: KubeObject) => Verdict): Promise<Applied> {
    const { session, store } = this;
    const { id, node, manifest } = desired;
    const object = plainRef(refOf(manifest));
    const hash = digest(manifest);
    this.#patience.noteDeclared(manifest);
    const placed = { ...(await this.#write(desired, hash)), desired, hash };
    const { change } = placed;
    this.placed.set(keyOf(object), placed);
    session.emit({ type: 'applied', id, object, change });

    if (change === 'skipped') {
      store.forget(object);
      session.warn(`${describe(object)} is not part of this instance, and was left as it is.`, id);
      return placed;
    }
    if (judge(placed.live).state !== 'ready') await session.rules.learn(manifest);
    if (judge(placed.live).state !== 'ready') {
      if (this.options.wait === false && !this.#needed.has(node)) return placed;
      placed.live = await this.#patience.during(this.#readier.wait(id, placed.live, judge));
    }
    store.markReady(object);
    if (expires(manifest) && !store.member(object)?.finalStatus && dig(placed.live, 'status', 'completionTime')) {
      store.markFinished(object, placed.live.status);
      await this.#writeAgain();
    }
    session.emit({ type: 'ready', id, object });
    return placed;
  }

  #decide(wanted: RecordedMember, hash: string | undefined): Write {
    const live = this.found(wanted);
    const situation = {
      id: wanted.id,
      setId: this.session.setId,
      // One that could be read only in another version is of no use to its readers as it is.
      hash: !live || live.apiVersion === wanted.apiVersion ? hash : undefined,
      shared: wanted.shared,
      member: this.store.member(wanted),
      live,
      isRecordCurrent: this.#isRecordCurrent,
    };
    return decideWrite(situation, sparingOriginal(this.options, this.store.origin, situation.live));
  }

  /** Decides, acts if there is anything to do, and notes the outcome in the record. */
  async #write(desired: Desired, hash: string): Promise<Applied> {
    const { manifest } = desired;
    const member = memberOf(desired);
    const sensitive = desired.sensitive.length > 0 ? desired.sensitive : undefined;
    const write = this.#decide(member, hash);

    if (write.action === 'unchanged' || write.action === 'finished') {
      this.#order.settle(member);
      const uid = this.store.member(member)?.uid;
      this.store.markApplied(member, { uid, sensitive });
      if (write.action === 'unchanged') return { change: 'unchanged', live: write.live };
      return {
        change: 'unchanged',
        live: { ...manifest, metadata: { ...manifest.metadata, uid }, status: write.status },
      };
    }

    const isOwn = write.action !== 'skip' && write.action !== 'join';
    const isChanged = write.action === 'create' || hash !== this.store.member(member)?.hash;
    if (isOwn && isChanged) await this.installer.beforeChanging(desired.node);

    const { change, live, isPartial, isJoined } = await this.#apply(desired, member, write);
    // The objects that were found at the start may have gone with the old one.
    if (change === 'replaced' || (change === 'created' && this.found(member))) this.#isRecordCurrent = false;
    const proof = isJoined ? NO_PROOF : { hash: isPartial ? undefined : hash, ...appliedFields(manifest, live) };
    this.store.markApplied(member, { uid: live.metadata.uid, ...proof, sensitive });
    return { change, live };
  }

  async #apply(desired: Desired, member: RecordedMember, write: Write): Promise<Applied> {
    const { session } = this;
    const { id, manifest } = desired;
    const turn = this.#order.enter(member, manifest);
    const attempt = async (): Promise<Applied> => {
      await checkKind(session, member);
      await this.writeAhead();
      // Listening first, since the Job may finish and be removed before a later watch could begin.
      if (expires(manifest)) await session.watches.feedOf(labelled(manifest, session.setId)).until(() => true);
      return this.#applier.apply(desired, write, turn.stepAside);
    };
    try {
      await turn.come();
      const applied = await this.#patience.persist(member, manifest, attempt, turn.stepAside);
      this.#patience.noteWritten(applied);
      this.#order.settle(member);
      return applied;
    } catch (error) {
      // Stopping first, so that nothing which follows this object is written without it.
      session.stop(about(id, `apply ${describe(member)}`, error));
      throw session.signal.reason;
    } finally {
      turn.stepAside();
    }
  }
}
