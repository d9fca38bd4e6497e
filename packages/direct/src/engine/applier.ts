import { isDeepStrictEqual } from 'node:util';
import { type Client, hasStatus, type KubeObject, refOf } from '@trivet/client';
import { valueAt } from '@trivet/core/data';
import { isProtected, withProtection } from '@trivet/core/kubernetes';
import { awaitGone, destroy } from '../cluster/destroy.js';
import { releaseClaims } from '../cluster/owned-claims.js';
import { whyNotReplace } from '../cluster/replacing.js';
import { join } from '../cluster/sharing.js';
import type { Answer, Unchangeable } from '../cluster/update.js';
import { create, essence, labelled } from '../cluster/write.js';
import { decideWrite, type Update, type Write } from '../decide/write.js';
import { errorOf, failure, firstOf } from '../errors.js';
import type { Change } from '../events.js';
import { withValue } from '../fields/paths.js';
import { describe } from '../identity.js';
import { holdsData } from '../kinds.js';
import type { ConflictOptions } from '../options.js';
import type { Session } from '../session.js';
import type { Desired } from '../state/format.js';
import { type FormerManifests, formerManifests } from '../state/former-manifests.js';
import type { RecordStore } from '../state/store.js';
import type { Applied } from './goal.js';

/** Each pass after the first answers a change that somebody else made between our read and our write. */
const PASSES = 6;

const CLAIM_SIZE = ['spec', 'resources', 'requests', 'storage'];

export interface ApplierOptions extends ConflictOptions {
  /** A stored revision is being applied. */
  readonly goesBack: boolean | undefined;
}

/** Carries out the decision about one object. The stored record must already name it. */
export class Applier {
  readonly #former: FormerManifests;

  constructor(
    private readonly session: Session,
    private readonly client: Client,
    private readonly store: RecordStore,
    private readonly options: ApplierOptions,
  ) {
    this.#former = formerManifests(session, store.record);
  }

  /** `beforeWaiting` is called before any wait for the cluster, such as for an old object to go. */
  async apply(desired: Desired, first: Write, beforeWaiting: () => void): Promise<Applied> {
    const { session, options } = this;
    const { id } = desired;
    const ref = refOf(desired.manifest);
    let write = first;
    /** What an earlier pass has already done. */
    let done: Change | undefined;

    for (let pass = 0; pass < PASSES; ) {
      // Any number of instances may join at once, and each race that this one loses, another has won.
      if (write.action !== 'join') pass++;
      if (write.action === 'skip') return { change: 'skipped', live: write.live };
      if (write.action === 'join') {
        const live = await this.#join(desired, write.live);
        if (live) return { change: 'unchanged', live, isJoined: true };
      }
      if (write.action === 'create') {
        done ??= 'created';
        if (write.leaving) {
          beforeWaiting();
          await awaitGone(session, id, write.leaving);
        }
        const live = await this.#create(desired);
        if (live) return { change: done, live };
      }
      if (write.action === 'update' || write.action === 'adopt') {
        if (options.goesBack && isProtected(write.live) && !isProtected(desired.manifest)) {
          return this.#keepMark(desired, write, beforeWaiting);
        }
        const answer = await this.#update(desired, write);
        if (answer.outcome === 'conflict') throw errorOf(answer.refusal);
        if (answer.outcome === 'applied') return { change: changeOf(write, answer.object, done), live: answer.object };
        if (answer.outcome !== 'stale') {
          if (options.goesBack && holdsData(ref)) return this.#keepData(desired, write, answer);
          beforeWaiting();
          await this.#makeRoom(desired, write.live, answer);
          done = 'replaced';
        }
      }
      const live = await this.client.get(ref);
      // An object can seem gone while the server takes up a new version of its kind.
      if (live && 'live' in first && live.metadata.uid === first.live.metadata.uid) done = undefined;
      const member = this.store.member(ref);
      const situation = { id, setId: session.setId, hash: undefined, shared: desired.shared, member, live };
      write = decideWrite({ ...situation, isRecordCurrent: false }, options);
    }
    const problem = `${describe(ref)} is changed, deleted or replaced as fast as it is written.`;
    throw failure('conflict', problem, 'Stop whatever else manages it.', { id });
  }

