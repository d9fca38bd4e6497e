import { type KubeObject, type ObjectRef, refOf } from '@trivet/client';
import type { Composition, JsonObject } from '@trivet/core';
import {
  type BlockedMember,
  createEvaluator,
  type Declaration,
  describeWait,
  type Evaluator,
  isBuiltIn,
  type ResolvedMember,
  type ResourceDeclaration,
  type Target,
  valueAt,
} from '@trivet/core/backend';
import { schedule } from '@trivet/graph';
import { verdictOf } from '../cluster/diagnose.js';
import { whyInUse } from '../cluster/in-use.js';
import { only, ourFields } from '../cluster/managed-fields.js';
import { survey } from '../cluster/survey.js';
import { isContainer, whyProtected } from '../engine/remove.js';
import { checkKind, isIntact } from '../engine/rollout.js';
import { memberFor, resolvedFor, selectorFor, type Traced, traceInstance } from '../engine/traced.js';
import { about } from '../errors.js';
import { describe, digest, type Instance, keyOf, PART_OF, plainRef } from '../identity.js';
import { checkComposition } from '../operations/deploy.js';
import { instanceOf } from '../operations/locked.js';
import type { DiffOptions } from '../options.js';
import { type Context, Session } from '../session.js';
import type { InstanceRecord, Member } from '../state/format.js';
import { readRecord } from '../state/record.js';
import { allSettledOrThrow } from '../util.js';
import { type Forecast, forecast } from './forecast.js';
import { present, type Sides, UNKNOWN, withValue } from './present.js';

export interface DiffEntry extends Sides {
  readonly id: string;
  /** Absent for a step, and while a name is unknown. */
  readonly object?: ObjectRef | undefined;
  /** `leave` is what would not be pruned, `run` is a step, and `unknown` waits on a condition, a list or a name. */
  readonly action: Forecast['action'] | 'unchanged' | 'prune' | 'leave' | 'run' | 'unknown';
  /** Somebody has changed or deleted what the instance applied. */
  readonly drift?: boolean;
  readonly note?: string | undefined;
  /** Why a deploy with the same options would stop here, and what to do about it. */
  readonly refusal?: string | undefined;
}

export interface Diff extends Instance {
  /** Whether a deploy would, or might, change an object. */
  readonly changed: boolean;
  readonly entries: readonly DiffEntry[];
}

export async function diff(context: Context, composition: Composition, options: DiffOptions): Promise<Diff> {
  const instance = instanceOf(context, options);
  const traced = traceInstance(composition, instance, options);
  const session = new Session(context, instance, options);
  return session.run(async () => {
    const record = await readRecord(session.client, instance);
    if (record) checkComposition(record, traced, options);
    const entries = await new Comparison(session, traced, record, options).run();
    const changed = entries.some(({ action }) => !['unchanged', 'skip', 'leave', 'run'].includes(action));
    return { ...instance, changed, entries };
  });
}

/** Walks the graph as a deploy would, with dry runs for writes. */
class Comparison {
  readonly #evaluator: Evaluator;
  /** By member id: the object as it will be. Unless it is `settled`, its status is yet to be seen. */
  readonly #outlook = new Map<string, { readonly value: unknown; readonly settled: boolean }>();
  readonly #wanted = new Set<string>();
  readonly #unnamed: BlockedMember[] = [];
  #live = new Map<string, KubeObject>();
  #reader = '';

