import { isDeepStrictEqual } from 'node:util';
import { ApiError, type Client, hasStatus, type KubeObject, type ManagedFields, refOf } from '@trivet/client';
import type { JsonSchema } from '@trivet/core';
import { formatPath } from '@trivet/core/data';
import { isOurs } from '../decide/ownership.js';
import type { Refusal } from '../errors.js';
import { foreseeApply } from '../fields/foresee.js';
import { predecessorsOf } from '../fields/managers.js';
import { type Merged, merge } from '../fields/merge.js';
import { withValue } from '../fields/paths.js';
import { withoutFilledPlaceholders } from '../fields/placeholders.js';
import { dig } from '../json.js';
import type { Desired, RecordedMember } from '../state/format.js';
import type { FormerManifests } from '../state/former-manifests.js';
import { refusalAsNew } from './as-new.js';
import { REPLICAS, yieldsReplicas } from './autoscalers.js';
import { type Contested, contestedAmong, contestedIn, refuseConflict } from './conflicts.js';
import { isAdmissionDenial, isImmutable } from './immutability.js';
import { Repairer, type Unrepairable } from './repair.js';
import { rewrite } from './rewrite.js';
import { dropsHeadless, staleAccountFields } from './workload-traps.js';
import { applyTo, isStale, labelled } from './write.js';

/** How the server took an update. */
export type Answer =
  /** `dropped` names what others had set, and had to give way. */
  | { readonly outcome: 'applied'; readonly object: KubeObject; readonly dropped: readonly string[] }
  /** Another manager has declared these fields. */
  | { readonly outcome: 'conflict'; readonly refusal: Refusal }
  | Unchangeable
  /** `live` has been deleted, replaced or edited since it was read. */
  | { readonly outcome: 'stale' };

/** The manifest is valid only for a new object: fields are `immutable`, or a rule or a policy has `guarded` them. */
export interface Unchangeable {
  readonly outcome: 'immutable' | 'guarded';
  readonly fields: readonly string[];
  /** In the server's words. */
  readonly reason: string;
}

export interface UpdateOptions {
  readonly setId: string;
  /** All that the instance has, or is about to have. */
  readonly members: () => Iterable<RecordedMember>;
  readonly former: FormerManifests;
  /** As the record has them from the last apply. */
  readonly placeholders: RecordedMember['placeholders'];
  /** The fields of the tool that deployed it before become ours. */
  readonly isAdopted: boolean;
  readonly force: boolean | undefined;
  readonly dryRun: boolean;
}

const STALE: Answer = { outcome: 'stale' };

const STAYS_HEADLESS: Answer = {
  outcome: 'immutable',
  fields: ['spec.clusterIP'],
  reason: 'a headless Service cannot be given an address; to keep it headless, set `clusterIP: None`',
};

/** The server failed on the live object: it reads each manager's fields in the API version that the manager used. */
function isUnreadable(error: ApiError): boolean {
  const isAboutManifest = error.message.includes('typed patch object');
  return error.status === 500 && !isAboutManifest && /not declared in schema|typed live object/.test(error.message);
}

