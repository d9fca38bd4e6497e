import type { KubeObject } from '@trivet/client';
import { withSortedKeys } from '@trivet/core/data';
import { isSecretKind } from '@trivet/core/kubernetes';
import { briefly } from '../briefly.js';
import { whoAmI } from '../cluster/who.js';
import { owns } from '../decide/ownership.js';
import { keyOf } from '../identity.js';
import { digest } from '../json.js';
import type { RolloutOptions } from '../options.js';
import type { Session } from '../session.js';
import type { Desired, Snapshot, StatusValues, StoredRevision, StoredValues } from '../state/format.js';
import { readFound } from '../state/found.js';
import { appended, isAlike, isRestorable, nextRevision } from '../state/history.js';
import { RevisionSlot } from '../state/revision-slot.js';
import { findSnapshot, secretsFor, sweepSnapshots, writePart } from '../state/revisions.js';
import type { RecordStore } from '../state/store.js';
import { concealStored } from '../state/stored-secrets.js';
import type { Named } from './deletions.js';
import type { Goal } from './goal.js';
import type { Rollout } from './rollout.js';

type History = readonly StoredRevision[];

/** Why a revision is made, and from what. */
export interface Occasion {
  readonly description: string;
  /** Which of them are secret depends on the values of the Secrets, as far as those are known. */
  valuesFor(ofSecrets: readonly string[]): StoredValues | undefined;
  /** The digest of the revision that is being restored. What cannot go back does not make it another one. */
  readonly digest?: string | undefined;
  /** Finds out which objects would be deleted to be created anew. */
  readonly replaced?: (() => Promise<Named[]>) | undefined;
}

/** What a deploy that has succeeded leaves. */
export interface Outcome {
  readonly objects: readonly Desired[];
  readonly digest: string;
  readonly status: StatusValues;
  readonly values: StoredValues | undefined;
  readonly releases: Snapshot['releases'];
}

/**
 * Stores the revision that one deploy makes. Before the first object is written it stores a draft, which takes the
 * revision's place under a quota, and holds what must outlive a failure or a kill: the values, the members, and the
 * adopted objects as they were. A success overwrites the draft, and a failure keeps it.
 */
