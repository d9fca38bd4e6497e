import {
  type Call,
  type Expr,
  formatPath,
  isConstant,
  type JsonObject,
  type Read,
  TrivetError,
  valueAt,
} from '@trivet/tracking';
import { groupOf } from '../identity.js';
import { withSortedKeys } from '../json.js';
import { isSecretKind } from '../kinds/facts.js';
import { storedMetadata } from '../metadata.js';
import type { Declaration, Graph, Identity } from '../model.js';
import { judge } from '../readiness/judge.js';
import { READY, type Verdict, waiting } from '../readiness/rule.js';
import { stageOf } from '../release.js';
import { metadataField } from '../templates.js';
import { expand, idOf, stepsOf } from './expand.js';
import { type Bindings, BLOCKED, type Context, Evaluation, isMissing, LACKING } from './expression.js';
import { Masker } from './mask.js';
import type { Target, Wait, World } from './types.js';

const isList = (value: unknown): value is readonly JsonObject[] => Array.isArray(value);
const sortKey = (object: JsonObject): string =>
  ['namespace', 'name'].map((key) => valueAt(object, ['metadata', key])).join(' ');

/** The world as expressions see it: targets, their live state and their readiness. */
export class Sources {
  readonly masker = new Masker();
  /** By id, those whose identity is known. */
  private readonly targets = new Map<string, Target>();

  constructor(
    readonly graph: Graph,
    private readonly world: World,
    private readonly bindings: Bindings,
  ) {}

  /** An evaluation that adds what it waits for to `waits`. Without `patient`, reads do not wait for readiness. */
  evaluation(waits: Wait[], patient = true, bindings = this.bindings): Evaluation {
    return new Evaluation(new Reader(this, waits, patient), bindings);
  }

  target(declaration: Declaration, bindings: Bindings): Target {
    const { steps, template } = declaration;
    const id = steps.every(isConstant)
      ? declaration.id
      : idOf(stepsOf(declaration, this.evaluation([], true, bindings)));
    const known = this.targets.get(id);
    if (known?.declaration === declaration) return known;
    if (declaration.role === 'extension' || (declaration.role === 'external' && declaration.many)) {
      return { id, declaration, identity: undefined };
    }
    const name = this.settle(metadataField(template, 'name'), bindings);
    const namespace = this.settle(metadataField(template, 'namespace'), bindings);
    if (isMissing(name) || isMissing(namespace)) return { id, declaration, identity: undefined };
    const { apiVersion, kind } = declaration.type;
    const target = { id, declaration, identity: { group: groupOf(apiVersion), kind, namespace, name } as Identity };
    this.targets.set(id, target);
    return target;
  }

  private settle(expr: Expr, bindings: Bindings): unknown {
    return expr.kind === 'literal' ? expr.value : this.evaluation([], true, bindings).of(expr);
  }

  observe(target: Target): JsonObject | readonly JsonObject[] | undefined {
    const live = this.world.observe(target);
    const { declaration } = target;
    if (live && declaration.role !== 'extension' && isSecretKind(declaration.type)) {
      for (const secret of [live].flat()) this.masker.concealSecret(secret as JsonObject);
    }
    return isList(live) ? live.toSorted((a, b) => (sortKey(a) < sortKey(b) ? -1 : 1)) : live;
  }

  verdict(target: Target, live = this.observe(target)): Verdict {
    const { declaration } = target;
    const given = this.world.verdict?.(target);
    if (given) return given;
    // The graph's order makes a deploy wait for hooks, and nothing else runs them.
    if (stageOf(declaration)) return READY;
    if (declaration.role === 'extension') return live ? READY : waiting('has not run yet');
    if (!live && declaration.role === 'external') return waiting('was not found');
    // A graph that an older copy of core linked has no stored metadata.
    const { readiness: declared } = storedMetadata(declaration) ?? declaration;
    const readiness = this.world.readiness?.(declared, declaration.type) ?? declared;
    const verdict = isList(live)
      ? (live.map((object) => judge(readiness, object)).find(({ state }) => state !== 'ready') ?? READY)
      : judge(readiness, live);
    return verdict.state === 'ready' ? verdict : { ...verdict, reason: this.masker.mask(verdict.reason) };
  }

  /** What keeps the members of the declaration `id` from all being ready. Those left out do not count. */
  unready(id: string, bindings: Bindings): Wait[] {
    const declaration = this.graph.declarations.get(id);
    if (!declaration) return [];
    return [...expand(declaration, this.evaluation([], true, bindings))].flatMap(({ state, evaluation }) => {
      if (state === 'excluded') return [];
      if (state === 'undecided') return { source: id, reason: 'waits for its condition or list' };
      const target = this.target(declaration, evaluation.bindings);
      const { state: readiness, reason } = this.verdict(target);
      return readiness === 'ready' ? [] : { source: target.id, reason };
    });
  }
}

class Reader implements Context {
  /** A source that was not ready has been read. */
  private early = false;

  constructor(
    private readonly sources: Sources,
    private readonly waits: Wait[],
    readonly patient: boolean,
  ) {}

  read(read: Read, bindings: Bindings): unknown {
    const { sources } = this;
    const target = sources.target(sources.graph.declarations.get(read.source) as Declaration, bindings);
    const live = sources.observe(target);
    const { state, reason } = sources.verdict(target, live);
    if (!live || (state !== 'ready' && this.patient)) {
      this.waits.push({ source: target.id, path: read.path, reason });
      return BLOCKED;
    }
    this.early ||= state !== 'ready';
    // Back ends deliver keys in different orders, and gRPC in none, which a derive function could see.
    const value = withSortedKeys(valueAt(live, read.path));
    this.computed(read, value);
    if (value !== undefined && value !== null) return value;
    const { declaration } = target;
    const lacks =
      declaration.role === 'extension' ? declaration.lacks : `is ready, but has no ${formatPath(read.path)}`;
    if (lacks === undefined) return value;
    this.waits.push({ source: target.id, path: read.path, reason: lacks });
    return LACKING;
  }

  isReady(source: string, bindings: Bindings): boolean {
    return this.sources.unready(source, bindings).length === 0;
  }

  tolerating(fn: () => unknown): unknown {
    const mark = this.waits.length;
    const value = fn();
    if (value === LACKING) this.waits.length = mark;
    return value;
  }

  computed(expr: Expr, value: unknown): void {
    // Of a whole object that merely holds a secret, the other fields are no secrets.
    const isWhole = typeof value === 'object' && expr.kind === 'read';
    if (!isWhole && this.sources.graph.isSecret(expr)) this.sources.masker.conceal(value);
  }

  failed(call: Call, error: TrivetError): typeof BLOCKED {
    // A status function may meet an object that its controller has not filled in yet.
    if (this.early && error.code === 'threw') return BLOCKED;
    if (!this.sources.graph.isSecret(call)) throw error;
    // A thrown message may quote any part of its input, so masking known values is not enough.
    const name = error.cause instanceof Error ? error.cause.name : 'an error';
    const problem =
      error.code === 'threw'
        ? `${call.name} threw ${name}. Its message is hidden, because its input is secret.`
        : this.sources.masker.mask(error.problem);
    throw new TrivetError(error.code, problem, { fix: error.fix, id: error.id, source: error.source });
  }
}
