import type { JsonSchema } from '@trivet/core';
import type { Graph } from '@trivet/core/backend';
import { jsonSchemaOf } from '@trivet/core/schema';
import { type Frame, link, type Recipe, runBody, type SelfExprs } from '@trivet/core/tracing';
import {
  ABSENT,
  type Expr,
  isAbsent,
  isConstant,
  mapChildren,
  member,
  pending,
  record,
  TrivetError,
  within,
} from '@trivet/tracking';
import type { Ending } from './explorer.js';
import { Facts } from './facts.js';
import { SymbolicHost } from './host.js';
import { argsOf, INSTANCE, isSymbolic, op, SPEC } from './operations.js';
import type { Outcome, Traced } from './outcome.js';

export interface SymbolicGraph {
  readonly graph: Graph;
  readonly facts: Facts;
  /** The specs on which the body throws, and what it threw. */
  readonly violation: Expr;
  readonly error: unknown;
}

const TEXT = { type: 'string' };
const MAP = { type: 'object', additionalProperties: TEXT };
const METADATA = member(INSTANCE, 'metadata');
export const NAMESPACE = member(METADATA, 'namespace');

function instanceSchema(spec: JsonSchema): JsonSchema {
  const metadata = {
    type: 'object',
    required: ['name', 'namespace', 'uid'],
    properties: { name: TEXT, namespace: TEXT, uid: TEXT, labels: MAP, annotations: MAP },
  };
  return { type: 'object', required: ['spec', 'metadata'], properties: { spec, metadata } };
}

function explorePaths(recipe: Recipe, { tracer, explorer, snapshots }: SymbolicHost): Outcome {
  const onePath = (): Ending => {
    try {
      const status = runBody(recipe, tracer, pending(SPEC));
      return { value: isAbsent(status) ? record([]) : status };
    } catch (error) {
      if (error instanceof TrivetError && error.code === 'threw' && !snapshots.isStale) return { error };
      throw error;
    }
  };
  return within(tracer.run, () => explorer.explore({ facts: explorer.facts, isStatus: true }, onePath));
}

/** Runs the body on every path. A condition that turns out to need a fork makes it start again. */
function explore(recipe: Recipe, self: SelfExprs, facts: Facts): Outcome {
  for (const forced: Expr[] = []; ; ) {
    const host = new SymbolicHost(self, facts, forced);
    try {
      const outcome = explorePaths(recipe, host);
      if (!host.snapshots.isStale) return outcome;
    } catch (error) {
      if (!host.snapshots.isStale) throw error;
    }
  }
}

/**
 * Drops the wrappers that have nothing to wait for. A field of something that the spec leaves out becomes absent, as
 * under `?.`; where JavaScript would throw instead, the check on sample specs says so.
 */
function tidy(expr: Expr): Expr {
  if (isConstant(expr)) return expr;
  const node = mapChildren(expr, tidy);
  if (
    node.kind === 'conditional' &&
    isSymbolic(node.test) &&
    (node.yes.kind === 'excluded' || node.no.kind === 'excluded')
  ) {
    return mapChildren(node, (child) => (child.kind === 'excluded' ? ABSENT : child));
  }
  const derived = argsOf(node, 'derived');
  return derived?.length === 1 ? (derived[0] as Expr) : node;
}

function simplify(declaration: Traced, outer: Facts): Traced {
  let facts = outer;
  const frames = declaration.frames.map((frame): Frame => {
    if (frame.kind === 'each') return { ...frame, list: tidy(facts.restrict(frame.list)) };
    const test = tidy(facts.restrict(frame.test));
    if (frame.proven) facts = facts.given(test);
    return { ...frame, test };
  });
  const template = tidy(facts.restrict(declaration.template));
  return frames.length === 0 && template === declaration.template ? declaration : { ...declaration, frames, template };
}

/** Traces a body without a spec, into one graph for all specs. */
export function traceSymbolic(recipe: Recipe): SymbolicGraph {
  const facts = new Facts(instanceSchema(jsonSchemaOf(recipe.definition.spec)));
  const self: SelfExprs = {
    name: member(METADATA, 'name'),
    namespace: recipe.definition.scope === 'Cluster' ? ABSENT : NAMESPACE,
    labels: op('own', member(METADATA, 'labels')),
    annotations: op('own', member(METADATA, 'annotations')),
    uid: member(METADATA, 'uid'),
  };
  const { declarations, value, violation, error } = explore(recipe, self, facts);
  if (!value) throw error;

  const valid = facts.given(violation, false);
  const written = new Map(declarations.map((each) => [each.id, simplify(each, valid)]));
  const mayBeAbsent = (expr: Expr): boolean => valid.field(expr)?.isOptional ?? expr.kind === 'member';
  const graph = link(recipe, { self, declarations: written }, tidy(valid.restrict(value)), mayBeAbsent);
  return { graph, facts: valid, violation, error };
}
