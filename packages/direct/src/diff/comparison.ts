import type { KubeObject } from '@trivet/client';
import { type JsonObject, metadataOf, type Path } from '@trivet/core';
import {
  type BlockedMember,
  type Declaration,
  describeWait,
  type Evaluator,
  type ExternalDeclaration,
  type Graph,
  type Release,
  type ReleaseInput,
  type ResolvedMember,
  type ResourceDeclaration,
  stageOf,
  type Target,
} from '@trivet/core/backend';
import { groupKind, isProtected } from '@trivet/core/kubernetes';
import { schedule } from '@trivet/graph';
import { verdictOnCluster } from '../cluster/diagnose.js';
import { survey } from '../cluster/survey.js';
import { allSettledOrThrow } from '../concurrency.js';
import { refuseSuccessor } from '../decide/protection.js';
import type { Removal } from '../decide/removal.js';
import { checkKind, type Installers, mayAppear } from '../engine/served-kinds.js';
import { desiredFor, memberFor, selectorFor, type Traced } from '../engine/traced.js';
import { describe, keyOf, plainRef } from '../identity.js';
import type { Session } from '../session.js';
import type { RecordedMember } from '../state/format.js';
import type { DiffEntry } from './entry.js';
import type { ForeseenRelease } from './hooks.js';
import { present } from './present.js';
import type { LiveObjects, Writer } from './writer.js';

type Evaluated = ResolvedMember | BlockedMember;

/** Whether a read takes in something that a controller writes after an update. */
const isVolatile = ([field, inner]: Path): boolean =>
  field === undefined ||
  field === 'status' ||
  (field === 'metadata' && (inner ?? 'resourceVersion') === 'resourceVersion');

/** Walks the graph as a deploy or a controller would, and asks a `Writer` what would become of each object. */
export class Comparison {
  /** Those that the walk has come by. */
  readonly releases: ForeseenRelease[] = [];
  private readonly graph: Graph;
  readonly #evaluator: Evaluator;
  readonly #installers: Installers;
  readonly #writer: Writer;
  /** By member id: the object as it will be. Unless it is `settled`, its status is yet to be seen. */
  readonly #outlook = new Map<string, { readonly value: unknown; readonly settled: boolean }>();
  /** By identity. */
  readonly live = new Map<string, KubeObject | undefined>();
  readonly #wanted = new Set<string>();
  /** By id, the members whose objects do not exist yet. */
  readonly #created = new Map<string, RecordedMember>();
  readonly #unnamed: BlockedMember[] = [];
  /** The declaration that is being evaluated. */
  #reader = '';

