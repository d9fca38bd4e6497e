// What is left to do to the expressions of a trace, once all its paths are merged.
import type { Frame } from '@trivet/core/tracing';
import { ABSENT, conditional, type Expr, isConstant, literal, mapChildren, record, TRUE } from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { manifestChoice } from '../expr/merge.js';
import { and, argsOf, isSymbolic } from '../expr/operations.js';
import { isStatementTest } from '../values/pick.js';
import type { Traced } from './declarations.js';

/**
 * Drops the wrappers that have nothing to wait for. A field of something that the spec leaves out becomes absent, as
 * under `?.`; where JavaScript would throw instead, the check on sample specs says so.
 */
export function tidy(expr: Expr, done = new Map<Expr, Expr>()): Expr {
  if (isConstant(expr)) return expr;
  const known = done.get(expr);
  if (known) return known;
  let node = mapChildren(expr, (child) => tidy(child, done));
  if (node.kind === 'conditional' && isSymbolic(node.test))
    node = mapChildren(node, (child) => (child.kind === 'excluded' ? ABSENT : child));
  const [result, waited] = argsOf(node, 'derived') ?? [];
  done.set(expr, result && !waited ? result : node);
  return result && !waited ? result : node;
}

/** What an `if` chose is written as one object, with the condition in the fields that differ. */
function pushedDown(expr: Expr, facts: Facts): Expr {
  if (isConstant(expr) || !['object', 'array', 'conditional', 'group'].includes(expr.kind)) return expr;
  if (expr.kind !== 'conditional') return mapChildren(expr, (child) => pushedDown(child, facts));
  if (!isStatementTest(expr.test)) return expr;
  const yes = pushedDown(expr.yes, facts.given(expr.test));
  return manifestChoice(facts, expr.test, yes, pushedDown(expr.no, facts.given(expr.test, false)));
}

export function simplified(declaration: Traced, outer: Facts): Traced {
  let facts = outer;
  const frames = declaration.frames.map((frame): Frame => {
    if (frame.kind === 'each') return { ...frame, list: tidy(facts.restrict(frame.list)) };
    const test = tidy(facts.restrict(frame.test));
    if (frame.proven) facts = facts.given(test);
    return { ...frame, test };
  });
  const template = tidy(facts.restrict(pushedDown(declaration.template, facts)));
  if (frames.length === 0 && template === declaration.template) return declaration;
  // The evaluator names a resource that is left out too, and a step may be computable only under its condition.
  const isIncluded = frames
    .flatMap((frame) => (frame.kind === 'when' && frame.proven ? frame.test : []))
    .reduce(and, TRUE);
  const steps = declaration.steps.map((step) =>
    step.kind === 'literal' ? step : conditional(isIncluded, step, literal('*')),
  );
  return { ...declaration, frames, steps, template };
}

/** A body that returns nothing on some paths has an empty status there. */
function asObject(status: Expr): Expr {
  if (status.kind === 'conditional' && isSymbolic(status.test))
    return { ...status, yes: asObject(status.yes), no: asObject(status.no) };
  return status.kind === 'literal' && status.value === undefined ? record([]) : status;
}

export function simplifiedStatus(status: Expr, facts: Facts): Expr {
  return tidy(facts.restrict(pushedDown(asObject(status), facts)));
}