export class RevisionWriter {
  readonly #slot: RevisionSlot;
  #drafting: Promise<void> | undefined;
  #user: Promise<string> | undefined;
  #found: Map<string, KubeObject> | undefined;
  /** The identities of the new Secrets that there is room for. */
  readonly #provided = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly store: RecordStore,
    private readonly goal: Goal,
    private readonly occasion: Occasion,
    private readonly options: RolloutOptions,
  ) {
    this.#slot = new RevisionSlot(session, store, options.historyLimit);
  }

  /** Resolves once the draft covers all that the rollout has claimed. */
  draft(rollout: Rollout): Promise<void> {
    this.#drafting = (this.#drafting ?? this.#begin()).then(() => this.#writeDraft(rollout));
    return this.#drafting;
  }

  /** Gives the history with this success in it. If nothing has changed, that makes no revision. */
  async commit(rollout: Rollout, { objects, status, values, releases, digest: manifests }: Outcome): Promise<History> {
    const { history } = this.store.record;
    const latest = history.at(-1);
    const digests = {
      digest: this.occasion.digest ?? manifests,
      valuesDigest: values && digest([withSortedKeys(values.spec), values.secrets.fields]),
    };
    if (latest && isRestorable(latest) && isAlike(latest, digests)) {
      if (latest.valuesDigest || !values) return history;
      if (await this.#addValues(latest, values)) return history.with(-1, { ...latest, ...digests });
    }

    await rollout.writeAhead();
    const entry = { ...this.#entry('deployed', this.occasion.description), user: await this.#user, ...digests };
    await this.#slot.writeFinal({ ...this.#outline(entry), objects, status, values, releases });
    return appended(this.store.record, { ...entry, parts: this.#slot.parts }, this.options.historyLimit);
  }

  /** Gives the history with this failure in it. */
  async fail(description: string): Promise<History> {
    const entry = { ...this.#entry('failed', description), user: await this.#user };
    const parts = entry.revision === this.#slot.revision ? this.#slot.parts : 0;
    return appended(this.store.record, { ...entry, parts: parts || undefined }, this.options.historyLimit);
  }

  /** Whether Secrets were written that `history` has no place for. */
  hasSpares(history: History): boolean {
    const entry = history.find(({ revision }) => revision === this.#slot.revision);
    return this.#slot.existing > (entry?.parts ?? 0);
  }

  /** Takes away the traces of a deploy that stopped before it wrote any object. */
  async discard(): Promise<void> {
    const { session, store } = this;
    if (!this.#drafting) return;
    await briefly(session.context.client, async (client) => {
      const isNeeded = store.existed && this.#found?.size !== 0;
      if (!isNeeded) await sweepSnapshots(client, session.instance, store.record.history);
      if (!store.existed) await store.delete(client);
    });
  }

  async #begin(): Promise<void> {
    const { session, store } = this;
    this.#user = whoAmI(session.client);
    // A revision without a record would look like a record that was lost.
    if (!store.isStored) await store.save(session.client);
    this.#found = await readFound(session, store.record);
    // The failure that is stored may quote a condition that still repeats an earlier revision's secret.
    const hasSecrets = [...store.record.members.values()].some(({ sensitive }) => sensitive);
    if (hasSecrets) await concealStored(session, store.record);
  }

  async #writeDraft(rollout: Rollout): Promise<void> {
    const members = [...this.store.record.members.values()];
    const adopted = members.filter(({ adopted }) => adopted);
    for (const member of adopted) {
      const live = rollout.found(member);
      if (live && !owns(this.session.setId, live, member)) this.#found?.set(keyOf(member), live);
    }
    const found = adopted.flatMap((member) => this.#found?.get(keyOf(member)) ?? []);

    const secrets = members
      .filter((member) => isSecretKind(member) && member.namespace === this.session.instance.namespace)
      .filter((member) => rollout.isNew(member) && !this.#provided.has(keyOf(member)));
    for (const secret of secrets) this.#provided.add(keyOf(secret));

    const outline = this.#outline(this.#entry('failed', 'Did not succeed'));
    const values = this.occasion.valuesFor(this.goal.secrets ?? []);
    await this.#slot.writeDraft({ ...outline, values, found, secrets: this.goal.secrets }, secrets.length);
  }

  #entry(outcome: StoredRevision['outcome'], description: string): StoredRevision {
    const revision = nextRevision(this.store.record.history);
    return { revision, time: new Date().toISOString(), outcome, description, message: this.options.message };
  }

  /** A snapshot without objects. */
  #outline(entry: StoredRevision): Snapshot {
    const { composition, statusFrom } = this.goal;
    const { members: all, status, home, original, rollback, releases } = this.store.record;
    const isDraft = entry.outcome === 'failed';
    const members = [...all.values()].map((member) => (isDraft ? member : { ...member, adopted: undefined }));
    const graph = [...(isDraft ? this.store.record.graph : this.goal.graph)];
    return {
      composition,
      objects: [],
      graph,
      status,
      statusFrom,
      backup: { entry, members, home, original, rollback, releases },
    };
  }

  /** Completes a revision from before values were stored, if one write can. */
  async #addValues(entry: StoredRevision, values: StoredValues): Promise<boolean> {
    const { client, instance } = this.session;
    const snapshot = entry.parts === 1 ? await findSnapshot(client, instance, entry) : undefined;
    const [secret, ...more] = snapshot ? secretsFor(instance, entry.revision, { ...snapshot, values }) : [];
    if (!secret || more.length > 0) return false;
    await writePart(client, secret, { mayExist: true });
    return true;
  }
}
