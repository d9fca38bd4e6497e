import type { Declaration } from '@trivet/core/backend';
import type { Frame } from '@trivet/core/tracing';
import { type Expr, FALSE, same, TRUE, TrivetError } from '@trivet/tracking';
import type { Facts } from './facts.js';
import { choice, conditionChoice, manifestChoice } from './merge.js';
import { and, isTrue } from './operations.js';

/** A declaration, with its `readyWhen` function as an expression. */
export type Traced = Declaration & { readonly readyWhen?: Expr };

/** What some code came to, on all the paths through it that have been merged so far. */
export interface Outcome {
  readonly declarations: readonly Traced[];
  /** Absent if it always throws. */
  readonly value: Expr | undefined;
  /** When it throws, and the first error. */
  readonly violation: Expr;
  readonly error?: unknown;
}

export const guardFrame = (test: Expr): Frame => ({ kind: 'when', test, proven: true });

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

/** One declaration that is `a` where `test` holds and `b` elsewhere. The first `depth` frames are common to both. */
function mergeDeclaration(
  facts: Facts,
  test: Expr,
  depth: number,
  a: Traced | undefined,
  b: Traced | undefined,
): Traced {
  const base = (a ?? b) as Traced;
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
    ...(b.role === 'resource' && (b.keep || b.generated) ? b : a),
    ...common,
    steps: a.steps.map((step, index) => pick(step, b.steps[index])),
    template: manifestChoice(facts, test, a.template, b.template),
    attached: new Map([...(b.attached ?? []), ...(a.attached ?? [])]),
    dependsOn: [...new Set([...a.dependsOn, ...b.dependsOn])],
  };
}

export interface MergeOptions {
  readonly facts: Facts;
  readonly depth: number;
  /** The value is the status, where absent fields are left out as in a manifest. */
  readonly isStatus: boolean;
}

export function mergeOutcomes(
  test: Expr,
  yes: Outcome,
  no: Outcome,
  { facts, depth, isStatus }: MergeOptions,
): Outcome {
  const thrown = { violation: conditionChoice(facts, test, yes.violation, no.violation), error: yes.error ?? no.error };
  // A path that throws is ruled out by validation, so the other needs no condition.
  if (!yes.value || !no.value) return { ...(yes.value ? yes : no), ...thrown };

  const [left, right] = [yes, no].map(({ declarations }) => new Map(declarations.map((each) => [each.id, each])));
  const ids = new Set([...yes.declarations, ...no.declarations].map(({ id }) => id));
  const declarations = [...ids].map((id) => mergeDeclaration(facts, test, depth, left?.get(id), right?.get(id)));
  return { declarations, value: (isStatus ? manifestChoice : choice)(facts, test, yes.value, no.value), ...thrown };
}
