import { type ApiError, hasStatus, type KubeObject, refOf } from '@trivet/client';
import { refuseTaken, whatIsTaken } from '../cluster/allocations.js';
import { whyNotReplace } from '../cluster/replacing.js';
import { type Answer, type Unchangeable, Updater } from '../cluster/update.js';
import { create, labelled } from '../cluster/write.js';
import { causesNamedIn, isCatchingUp } from '../decide/premature.js';
import type { Update } from '../decide/write.js';
import { failure, firstOf, type Refusal } from '../errors.js';
import { describe, keyOf } from '../identity.js';
import { dig } from '../json.js';
import type { ConflictOptions } from '../options.js';
import type { Session } from '../session.js';
import type { Desired, InstanceRecord, RecordedMember } from '../state/format.js';
import { type FormerManifests, formerManifests } from '../state/former-manifests.js';

/** How often an object that keeps changing is read again. */
const PASSES = 6;

/**
 * Somebody who may not bind every role is told that the new one is missing, and only later that a binding cannot
 * change.
 */
const NEW_ROLE: Unchangeable = { outcome: 'immutable', fields: ['roleRef'], reason: 'cannot change roleRef' };

const changesRole = (manifest: KubeObject, live: KubeObject): boolean =>
  ['kind', 'name'].some((field) => dig(manifest, 'roleRef', field) !== dig(live, 'roleRef', field));

/** What applying one object would do. */
export interface Forecast {
  readonly action: 'create' | 'update' | 'replace' | 'adopt';
  /** What the server would make of an existing object. */
  readonly after?: KubeObject;
  readonly note?: string | undefined;
  /** The error with which a deploy under the same options would stop. */
  readonly refusal?: Refusal | undefined;
}

/** Asks the server by dry run what would come of writing an object. In a plan it works that out by itself. */
export class Forecaster {
  readonly #former: FormerManifests;

  constructor(
    private readonly session: Session,
    /** The objects that the deploy would write. */
    private readonly members: readonly RecordedMember[],
    private readonly record: InstanceRecord | undefined,
    /** Whether the deploy might create or change one of those. */
    private readonly mayChange: (member: RecordedMember) => boolean,
    private readonly options: ConflictOptions,
  ) {
    this.#former = formerManifests(session, record);
  }

  async create(desired: Desired): Promise<Forecast> {
    const { client, context, setId } = this.session;
    if (context.reader) return { action: 'create' };
    try {
      if (await client.resource(desired.manifest)) await create(client, labelled(desired.manifest, setId), true);
      return { action: 'create' };
    } catch (error) {
      return { action: 'create', refusal: await this.#refusalIn(error, desired) };
    }
  }

  async update(desired: Desired, write: Update): Promise<Forecast> {
    const { action, refusal } = write;
    try {
      if (!(await this.session.client.resource(desired.manifest))) return { action, refusal };
      return await this.#update(desired, write);
    } catch (error) {
      const stop = refusal ?? (await this.#refusalIn(error, desired));
      if (stop || !changesRole(desired.manifest, write.live)) return { action, refusal: stop };
      const notReplaced = await whyNotReplace(this.session.client, desired, NEW_ROLE, this.options, write.live);
      return { action: 'replace', refusal: notReplaced };
    }
  }

  async #update(desired: Desired, write: Update): Promise<Forecast> {
    const { action, live } = write;
    let { refusal } = write;
    let answer = await this.#dryRun(desired, write, this.options.force);
    if (answer.outcome === 'conflict') {
      refusal ??= answer.refusal;
      answer = await this.#dryRun(desired, write, true);
    }
    if (answer.outcome === 'applied') {
      const { object, dropped } = answer;
      const note =
        dropped.length > 0 ? `removes what is invalid beside the manifest: ${firstOf(dropped, 5)}` : undefined;
      return { action, after: object, note, refusal };
    }
    if (answer.outcome === 'conflict' || answer.outcome === 'stale') {
      const problem = `${describe(refOf(live))} was changed or replaced while it was compared.`;
      throw failure('conflict', problem, 'Run it again.', { id: desired.id });
    }
    const notReplaced = await whyNotReplace(this.session.client, desired, answer, this.options, live);
    const isOnlyRefused = answer.outcome === 'guarded' && notReplaced;
    return { action: isOnlyRefused ? action : 'replace', refusal: refusal ?? notReplaced };
  }

  async #dryRun(desired: Desired, { live: first, inherit }: Update, force: boolean | undefined): Promise<Answer> {
    const { client, context, setId } = this.session;
    const placeholders = this.record?.members.get(keyOf(refOf(first)))?.placeholders;
    const options = {
      setId,
      members: () => this.members,
      former: this.#former,
      placeholders,
      isAdopted: inherit,
      force,
      dryRun: true,
    };
    if (context.reader)
      return new Updater(client, desired, first, options).foresee(await context.reader.schemaOf(first));
    let live: KubeObject | undefined = first;
    for (let pass = 0; live && pass < PASSES; pass++) {
      const answer = await new Updater(client, desired, live, options).run();
      if (answer.outcome !== 'stale') return answer;
      live = await client.get(refOf(desired.manifest));
    }
    return { outcome: 'stale' };
  }

  /**
   * Gives the refusal that a failed dry run stands for, or nothing if the deploy itself may cure it. Throws any other.
   */
  async #refusalIn(error: unknown, { id, manifest }: Desired): Promise<Refusal | undefined> {
    const { client, setId } = this.session;
    const taken = await whatIsTaken(client, manifest, error);
    if (!taken) {
      if (hasStatus(error, 404) || (hasStatus(error, 400, 403, 422) && this.#mayBeCured(error, manifest)))
        return undefined;
      throw error;
    }
    const holder = taken.holder && keyOf(refOf(taken.holder));
    const mayBeGivenUp = this.members.some((member) => keyOf(member) === holder && this.mayChange(member));
    return mayBeGivenUp ? undefined : refuseTaken(id, manifest, taken, setId);
  }

  /** Whether the refusal names another object of the instance, which the deploy would create or change first. */
  #mayBeCured({ message }: ApiError, manifest: KubeObject): boolean {
    const names = causesNamedIn(message);
    const isCause = (member: RecordedMember): boolean =>
      names.has(member.name) && keyOf(member) !== keyOf(refOf(manifest)) && this.mayChange(member);
    return isCatchingUp(message) || this.members.some(isCause);
  }
}
