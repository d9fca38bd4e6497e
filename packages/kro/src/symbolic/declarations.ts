import type { Declaration } from '@trivet/core/backend';
import type { Frame } from '@trivet/core/tracing';
import { type Expr, FALSE, same, TRUE, TrivetError } from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { choice, conditionChoice, manifestChoice } from '../expr/merge.js';
import { and, isTrue } from '../expr/operations.js';
import { pick as pickValue } from '../values/pick.js';

/** A declaration, with its `readyWhen` function as an expression. */
export type Traced = Declaration & { readonly readyWhen?: Expr };

const guardFrame = (test: Expr): Frame => ({ kind: 'when', test, proven: true });

/**
 * Separates the body's own `if`s, which are guards, from its `when`s and `each`es. There is one guard before each of
 * those, and one at the end:
 *
 *   [if a, if b, each list, when live]  →  guards: [a && b, true, true], rest: [each list, when live]
 */
function segments(frames: readonly Frame[]): { guards: Expr[]; rest: Frame[] } {
  const guards: Expr[] = [TRUE];
  const rest: Frame[] = [];
  for (const frame of frames) {
    if (frame.kind === 'when' && frame.proven) guards.push(and(guards.pop() ?? TRUE, frame.test));
    else {
      rest.push(frame);
      guards.push(TRUE);
    }
  }
  return { guards, rest };
}

function conflict({ id, site }: Declaration, what: string): TrivetError {
  return new TrivetError(
    'untraceable',
    `This id is declared on two paths with ${what}, which one kro resource cannot have.`,
    {
      fix: 'Give each its own id; both may set the same metadata.name.',
      id,
      site,
    },
  );
}

function isRefusedOnKro(declaration: Traced): boolean {
  if (declaration.role !== 'resource') return false;
  const { keep, generated, options } = declaration;
  return Boolean(keep || generated || options.protect || options.shared === true);
}

function checkAlike(a: Traced, b: Traced): void {
  if (a.role !== b.role || a.steps.length !== b.steps.length) throw conflict(b, 'different roles');
  if (a.role === 'extension' || b.role === 'extension') return;
  if (
    a.type.kind !== b.type.kind ||
    a.type.apiVersion !== b.type.apiVersion ||
    Reflect.get(a, 'many') !== Reflect.get(b, 'many')
  ) {
    throw conflict(b, 'different kinds');
  }
  const sameRule = a.readyWhen && b.readyWhen ? same(a.readyWhen, b.readyWhen) : a.readiness === b.readiness;
  if (!sameRule) throw conflict(b, 'different readyWhen options');
}

function mergeAttached(facts: Facts, test: Expr, a: Traced, b: Traced): Map<string, unknown> {
  const attached = new Map(b.attached);
  for (const [key, value] of a.attached ?? []) attached.set(key, pickValue(facts, test, value, attached.get(key)));
  for (const [key, value] of b.attached ?? []) {
    if (!a.attached?.has(key)) attached.set(key, pickValue(facts, test, undefined, value));
  }
  return attached;
}

/** One declaration that is `a` where `test` holds and `b` elsewhere. The first `depth` frames are common to both. */
export function mergeDeclaration(
  facts: Facts,
  test: Expr,
  depth: number,
  a: Traced | undefined,
  b: Traced | undefined,
): Traced {
  const base = (a ?? b) as Traced;
  if (a === b) return base;
  const [left, right] = [a && segments(a.frames.slice(depth)), b && segments(b.frames.slice(depth))];
  const { guards, rest } = segments(base.frames.slice(depth));
  const pick = (yes: Expr | undefined, no: Expr | undefined): Expr =>
    choice(facts, test, (yes ?? no) as Expr, (no ?? yes) as Expr);
  if (left && right && left.rest.length !== right.rest.length) throw conflict(base, 'different loops');

  const frames = guards.flatMap((guard, index): Frame[] => {
    // A side that lacks the declaration decides only its outermost condition.
    const missing = index === 0 ? FALSE : guard;
    const merged = conditionChoice(facts, test, left?.guards[index] ?? missing, right?.guards[index] ?? missing);
    const own = isTrue(merged) ? [] : [guardFrame(merged)];
    const frame = rest[index];
    const other = right?.rest[index] ?? frame;
    if (!frame || !other) return own;
    if (frame.kind === 'when' && other.kind === 'when')
      return [...own, { ...frame, test: pick(frame.test, other.test) }];
    if (frame.kind === 'when' || other.kind === 'when' || frame.variable !== other.variable)
      throw conflict(base, 'different loops');
    return [...own, { ...frame, list: pick(frame.list, other.list) }];
  });

  const common = { frames: [...base.frames.slice(0, depth), ...frames] };
  if (!a || !b) return { ...base, ...common };
  checkAlike(a, b);
  return {
    // What kro must refuse on one path, it must refuse on all.
    ...(isRefusedOnKro(b) ? b : a),
    ...common,
    steps: a.steps.map((step, index) => pick(step, b.steps[index])),
    template: manifestChoice(facts, test, a.template, b.template),
    attached: mergeAttached(facts, test, a, b),
    dependsOn: [...new Set([...a.dependsOn, ...b.dependsOn])],
  };
}

/** The condition on the spec under which a declaration exists, past the first `depth` of its frames. */
export const guardOf = ({ frames }: Declaration, depth: number): Expr =>
  segments(frames.slice(depth)).guards[0] ?? TRUE;

/** The declarations of a run, with a log of the changes so that they can be taken back. */
export class Declarations extends Map<string, Traced> {
  private readonly log: [id: string, before: Traced | undefined][] = [];

  get position(): number {
    return this.log.length;
  }

  override set(id: string, declaration: Traced): this {
    this.log.push([id, this.get(id)]);
    return super.set(id, declaration);
  }

  override delete(id: string): boolean {
    this.log.push([id, this.get(id)]);
    return super.delete(id);
  }

  /** Those that were made or edited since the log was at `position`. */
  changedSince(position: number): Map<string, Traced> {
    const changed = new Map<string, Traced>();
    for (const [id] of this.log.slice(position)) {
      const declaration = this.get(id);
      if (declaration) changed.set(id, declaration);
    }
    return changed;
  }

  undo(position: number): void {
    for (const [id, before] of this.log.splice(position).reverse()) {
      if (before) super.set(id, before);
      else super.delete(id);
    }
  }
}
