// Some refusals say only "not yet": the deploy itself is bringing what the server misses. Those are waited out.
import { ApiError, type Client, ClientError, hasStatus, type KubeObject, refOf } from '@trivet/client';
import { TrivetError } from '@trivet/core';
import { groupKind } from '@trivet/core/kubernetes';
import { refuseTaken, whatIsTaken } from '../cluster/allocations.js';
import { sleep } from '../concurrency.js';
import { causesNamedIn, isCatchingUp } from '../decide/premature.js';
import { errorOf } from '../errors.js';
import { keyOf, plainRef } from '../identity.js';
import { dig, listAt } from '../json.js';
import { definedKind, definesKind } from '../kinds.js';
import type { Session } from '../session.js';
import type { RecordedMember } from '../state/format.js';
import type { Applied } from './goal.js';
import { type Installers, mayAppear } from './served-kinds.js';
import type { WriteOrder } from './write-order.js';

/** How long the server's caches and controllers may take to act on something that is already there. */
const CATCH_UP_MS = 30_000;

/** The same for an object that this deploy has just written, where the refusal may well be final. */
const JUST_WRITTEN_MS = 10_000;

const UNANSWERED = /failed calling webhook "([^"]+)"|conversion webhook for ([^/]+)\/\S+ Kind=(\w+) failed/;

function isUnserved(error: unknown): boolean {
  if (hasStatus(error, 404)) return !error.message.endsWith('" not found');
  return (error instanceof ClientError || error instanceof TrivetError) && error.code === 'unknown-kind';
}

/** What the server said of a write, if it refused it. */
function wordsOf(error: unknown): string {
  if (error instanceof ApiError) return error.message;
  return error instanceof TrivetError && error.code === 'rejected' ? error.problem : '';
}

type Wait = () => Promise<void>;

export class Patience {
  /**
   * The session's client, except that it leaves the waiting for a webhook to `persist`, which says what it waits for.
   */
  readonly client: Client;
  /** The instance's own webhooks: those of admission by their names, and those of conversion by their kinds. */
  readonly #webhooks = new Set<string>();
  readonly #services = new Set<string>();
  /** By the names of objects, and by the kinds whose definitions were changed. */
  readonly #writtenAt = new Map<string, number>();
  #becomingReady = 0;

  constructor(
    private readonly session: Session,
    private readonly order: WriteOrder,
    private readonly installers: Installers,
  ) {
    this.client = session.client.with({ isFinal: (error) => this.#awaitedWebhook(error) !== undefined });
  }

  /** Notes an object of the instance. An earlier deploy may have put it in force already. */
  noteDeclared(manifest: KubeObject): void {
    const { name, namespace } = manifest.metadata;
    if (groupKind(manifest) === 'Service') this.#services.add(`${name}.${namespace}.svc`);
    for (const webhook of listAt(manifest, 'webhooks')) this.#webhooks.add(String(dig(webhook, 'name')));
    if (definesKind(manifest)) this.#webhooks.add(definedKind(manifest));
  }

  noteWritten({ change, live }: Applied): void {
    if (change === 'unchanged') return;
    this.#writtenAt.set(live.metadata.name, performance.now());
    // A CRD stays established while the server takes up its new schema.
    if (change !== 'created' && definesKind(live)) this.#writtenAt.set(definedKind(live), performance.now());
  }

  /** Notes a wait for readiness while it lasts. */
  async during<Result>(readiness: Promise<Result>): Promise<Result> {
    this.#becomingReady++;
    return readiness.finally(() => this.#becomingReady--);
  }

  /** Makes an attempt at writing an object until it succeeds, or fails for a reason that the deploy will not cure. */
  async persist<Result>(
    member: RecordedMember,
    manifest: KubeObject,
    attempt: () => Promise<Result>,
    beforeWaiting: () => void,
  ): Promise<Result> {
    for (let since: number | undefined; ; ) {
      try {
        return await attempt();
      } catch (error) {
        since ??= performance.now();
        const wait = await this.#waitAfter(error, member, manifest, since);
        beforeWaiting();
        await wait();
      }
    }
  }

  /**
   * The webhook that has not answered, if this deploy may bring it up: it is the instance's own, or something is still
   * starting, such as an operator that registers its own. Any other webhook gets the client's usual retries.
   */
  #awaitedWebhook(error: unknown): string | undefined {
    const [, hook, group, kind] = (error instanceof ApiError && UNANSWERED.exec(error.message)) || [];
    if (!hook && !kind) return undefined;
    const name = hook ?? `${kind}.${group}`;
    const service = /https:\/\/([^:/]+\.svc)\b/.exec(wordsOf(error))?.[1] ?? '';
    const isOurs = this.#webhooks.has(name) || this.#services.has(service);
    return isOurs || this.#becomingReady > 0 ? name : undefined;
  }

  /**
   * Gives the wait after which it is worth trying again, and throws if there is none. `since` is the time of the first
   * refusal.
   */
  async #waitAfter(error: unknown, member: RecordedMember, manifest: KubeObject, since: number): Promise<Wait> {
    const words = wordsOf(error);
    const mayCatchUp = performance.now() - since < CATCH_UP_MS;

    const webhook = this.#awaitedWebhook(error);
    if (webhook) {
      const why = words.split(': ').at(-1);
      return this.#pause(member, `waits for the webhook ${webhook} to answer (${why})`, 1000);
    }
    if (isUnserved(error)) {
      if (!mayAppear(member, this.installers)) throw error;
      const isDefinitionDue = this.order.awaitable(member, definesKind).length > 0;
      if (!mayCatchUp && !isDefinitionDue && this.#becomingReady === 0) throw error;
      return this.#pause(member, `${member.kind} is not served yet`, 200);
    }

    const taken = await whatIsTaken(this.session.client, manifest, error);
    if (taken) {
      // Another of the instance's Services may be about to give it up, or have done so just now.
      const holderKey = taken.holder && keyOf(refOf(taken.holder));
      const [holder] = this.order.awaitable(member, (other) => keyOf(other) === holderKey);
      if (holder) return () => this.order.waitFor(member, holder);
      if (!taken.holder && performance.now() - since < 1000) return this.#pause(member, words, 200);
      throw errorOf(refuseTaken(member.id, manifest, taken, this.session.setId));
    }

    // Such as an abort, which fails every write that is left. For each to look through all the others would take seconds.
    if (!words) throw error;
    const names = causesNamedIn(words);
    const [cause] = this.order.awaitable(member, ({ name }) => names.has(name));
    if (cause) return () => this.order.waitFor(member, cause);
    const isJustWritten = (name: string): boolean =>
      performance.now() - (this.#writtenAt.get(name) ?? Number.NEGATIVE_INFINITY) < JUST_WRITTEN_MS;
    const suspects = [...names, groupKind(member)];
    if (!suspects.some(isJustWritten) && !(mayCatchUp && isCatchingUp(words))) throw error;
    return this.#pause(member, `the server does not accept it yet: ${words}`, 250);
  }

  #pause(member: RecordedMember, reason: string, ms: number): Wait {
    return () => {
      this.session.emit({ type: 'waiting', id: member.id, object: plainRef(member), cause: 'server', reason });
      return sleep(ms, this.session.signal);
    };
  }
}
