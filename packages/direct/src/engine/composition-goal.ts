import type { KubeObject } from '@trivet/client';
import type { JsonObject } from '@trivet/core';
import {
  type BlockedMember,
  type Declaration,
  describeWait,
  type Evaluator,
  type ExternalDeclaration,
  type ResolvedMember,
  stageOf,
  type Target,
} from '@trivet/core/backend';
import type { Verdict } from '@trivet/core/readiness';
import { allSettledOrThrow } from '../concurrency.js';
import { about, failure } from '../errors.js';
import { plainRef } from '../identity.js';
import { desiredRelease, stagesIn } from '../releases/declared.js';
import type { Session } from '../session.js';
import type { RecordedMember, StatusValues } from '../state/format.js';
import { runStep } from '../step.js';
import type { Feed } from '../watches.js';
import { checkQuantities } from './check-quantities.js';
import type { Goal, Placer } from './goal.js';
import { desiredFor, memberFor, selectorFor, type Traced } from './traced.js';

type Observed = JsonObject | readonly JsonObject[] | undefined;

/** The goal that evaluates a composition, declaration by declaration, as the values that each one needs arrive. */
export class CompositionGoal implements Goal {
  readonly composition: Goal['composition'];
  readonly graph: Goal['graph'];
  readonly expected: readonly RecordedMember[];
  readonly definedKinds: Goal['definedKinds'];
  readonly secrets: readonly string[];
  readonly stages: Goal['stages'];
  readonly #evaluator: Evaluator;
  /** What the evaluator sees, by member id. */
  readonly #observed = new Map<string, unknown>();
  /** By member id: resolves once what is observed of it has changed. */
  readonly #nextChange = new Map<string, () => Promise<void>>();
  readonly #skipped = new Set<string>();

  constructor(
    private readonly session: Session,
    private readonly traced: Traced,
    readonly statusFrom: string | undefined,
  ) {
    const { graph, expected } = traced;
    this.composition = { apiVersion: graph.definition.apiVersion, kind: graph.definition.kind };
    this.graph = graph.dependencies;
    this.expected = expected;
    this.definedKinds = traced.definedKinds;
    this.stages = stagesIn(graph);
    this.#evaluator = traced.evaluatorFor({
      observe: ({ id }) => this.#observed.get(id) as Observed,
      verdict: ({ id }) => (this.#skipped.has(id) ? { state: 'ready', reason: 'was left as it is' } : undefined),
      readiness: (readiness, type) => session.rules.refine(readiness, type),
      generate: true,
      ignoreOrder: false,
    });
    this.secrets = this.#evaluator.secrets();
    session.masks.push(this.#evaluator.mask);
  }

  mayName(id: string): boolean {
    return this.traced.unnamed.some((member) => member.covers(id));
  }

  status(): StatusValues {
    return this.#evaluator.status();
  }

