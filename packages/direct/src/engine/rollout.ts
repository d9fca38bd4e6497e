import { type ClientError, hasStatus, type KubeObject, refOf } from '@trivet/client';
import type { Verdict } from '@trivet/core/backend';
import { fingerprint, isIntact } from '../cluster/managed-fields.js';
import { foreign } from '../cluster/refusals.js';
import { survey } from '../cluster/survey.js';
import { labelled } from '../cluster/write.js';
import { sleep } from '../concurrency.js';
import { about } from '../errors.js';
import type { Change } from '../events.js';
import { describe, keyOf, plainRef } from '../identity.js';
import { dig, digest } from '../json.js';
import type { RolloutOptions } from '../options.js';
import type { Session } from '../session.js';
import { isJob } from '../special-kinds.js';
import type { Member } from '../state/format.js';
import type { RecordStore } from '../state/record.js';
import type { Resolved } from '../state/revisions.js';
import { type Applied, Applier } from './applier.js';
import { Readier } from './await-ready.js';
import type { Plan } from './plan.js';
import { checkKind, mayAppear } from './served-kinds.js';

/** How long a kind may take to appear once what its object depends on is ready. */
const NEW_KIND_MS = 30_000;

export function memberOf({ id, node, keep, readyWhen, manifest }: Resolved): Member {
  const { apiVersion, kind, metadata } = manifest;
  return { id, node, apiVersion, kind, namespace: metadata.namespace, name: metadata.name, keep, readyWhen };
}

export interface Placed {
  readonly resolved: Resolved;
  readonly member: Member;
  readonly change: Change;
  /** Its latest state. */
  live: KubeObject;
}

/** Applies objects and waits for them. It writes none that the stored record does not name yet. */
export class Rollout {
  /** The objects as they were found, by identity. */
  readonly live = new Map<string, KubeObject>();
  /** What has been applied, by identity. */
  readonly done = new Map<string, Placed>();
  /** Whether anything has been written. If not, a failure leaves no trace. */
  touched = false;
  readonly #claimed = new Set<string>();
  readonly #needed: ReadonlySet<string>;
  /** Whether the record and the first look can be believed. After an unfinished deploy, an object may be newer. */
  #trusted: boolean;
  readonly #applier: Applier;
  readonly #readier: Readier;
  #written: Promise<void> | undefined;

  constructor(
    readonly session: Session,
    private readonly store: RecordStore,
    private readonly plan: Plan,
    private readonly options: RolloutOptions,
  ) {
    this.#needed = new Set([...plan.graph.values()].flat());
    this.#trusted = store.record.phase === 'deployed';
    this.#applier = new Applier(session, store.record, options);
    this.#readier = new Readier(session);
  }