  constructor(
    private readonly session: Session,
    private readonly traced: Traced,
    /** Is given the live objects by identity, which fill up as the walk goes on. */
    writerFor: (objects: LiveObjects) => Writer,
    private readonly redefinedKinds: readonly string[] = [],
  ) {
    this.graph = traced.graph;
    this.#installers = { graph: traced.graph.dependencies, definedKinds: traced.definedKinds };
    this.#evaluator = traced.evaluatorFor({ observe: (target) => this.#observe(target) });
    session.masks.push(this.#evaluator.mask);
    this.#writer = writerFor(this.live);
  }

  async run(): Promise<DiffEntry[]> {
    const { session } = this;
    await this.#survey([...this.traced.expected, ...this.#writer.members]);
    const byNode = new Map<string, (() => DiffEntry)[]>();
    const compare = async (node: string): Promise<void> => {
      byNode.set(node, await this.#node(this.graph.declarations.get(node) as Declaration));
    };
    await schedule(this.graph.dependencies, (node) => compare(node).catch(session.stop), { signal: session.signal });
    session.signal.throwIfAborted();
    const entries = [...this.graph.declarations.keys()].flatMap((node) => byNode.get(node) ?? []);
    return [...entries.map((entry) => entry()), ...(await this.#prunes())];
  }

  async #survey(members: readonly RecordedMember[]): Promise<void> {
    // Under each identity the first is the composition's, whose version may be newer than the record's.
    const unread = members.filter((member) => !this.live.has(keyOf(member)));
    const unseen = new Map(unread.toReversed().map((member) => [keyOf(member), member]));
    const found = await survey(this.session, unseen.values());
    for (const key of unseen.keys()) this.live.set(key, found.get(key));
  }

  #observe({ id, declaration }: Target): JsonObject | undefined {
    const outlook = this.#outlook.get(id);
    const isStale = (): boolean =>
      this.graph
        .edgesOf(this.#reader)
        .some(({ source, cause, path }) => source === declaration.id && cause === 'read' && isVolatile(path));
    return outlook && (outlook.settled || !isStale()) ? (outlook.value as JsonObject) : undefined;
  }

  #members(declaration: Declaration): Evaluated[] {
    this.#reader = declaration.id;
    return this.#evaluator.members(declaration).filter((member) => member.state !== 'excluded');
  }

  async #node(declaration: Declaration): Promise<(() => DiffEntry)[]> {
    let members = this.#members(declaration);
    const { stage, release } = stageOf(declaration) ?? {};
    if (release) {
      if (stage === 'start') for (const member of members) this.#foresee(release, member);
      return [];
    }
    if (declaration.role === 'extension')
      return members.map(({ id }) => () => ({ id, action: 'run' }));
    if (declaration.role === 'external') {
      await Promise.all(members.map((member) => member.state === 'resolved' && this.#read(member, declaration)));
      return [];
    }
    const named = members.flatMap((member) => memberFor(member) ?? []);
    await this.#survey(named);
    if (declaration.generated) {
      for (const member of named) this.#outlook.set(member.id, { value: this.live.get(keyOf(member)), settled: true });
      members = this.#members(declaration);
    }
    return allSettledOrThrow(
      members.map((member) => this.#resource(member, declaration)),
      this.session.stop,
    );
  }

  #foresee(release: Release, member: Evaluated): void {
    const input = member.state === 'resolved' ? member.input : member.preview;
    this.session.masker.conceal(release.secrets);
    this.releases.push({ ...release, ...(input as Partial<ReleaseInput> | undefined) });
  }

  async #read(member: ResolvedMember, declaration: ExternalDeclaration): Promise<void> {
    const { readiness } = metadataOf(declaration);
    const { session } = this;
    const { id, identity, manifest } = member;
    if (!(await session.client.resource(manifest))) return;
    const ref = identity && { ...identity, apiVersion: manifest.apiVersion };
    const value = ref ? await session.client.get(ref) : (await session.client.list(selectorFor(member))).items;
    if (ref && !value) session.warn(`${describe(ref)} was not found. A deploy would wait for it.`, id);
    const verdicts = await Promise.all([value].flat().map((object) => verdictOnCluster(session, readiness, object)));
    const settled = verdicts.every(({ state }) => state === 'ready');
    this.#outlook.set(id, { value, settled });
  }

  async #resource(evaluated: Evaluated, declaration: ResourceDeclaration): Promise<() => DiffEntry> {
    const { readiness } = metadataOf(declaration);
    const { id } = evaluated;
    const member = memberFor(evaluated);
    if (!member) {
      const blocked = evaluated as BlockedMember;
      this.#unnamed.push(blocked);
      return () => ({ id, action: 'unknown', note: `needs ${blocked.waits.map(describeWait).join(', ')}` });
    }
    const key = keyOf(member);
    const live = this.live.get(key);
    this.#wanted.add(key);
    if (!live) this.#created.set(id, member);
    const isRedefinedEarlier = this.redefinedKinds.includes(groupKind(member));
    if (!isRedefinedEarlier && !mayAppear(member, this.#installers)) await checkKind(this.session, member);

    const manifest = evaluated.state === 'resolved' ? evaluated.manifest : (evaluated.preview ?? {});
    const gaps = evaluated.state === 'resolved' ? [] : evaluated.unknown;
    const definition = this.graph.edgesOf(member.node).find(({ cause }) => cause === 'definition');
    const { action, outlook, entry } = await this.#writer.compare({
      desired: desiredFor(evaluated, manifest),
      unknown: gaps.map((path) => (path[0] === 'stringData' ? ['data', ...path.slice(1)] : path)),
      live,
      isRedefined: isRedefinedEarlier || (definition !== undefined && !this.#outlook.get(definition.source)?.settled),
    });
    const verdict = action === 'unchanged' ? await verdictOnCluster(this.session, readiness, outlook) : undefined;
    const settled = action === 'skip' || verdict?.state === 'ready';
    this.#outlook.set(id, { value: outlook, settled });
    return entry;
  }

  async #prunes(): Promise<DiffEntry[]> {
    const unwanted = this.#writer.members.filter((member) => !this.#wanted.has(keyOf(member)));
    const plan = await this.#writer.decideRemovals(unwanted, this.#unnamed);
    return plan.flatMap(({ member, removal }) => this.#removalEntries(member, removal));
  }

  #whyNoSuccessor(member: RecordedMember): string | undefined {
    const live = this.live.get(keyOf(member));
    const successor = this.#created.get(member.id);
    if (!live || !successor || !isProtected(live)) return undefined;
    const { problem, fix } = refuseSuccessor(live, successor);
    return this.session.show(`${problem}\n${fix}`);
  }

  #removalEntries(member: RecordedMember, removal: Removal): DiffEntry[] {
    const common = { id: member.id, object: plainRef(member) };
    if (removal.action === 'forget') return [];
    if (removal.action === 'leave') {
      const { reason: note, options } = removal;
      return [{ ...common, action: 'leave', note, options, refusal: this.#whyNoSuccessor(member) }];
    }
    const sides = present(removal.live, undefined, member.sensitive ?? [], this.session.mask);
    return [{ ...common, action: 'prune', ...sides }];
  }
}
