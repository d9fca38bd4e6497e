import {
  describe,
  type Expr,
  find,
  indexOfKey,
  isAbsent,
  isHandle,
  pending,
  type Source,
  TrivetError,
  toExpr,
} from '@trivet/tracking';
import { escapePattern } from '../escape-pattern.js';
import type { Declaration } from '../model.js';
import type { Recipe } from '../recipe.js';
import { runBody } from './body.js';
import { Tracer } from './tracer.js';

const isValue = (expr: Expr): boolean =>
  expr.kind === 'conditional' ? isValue(expr.yes) : expr.kind !== 'group' && !isHandle(expr);

/** A first run that notes what passed between the user's code and the authoring API, so that it can be replayed. */
export class Recorder extends Tracer {
  readonly captured: Expr[] = [];
  readonly produced: Expr[] = [];
  readonly declared: Declaration[] = [];
  private readonly fields: Expr[] = [];
  readonly accessed = new Map<Expr, Map<string | number, Expr>>();

  override capture(value: unknown): Expr {
    const expr = super.capture(value);
    this.captured.push(expr);
    return expr;
  }

  override produce(expr: Expr): unknown {
    this.produced.push(expr);
    return super.produce(expr);
  }

  override declare(build: () => Declaration): Declaration {
    const declaration = super.declare(build);
    this.declared.push(declaration);
    return declaration;
  }

  protected override access(object: Expr, key: string | number, result: Expr): unknown {
    const known = this.accessed.get(object)?.get(key);
    if (known) return super.access(object, key, known);
    this.accessed.set(object, (this.accessed.get(object) ?? new Map()).set(key, result));
    this.fields.push(result);
    return super.access(object, key, result);
  }

  /** The Pending values that the body used whole: it read no field of them. Handles and groups are not values. */
  leaves(): Set<Expr> {
    const leaves = new Set<Expr>();
    for (const seen of [this.produced, this.fields])
      for (const expr of seen) if (isValue(expr) && !this.accessed.has(expr)) leaves.add(expr);
    return leaves;
  }
}

/**
 * A second run in which those leaves are `undefined`. Code that only places them hands the API the same data as before,
 * but for the gaps. Code that branched on one, or reworked its token, does not, and is refused at that call.
 */
class Replayer extends Tracer {
  private captures = 0;
  private productions = 0;
  private declared = 0;

  constructor(
    private readonly first: Recorder,
    private readonly erased: ReadonlySet<Expr>,
  ) {
    super(first.self, first.run);
    this.inquirer = first.inquirer;
  }

  override capture(value: unknown): Expr {
    const before = this.first.captured[this.captures++];
    if (before && this.explains(before, toExpr(value))) return before;
    const used = before && find(before, (node) => this.erased.has(node));
    this.run.refusal = divergence(used ? [used] : this.erased);
    throw this.run.refusal;
  }

  override produce(expr: Expr): unknown {
    return this.show(this.first.produced[this.productions++] ?? expr);
  }

  /** All that went into a declaration has been found the same as before, so it need not be built again. */
  override declare(build: () => Declaration): Declaration {
    const before = this.first.declared[this.declared++];
    return super.declare(before ? () => before : build);
  }

  protected override access(object: Expr, key: string | number, result: Expr): unknown {
    return this.show(this.first.accessed.get(object)?.get(key) ?? result);
  }

  private show(expr: Expr): unknown {
    return this.erased.has(expr) ? undefined : pending(expr);
  }

  private explains(before: Expr, now: Expr): boolean {
    if (before === now || (isAbsent(now) && this.erased.has(before))) return true;
    if (before.kind === 'literal') return now.kind === 'literal' && Object.is(before.value, now.value);
    if (before.kind === 'template') {
      const text = this.flatten(now);
      return text === this.flatten(before, 'undefined') || this.textOf(before).test(text);
    }
    if (before.kind === 'group') return now.kind === 'group' && this.explains(before.value, now.value);
    if (before.kind === 'array' && now.kind === 'array') {
      const { items } = now;
      return (
        items.length === before.items.length && before.items.every((item, i) => this.explains(item, items[i] as Expr))
      );
    }
    if (before.kind === 'object' && now.kind === 'object') {
      // Computed keys all turn into the same text, so they cannot be compared.
      if (!before.hasKnownKeys) return true;
      const { fields } = now;
      return (
        fields.length === before.fields.length &&
        before.fields.every((field, index) => {
          const twin = fields[fields[index]?.[0] === field[0] ? index : indexOfKey(fields, field[0])];
          return twin !== undefined && this.explains(field[1], twin[1]);
        })
      );
    }
    return before.kind === now.kind;
  }

  private flatten(expr: Expr, gap = '\0'): string {
    if (expr.kind === 'template') return expr.parts.reduce((text, part) => text + this.flatten(part, gap), '');
    return expr.kind === 'literal' ? String(expr.value) : gap;
  }

  /** A missing value prints as "undefined" in a template, and as nothing in a join. */
  private textOf(expr: Expr & { kind: 'template' }): RegExp {
    const part = (each: Expr): string =>
      each.kind === 'literal' ? escapePattern(String(each.value)) : '(?:undefined|\0)?';
    return new RegExp(`^${expr.parts.map(part).join('')}$`);
  }
}

function divergence(suspects: Iterable<Expr>, place: { source?: Source | undefined } = {}): TrivetError {
  const names = [...new Set([...suspects].map(describe))].slice(0, 3).join(', ');
  return new TrivetError(
    'pending-misuse',
    `The result here depends on a value that is not known while the body runs (${names}), or the body is not deterministic.`,
    { fix: 'Do not use if, ?:, ??, || or string methods on a Pending. Use when, orElse or derive.', ...place },
  );
}

/** Runs the body again to expose what proxies cannot trap. */
export function replay(recipe: Recipe, first: Recorder, spec: unknown): void {
  const leaves = first.leaves();
  if (leaves.size === 0 || !first.run.replayable) return;
  try {
    runBody(recipe, new Replayer(first, leaves), spec);
  } catch (error) {
    throw error instanceof TrivetError && error.code === 'threw' ? divergence(leaves, { source: error.source }) : error;
  } finally {
    // Handles that outlive the body must lead to the declarations that were linked, and so to their metadata.
    first.run.owner = first;
  }
}