  /** Looks these objects up and enters them in the record. Refuses them all if one is somebody else's. */
  async claim(candidates: readonly Member[]): Promise<void> {
    const { session, options } = this;
    const { members } = this.store.record;
    const wanted = candidates.filter((member) => !this.#claimed.has(keyOf(member)));
    if (wanted.length === 0) return;
    const found = await survey(session, wanted);
    const strangers: { id: string; live: KubeObject }[] = [];
    for (const member of wanted) {
      const key = keyOf(member);
      const [live, known] = [found.get(key), members.get(key)];
      const isForeign = live && !live.metadata.deletionTimestamp && !session.owns(live, known);
      if (live) this.live.set(key, live);
      if (isForeign) strangers.push({ id: member.id, live });
      const adopted = (isForeign && options.foreign === 'adopt') || (live && known?.adopted) || undefined;
      members.set(key, Object.assign(known ?? {}, member, { adopted, leftover: undefined }));
      this.#claimed.add(key);
    }
    this.#written = undefined;
    if (strangers.length > 0 && (options.foreign ?? 'refuse') === 'refuse') throw foreign(strangers);
  }

  /** Whether this rollout claimed an object, and found that it did not exist. */
  isNew(member: Member): boolean {
    return this.#claimed.has(keyOf(member)) && !this.live.has(keyOf(member));
  }

  /** Resolves once the stored record names everything claimed so far. */
  writeAhead(): Promise<void> {
    this.#written ??= this.store.save(this.session.client).then(() => {
      this.touched = true;
    });
    return this.#written;
  }

  /** Applies one claimed object, and waits for it unless nothing needs that. */
  async place(resolved: Resolved, judge: (live: KubeObject) => Verdict): Promise<Placed> {
    const { session } = this;
    const { id, node, manifest, sensitive } = resolved;
    const object = plainRef(refOf(manifest));
    const key = keyOf(object);
    const member = this.store.record.members.get(key) as Member;
    const hash = digest(manifest);
    const seen = this.live.get(key);
    const same = member.hash === hash ? this.#asItWas(manifest, member, seen) : undefined;
    const { change, live } = same ?? (await this.#apply(resolved, member, seen));
    // The objects that were seen at the start may have gone with the old one.
    if (change === 'replaced' || (change === 'created' && seen)) this.#trusted = false;
    const placed = { resolved, member, change, live };
    this.done.set(key, placed);
    session.emit({ type: 'applied', id, object, change });

    if (change === 'skipped') {
      this.store.record.members.delete(key);
      session.warn(`${describe(object)} is not part of this instance, and was left as it is.`, id);
      return placed;
    }
    if (member.uid !== live.metadata.uid) member.finalStatus = undefined;
    member.uid = live.metadata.uid;
    member.hash = hash;
    if (!same) member.fields = fingerprint(live);
    member.sensitive = sensitive.length > 0 ? sensitive : undefined;
    member.ready = member.readyWhen === 'custom' ? false : undefined;

    if (judge(live).state !== 'ready') {
      if (this.options.wait === false && !this.#needed.has(node)) return placed;
      placed.live = await this.#readier.wait(id, live, judge);
    }
    if (member.readyWhen === 'custom') member.ready = true;
    if (expires(manifest) && !member.finalStatus && dig(placed.live, 'status', 'completionTime')) {
      member.finalStatus = placed.live.status;
      this.#written = undefined;
      await this.writeAhead();
    }
    session.emit({ type: 'ready', id, object });
    return placed;
  }

  /** The result without a request, when the record proves that there is nothing to do. */
  #asItWas(manifest: KubeObject, member: Member, live: KubeObject | undefined): Applied | undefined {
    if (member.finalStatus && (!live || live.metadata.deletionTimestamp)) {
      const metadata = { ...manifest.metadata, uid: member.uid };
      return { change: 'unchanged', live: { ...manifest, metadata, status: member.finalStatus } };
    }
    return this.#trusted && live && isIntact(member, live) ? { change: 'unchanged', live } : undefined;
  }

  async #apply(resolved: Resolved, member: Member, seen: KubeObject | undefined): Promise<Applied> {
    const { session } = this;
    const { id, manifest } = resolved;
    if (member.adopted && seen?.metadata.annotations?.['meta.helm.sh/release-name']) {
      session.warn(`Helm still lists ${describe(member)}, so \`helm uninstall\` would delete it.`, id);
    }
    const patience = mayAppear(member, this.plan.graph) ? NEW_KIND_MS : 0;
    for (const started = performance.now(); ; await sleep(200, session.signal)) {
      try {
        await checkKind(session, member);
        await this.writeAhead();
        // Listening first, since the Job may finish and be removed before a later watch could begin.
        if (expires(manifest)) await session.watches.feedOf(labelled(manifest, session.setId)).until(() => true);
        return await this.#applier.apply(resolved, member, seen);
      } catch (error) {
        const isUnserved =
          (error as ClientError).code === 'unknown-kind' ||
          (hasStatus(error, 404) && !/^namespaces /.test(error.message));
        if (!isUnserved || performance.now() - started >= patience) throw about(id, `apply ${describe(member)}`, error);
        session.emit({ type: 'waiting', id, object: plainRef(member), reason: `${member.kind} is not served yet` });
      }
    }
  }
}

const expires = (manifest: KubeObject): boolean =>
  isJob(manifest) && dig(manifest, 'spec', 'ttlSecondsAfterFinished') !== undefined;