/** The server's reasons, without the whole values that it repeats before them and the diff that it adds after. */
function reasonsOf({ causes, message }: ApiError): string {
  const reasons = causes.map((cause) => cause.message?.split('\n')[0]?.replace(/^Invalid value: .*[}\]"]: /, ''));
  return [...new Set(reasons)].join('; ') || message;
}

/**
 * Brings one very object to its manifest, or says what stands in the way. `deploy` and `diff` both come here.
 *
 * Mostly a server-side apply does it. Where that would fail, or would not do all that is needed, the object is
 * rewritten instead: it is merged here, put in place by one patch, and then applied so that its fields are ours.
 */
export class Updater {
  /** Our entries in `managedFields`, and those that are about to become ours. */
  readonly #ours: readonly ManagedFields[];
  readonly #body: KubeObject;

  constructor(
    private readonly client: Client,
    private readonly desired: Pick<Desired, 'id' | 'manifest'>,
    private readonly live: KubeObject,
    private readonly options: UpdateOptions,
  ) {
    const { setId, isAdopted, placeholders = [] } = options;
    const whole = labelled(desired.manifest, setId);
    const ours = (live.metadata.managedFields ?? []).filter(isOurs);
    // Whoever has only filled in a placeholder is no predecessor, and what a predecessor has put there is not filled
    // in.
    const declared = isAdopted ? withoutFilledPlaceholders(whole, live, { ours, placeholders }) : whole;
    this.#ours = [...ours, ...predecessorsOf(live, declared, isAdopted)];
    this.#body = withoutFilledPlaceholders(whole, live, { ours: this.#ours, placeholders });
  }

  async run(): Promise<Answer> {
    const { client, desired, live, options } = this;
    // It was read before this version was served, or while its conversion webhook was down.
    if (live.apiVersion !== desired.manifest.apiVersion) return STALE;
    try {
      const tracked = options.isAdopted && !live.metadata.managedFields ? await this.#withOwner() : undefined;
      if (tracked) return await new Updater(client, desired, tracked, options).run();
      const answer = await (dropsHeadless(this.#body, live) ? this.#refuseAddress() : this.#write());
      return 'reason' in answer && (await this.#isEditedSince()) ? STALE : answer;
    } catch (error) {
      if (hasStatus(error, 409, 422) && isStale(error)) return STALE;
      throw error;
    }
  }

  /** What `run` would answer, as far as reading can tell. `schema` is that of a custom kind. */
  async foresee(schema: JsonSchema | undefined): Promise<Answer> {
    const { client, live, options } = this;
    if (dropsHeadless(this.#body, live)) return STAYS_HEADLESS;
    const keepsReplicas = await yieldsReplicas(client, this.#body, live, this.#ours, options.members());
    const body = keepsReplicas ? withValue(this.#body, REPLICAS, dig(live, ...REPLICAS)) : this.#body;
    const { object, taken, immutable } = foreseeApply(body, live, this.#ours, schema);
    const refusal = await this.#refuseConflict(contestedAmong(taken));
    if (refusal) return { outcome: 'conflict', refusal };
    if (immutable.length > 0)
      return { outcome: 'immutable', fields: immutable, reason: 'the server would refuse that' };
    return { outcome: 'applied', object, dropped: [] };
  }

  /** An object without `managedFields` gets an entry for all that it has with its first apply. This is that entry. */
  async #withOwner(): Promise<KubeObject | undefined> {
    const { apiVersion, kind, name, namespace } = refOf(this.live);
    const bare = { apiVersion, kind, metadata: { name, ...(namespace && { namespace }) } };
    const { managedFields } = (await applyTo(this.client, bare, this.live, { dryRun: true })).metadata;
    return managedFields && withValue(this.live, ['metadata', 'managedFields'], managedFields);
  }

  /** A merge with an old copy can look like an immutable change, as with a claim that has been bound since. */
  async #isEditedSince(): Promise<boolean> {
    const contentOf = ({ metadata, status, ...content }: KubeObject): unknown => [metadata.uid, content];
    const current = await this.client.get(refOf(this.live));
    return !current || !isDeepStrictEqual(contentOf(current), contentOf(this.live));
  }

  async #refuseAddress(): Promise<Answer> {
    const refusal = await refusalAsNew(this.client, this.#body, this.live);
    if (refusal) throw refusal;
    return STAYS_HEADLESS;
  }

  async #write(): Promise<Answer> {
    const { client, live, options } = this;
    const body = this.#body;
    const keepsReplicas = await yieldsReplicas(client, body, live, this.#ours, options.members());
    const staleFields = staleAccountFields(body, live, this.#ours);
    const needsRewrite = keepsReplicas || staleFields.length > 0 || !this.#ours.every(isOurs);

    // Even before a rewrite: only an apply tells of conflicts, and refuses unknown fields.
    const answer = await this.#apply(options.dryRun || needsRewrite);
    const isFinal = !(answer instanceof ApiError) && (answer.outcome !== 'applied' || !needsRewrite);
    if (isFinal) return answer;

    const merged = merge(body, live, this.#ours);
    let object = staleFields.reduce((rest, path) => withValue(rest, path, undefined), merged.object);
    if (keepsReplicas) object = withValue(object, REPLICAS, dig(live, ...REPLICAS));
    return this.#rewrite({ ...merged, object }, answer instanceof ApiError && isUnreadable(answer));
  }

  /** Gives the server's error if a rewrite might avoid it. */
  async #apply(dryRun: boolean, force = false): Promise<Answer | ApiError> {
    const { client, live } = this;
    try {
      return { outcome: 'applied', object: await applyTo(client, this.#body, live, { force, dryRun }), dropped: [] };
    } catch (error) {
      if (!(error instanceof ApiError) || isStale(error)) throw error;
      if (error.status === 422 || isAdmissionDenial(error) || isUnreadable(error)) return error;
      if (error.status !== 409 || force) throw error;

      const refusal = await this.#refuseConflict(contestedIn(error));
      // A controller may have filled in a placeholder since `live` was read, and force would wipe that.
      if (await this.#isFilledSince()) return STALE;
      return refusal ? { outcome: 'conflict', refusal } : this.#apply(dryRun, true);
    }
  }

  async #refuseConflict(contested: readonly Contested[]): Promise<Refusal | undefined> {
    const { force, isAdopted } = this.options;
    return force || isAdopted ? undefined : refuseConflict(this.client, this.desired.id, this.live, contested);
  }

  async #isFilledSince(): Promise<boolean> {
    const current = await this.client.get(refOf(this.live));
    return (
      !current || !isDeepStrictEqual(new Updater(this.client, this.desired, current, this.options).#body, this.#body)
    );
  }

  async #rewrite(merged: Merged, movesVersions: boolean): Promise<Answer> {
    const { client, live } = this;
    const body = this.#body;
    const { former, isAdopted, dryRun } = this.options;
    const evidence = { manifest: this.desired.manifest, body, former: await former(refOf(live)), isAdopted };
    const found = await new Repairer(client, live, evidence).find(merged);
    if ('error' in found) return this.#explain(found);

    const refusal = await this.#refuseConflict(contestedAmong(found.dropped));
    if (refusal) return { outcome: 'conflict', refusal };
    const dropped = found.dropped.flatMap(({ path, managers: [first] }) =>
      first ? `${formatPath(path)} ("${first.manager}")` : [],
    );
    const plan = { live, body, wanted: found.wanted, ours: this.#ours, movesVersions };
    return { outcome: 'applied', object: dryRun ? found.outcome : await rewrite(client, plan), dropped };
  }

  /** Throws the server's error, unless it is only the change that it refuses. */
  async #explain({ error, isValidAsNew }: Unrepairable): Promise<Unchangeable> {
    if (!isValidAsNew || !(error.status === 422 || isAdmissionDenial(error))) throw error;
    const fields = [...new Set(error.causes.flatMap(({ field }) => field ?? []))];
    const isPinned = await isImmutable(this.client, this.#body, error);
    if (isPinned) return { outcome: 'immutable', fields, reason: reasonsOf(error) };
    return { outcome: 'guarded', fields, reason: error.message };
  }
}