  constructor(
    private readonly session: Session,
    private readonly traced: Traced,
    private readonly record: InstanceRecord | undefined,
    private readonly options: DiffOptions,
  ) {
    this.#evaluator = createEvaluator(traced.graph, {
      observe: (target) => this.#observe(target),
      verdict: () => ({ state: 'ready', reason: 'known after deploy' }),
      ignoreOrder: true,
    });
    session.masks.push(this.#evaluator.mask);
  }

  async run(): Promise<DiffEntry[]> {
    const { session, traced } = this;
    this.#live = await survey(session, [...traced.expected, ...(this.record?.members.values() ?? [])]);
    const byNode = new Map<string, (() => DiffEntry)[]>();
    const compare = async (node: string): Promise<void> => {
      byNode.set(node, await this.#node(traced.graph.declarations.get(node) as Declaration));
    };
    await schedule(traced.graph.dependencies, (node) => compare(node).catch(session.stop), { signal: session.signal });
    session.signal.throwIfAborted();
    // Entries are put into words last, when every secret value has been met.
    const entries = [...traced.graph.declarations.keys()].flatMap((node) => byNode.get(node) ?? []);
    return [...entries.map((entry) => entry()), ...(await this.#prunes())];
  }

  #observe({ id, declaration }: Target): JsonObject | undefined {
    const outlook = this.#outlook.get(id);
    const readsStatus = (): boolean | undefined =>
      this.traced.graph.edges.get(this.#reader)?.some(({ source, cause, path }) => {
        const isVolatile =
          path.length === 0 ||
          path[0] === 'status' ||
          (path[0] === 'metadata' && [undefined, 'resourceVersion'].includes(path[1] as string));
        return source === declaration.id && cause === 'read' && isVolatile;
      });
    return outlook && (outlook.settled || !readsStatus()) ? (outlook.value as JsonObject) : undefined;
  }

  #members(declaration: Declaration): (ResolvedMember | BlockedMember)[] {
    this.#reader = declaration.id;
    return this.#evaluator.members(declaration).filter((member) => member.state !== 'excluded');
  }

  async #node(declaration: Declaration): Promise<(() => DiffEntry)[]> {
    const { session } = this;
    let members = this.#members(declaration);
    if (declaration.role === 'extension')
      return members.map(({ id }) => () => ({ id, action: 'run', fields: [] }));
    if (declaration.role === 'external') {
      await Promise.all(members.map((member) => member.state === 'resolved' && this.#read(member)));
      return [];
    }
    const named = members.flatMap((member) => memberFor(member) ?? []);
    const late = named.filter(
      (member) => !this.#live.has(keyOf(member)) && this.traced.graph.dependencies.get(member.node)?.length,
    );
    for (const [key, object] of await survey(session, late)) this.#live.set(key, object);
    if (declaration.generated) {
      for (const member of named) this.#outlook.set(member.id, { value: this.#live.get(keyOf(member)), settled: true });
      members = this.#members(declaration);
    }
    return allSettledOrThrow(
      members.map((member) => this.#resource(member)),
      session.stop,
    );
  }

  async #read(member: ResolvedMember): Promise<void> {
    const { client } = this.session;
    const { id, identity, manifest, declaration } = member;
    if (!(await client.resource(manifest))) return;
    const value = identity
      ? await client.get(refOf(manifest as KubeObject))
      : (await client.list(selectorFor(member))).items;
    const objects = [value ?? []].flat();
    const settled = objects.every(
      (object) => verdictOf((declaration as ResourceDeclaration).readiness, object).state === 'ready',
    );
    if (!value)
      this.session.warn(`${describe(refOf(manifest as KubeObject))} was not found. A deploy would wait for it.`, id);
    this.#outlook.set(id, { value, settled });
  }

  async #resource(evaluated: ResolvedMember | BlockedMember): Promise<() => DiffEntry> {
    const { session, record } = this;
    const { id } = evaluated;
    const member = memberFor(evaluated);
    if (!member) {
      const blocked = evaluated as BlockedMember;
      this.#unnamed.push(blocked);
      return () => ({ id, action: 'unknown', fields: [], note: `needs ${blocked.waits.map(describeWait).join(', ')}` });
    }
    const key = keyOf(member);
    this.#wanted.add(key);
    if (isBuiltIn(member.apiVersion) || !this.traced.graph.dependencies.get(member.node)?.length)
      await checkKind(session, member);
    const [live, known, object] = [this.#live.get(key), record?.members.get(key), plainRef(member)];
    const given = evaluated.state === 'resolved' ? evaluated.manifest : evaluated.preview;
    const { manifest } = resolvedFor(evaluated, given as object);
    const unknown = (evaluated.state === 'blocked' ? evaluated.unknown : []).map(([field = '', ...rest]) => [
      field === 'stringData' ? 'data' : field,
      ...rest,
    ]);
    for (const path of known?.sensitive ?? []) session.masker.conceal(valueAt(live, path));

    if (!live && known?.finalStatus && known.hash === digest(manifest)) {
      this.#outlook.set(id, { value: { ...manifest, status: known.finalStatus }, settled: true });
      return () => ({ id, object, action: 'unchanged', fields: [], note: 'finished, and was removed by its TTL' });
    }

    // The server is asked with the present value in place of each unknown one.
    const filled = unknown.reduce((rest, path) => withValue(rest, path, valueAt(live, path)), manifest as object);
    const resolved = resolvedFor(evaluated, filled);
    const outcome = await session
      .limit(() => forecast(session, resolved, live, known, this.traced.expected, this.options))
      .catch((error): Forecast => {
        // With gaps in it, the manifest may be refused for the gaps alone.
        if (unknown.length === 0 || ![400, 422, 500].includes(error.status))
          throw about(id, `apply ${describe(object)}`, error);
        return { action: live ? 'update' : 'create', after: resolved.manifest };
      });
    const base = outcome.after === resolved.manifest ? manifest : outcome.after;
    const after =
      outcome.action === 'skip' ? base : unknown.reduce((rest, path) => withValue(rest, path, UNKNOWN), base);
    const sensitive = [...evaluated.sensitive, ...(known?.sensitive ?? [])];
    const isSame = present(live, after, [], (text) => text).fields.length === 0;
    const drift = record?.phase === 'deployed' && known?.uid !== undefined && !(live && isIntact(known, live));
    const isRelabelled = live !== undefined && live.metadata.labels?.[PART_OF] !== session.setId;
    const action = outcome.action === 'update' && isSame && !isRelabelled ? 'unchanged' : outcome.action;

    const isReady = live && verdictOf((evaluated.declaration as ResourceDeclaration).readiness, live).state === 'ready';
    const survives = !['create', 'replace'].includes(action) && unknown.length === 0;
    this.#outlook.set(id, {
      value: survives ? outcome.after : undefined,
      settled: action === 'skip' || (action === 'unchanged' && isReady === true),
    });
    if (action === 'unchanged' || action === 'skip') return () => ({ id, object, action, fields: [] });
    const refusal = outcome.refusal && `${outcome.refusal.problem}\n${outcome.refusal.fix}`;
    return () => ({
      id,
      object,
      action,
      drift,
      refusal: refusal && session.mask(refusal),
      ...present(action === 'replace' ? narrowed(live, after) : live, after, sensitive, session.mask),
    });
  }

  async #prunes(): Promise<DiffEntry[]> {
    const { session } = this;
    const unwanted = [...(this.record?.members ?? [])].flatMap(([key, member]): [Member, KubeObject][] => {
      const live = this.#live.get(key);
      const mayStay = this.#wanted.has(key) || this.#unnamed.some((blocked) => blocked.covers(member.id));
      return live && !mayStay && session.owns(live, member) ? [[member, live]] : [];
    });
    const going = new Set(
      unwanted.flatMap(([member, live]) => (whyProtected(member, this.options) ? [] : live.metadata.uid)),
    );
    const entry = async ([member, live]: [Member, KubeObject]): Promise<DiffEntry> => {
      const common = { id: member.id, object: plainRef(member) };
      const note =
        whyProtected(member, this.options) ??
        (isContainer(member) ? await whyInUse(session, live, ({ metadata }) => going.has(metadata.uid)) : undefined);
      if (note) return { ...common, action: 'leave', fields: [], note };
      return { ...common, action: 'prune', ...present(live, undefined, member.sensitive ?? [], session.mask) };
    };
    return Promise.all(unwanted.map(entry));
  }
}

/** The live object without the server's defaults, which a manifest that has had no dry run lacks too. */
function narrowed(live: KubeObject | undefined, { apiVersion, kind }: KubeObject): KubeObject | undefined {
  if (!live) return undefined;
  const { name, namespace } = live.metadata;
  const declared = only(live, ourFields(live)?.fieldsV1) as Partial<KubeObject>;
  return { apiVersion, kind, ...declared, metadata: { name, ...(namespace && { namespace }), ...declared.metadata } };
}