  /** Gives nothing if somebody else was quicker. */
  async #create({ manifest }: Desired): Promise<KubeObject | undefined> {
    const { limit, setId } = this.session;
    try {
      return await limit(() => create(this.client, labelled(manifest, setId)));
    } catch (error) {
      if (!hasStatus(error, 409)) throw error;
      return undefined;
    }
  }

  /** Gives nothing if the object has changed since it was read. */
  async #join(desired: Desired, live: KubeObject): Promise<KubeObject | undefined> {
    const { disagreementOn } = await import('../diff/disagreement.js');
    const refusal = await disagreementOn(this.session, desired, live);
    if (refusal && desired.shared === true && !this.options.goesBack) throw errorOf(refusal);
    if (refusal) this.session.warn(`${refusal.problem} It was left as it is.`, desired.id);
    return join(this.session, live);
  }

  async #update(desired: Desired, { action, live, inherit, refusal }: Update): Promise<Answer> {
    const { session, store } = this;
    if (refusal) throw errorOf(refusal);
    if (action === 'adopt') store.markAdopted(refOf(live));
    // Loaded here, as a deploy that only creates, or changes nothing, has no use for it.
    const { Updater } = await import('../cluster/update.js');
    const updater = new Updater(this.client, desired, live, {
      setId: session.setId,
      members: () => store.record.members.values(),
      former: this.#former,
      placeholders: store.member(refOf(live))?.placeholders,
      isAdopted: inherit,
      force: this.options.force,
      dryRun: false,
    });
    const answer = await session.limit(() => updater.run());
    if (answer.outcome === 'applied' && answer.dropped.length > 0) {
      const fields = firstOf(answer.dropped, 5);
      session.warn(
        `Removed from ${describe(refOf(live))}, as it is invalid beside the manifest: ${fields}.`,
        desired.id,
      );
    }
    return answer;
  }

  /** Deletes an object that cannot be updated, if that is allowed. */
  async #makeRoom(desired: Desired, live: KubeObject, change: Unchangeable): Promise<void> {
    const refusal = await whyNotReplace(this.client, desired, change, this.options, live);
    if (refusal) throw errorOf(refusal);
    await releaseClaims(this.session, live);
    await destroy(this.session, desired.id, live);
  }

  /** Going back to a revision from before `protect` does not take the mark off. */
  async #keepMark(desired: Desired, write: Update, beforeWaiting: () => void): Promise<Applied> {
    const applied = await this.apply({ ...desired, manifest: withProtection(desired.manifest) }, write, beforeWaiting);
    this.session.warn(`${describe(refOf(write.live))} stays protected.`, desired.id);
    return { ...applied, isPartial: true };
  }

  /** Going back never recreates a claim or a volume. One that has grown goes back but for its size; any other stays. */
  async #keepData(desired: Desired, write: Update, { reason }: Unchangeable): Promise<Applied> {
    const { live } = write;
    const size = valueAt(live, CLAIM_SIZE);
    const manifest = size ? withValue(desired.manifest, CLAIM_SIZE, size) : desired.manifest;
    const answer = await this.#update({ ...desired, manifest }, write);
    const name = describe(refOf(live));
    if (answer.outcome !== 'applied') {
      this.session.warn(`${name} stays as it is, since going back would mean recreating it: ${reason}`, desired.id);
      return { change: 'unchanged', live, isPartial: true };
    }
    this.session.warn(`${name} stays at ${size}, since a claim cannot shrink.`, desired.id);
    return { change: changeOf(write, answer.object, undefined), live: answer.object, isPartial: true };
  }
}

function changeOf({ action, live }: Update, result: KubeObject, done: Change | undefined): Change {
  if (action === 'adopt') return 'adopted';
  return done ?? (isDeepStrictEqual(essence(live), essence(result)) ? 'unchanged' : 'updated');
}