  async run(node: string, placer: Placer): Promise<void> {
    const declaration = this.traced.graph.declarations.get(node) as Declaration;
    // The rollout runs those hooks, and knows whether to wait for the objects first.
    if (this.stages.get(node) === 'end') return;
    const constant = this.traced.constant.get(node);
    let members = constant ?? (await this.#resolve(declaration));
    if (declaration.role === 'resource' && !constant) {
      await placer.claim(members.flatMap((member) => memberFor(member) ?? []));
      if (declaration.generated) {
        // The values that the live Secret has are kept.
        for (const member of members) this.#observed.set(member.id, placer.found(memberFor(member) as RecordedMember));
        members = await this.#resolve(declaration);
      }
    }
    const work = (member: ResolvedMember): Promise<void> => {
      if (declaration.role === 'resource') return this.#place(member, placer);
      const release = stageOf(declaration)?.release;
      if (release) return placer.start(desiredRelease(this.traced.graph, release, node, member.input));
      return declaration.role === 'external' ? this.#read(member) : this.#step(member);
    };
    await allSettledOrThrow(members.map(work), this.session.stop);
  }

  /** A source can be ready and still lack a field, as an Ingress lacks its address. Then it is watched some more. */
  async #resolve(declaration: Declaration): Promise<ResolvedMember[]> {
    for (;;) {
      const members = this.#evaluator.members(declaration);
      const blocked = members.filter((member): member is BlockedMember => member.state === 'blocked');
      if (blocked.length === 0) return members.filter((member) => member.state === 'resolved');
      for (const member of blocked) {
        const known = memberFor(member);
        const reason = `needs ${member.waits.map(describeWait).join(', ')}`;
        const on = member.waits.map(({ source }) => source);
        this.session.emit({
          type: 'waiting',
          id: member.id,
          object: known && plainRef(known),
          cause: 'value',
          on,
          reason,
        });
      }
      const waits = blocked.flatMap((member) => member.waits);
      const sources = new Set(waits.map(({ source }) => source));
      const changes = [...sources].flatMap((id) => this.#nextChange.get(id)?.() ?? []);
      if (changes.length === 0) {
        const problem = `It needs a value that will never come: ${waits.map(describeWait).join(', ')}`;
        throw failure('unresolved', problem, 'Give it a fallback with orElse.', { id: declaration.id });
      }
      await Promise.race(changes);
    }
  }

  async #place(member: ResolvedMember, placer: Placer): Promise<void> {
    const { id } = member;
    if (!this.traced.constant.has(member.declaration.id)) checkQuantities(member);
    const { change, live } = await placer.place(desiredFor(member, member.manifest), (live) =>
      this.#judge(member, live),
    );
    this.#observed.set(id, live);
    if (change === 'skipped') this.#skipped.add(id);
    this.#nextChange.set(id, () => {
      const seen = this.#observed.get(id) as KubeObject;
      return this.session.watches.follow(seen, (live, gone) => {
        if (gone)
          throw failure('failed', 'It was deleted while others waited for its values.', 'Deploy again.', { id });
        this.#observed.set(id, live);
        return live.metadata.resourceVersion !== seen.metadata.resourceVersion;
      });
    });
  }

  #judge(target: Target, observed: unknown): Verdict {
    this.#observed.set(target.id, observed);
    return this.#evaluator.verdict(target);
  }

  async #read(member: ResolvedMember): Promise<void> {
    const { session } = this;
    const { id, identity, manifest } = member;
    const { many } = member.declaration as ExternalDeclaration;
    const object = identity && plainRef({ ...identity, apiVersion: manifest.apiVersion });
    const feed = (): Feed => session.watches.feed(selectorFor(member));
    const current = (): unknown => (many ? [...feed().objects.values()] : feed().objects.values().next().value);
    const isReady = (observed: unknown): boolean => {
      const { state, reason } = this.#judge(member, observed);
      if (state === 'failed') {
        const problem = `The ${manifest.kind} that it reads has failed: ${reason}`;
        throw failure('failed', problem, 'Repair that, and deploy again.', { id });
      }
      if (state === 'ready') session.emit({ type: 'ready', id, object });
      else session.emit({ type: 'waiting', id, object, cause: 'readiness', reason });
      return state === 'ready';
    };
    try {
      // One object that is already there takes no permission to list or watch.
      const isReadyAtOnce = object && isReady(await session.limit(() => session.client.get(object)));
      if (!isReadyAtOnce) {
        await session.rules.learn(manifest);
        await feed().until(() => isReady(current()));
      }
    } catch (error) {
      throw about(id, `read the ${manifest.kind}`, error);
    }
    this.#nextChange.set(id, () => {
      const seen = JSON.stringify(this.#observed.get(id));
      return feed().until(() => {
        this.#observed.set(id, current());
        return JSON.stringify(current()) !== seen;
      });
    });
  }

  async #step(member: ResolvedMember): Promise<void> {
    this.session.emit({ type: 'waiting', id: member.id, cause: 'step', reason: 'is running' });
    const result = await runStep(this.session, member);
    if (member.declaration.role === 'extension' && member.declaration.secret) this.#evaluator.conceal(result);
    this.#observed.set(member.id, { result });
    this.session.emit({ type: 'ready', id: member.id });
  }
}
