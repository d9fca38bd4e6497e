import type { JsonSchema } from '@trivet/core';
import type { Graph } from '@trivet/core/backend';
import { specSchemaOf } from '@trivet/core/schema';
import { link, type Recipe, runBody, type SelfExprs } from '@trivet/core/tracing';
import { ABSENT, type Expr, member, pending, TrivetError, toExpr, within } from '@trivet/tracking';
import { Facts } from '../expr/facts.js';
import { INSTANCE, op, SPEC } from '../expr/operations.js';
import { lower } from '../spec/lower.js';
import { readOnly } from '../values/materialise.js';
import type { Traced } from './declarations.js';
import type { Violation } from './explorer.js';
import { SymbolicHost } from './host.js';
import { withReadyWhen } from './pure.js';
import { simplified, simplifiedStatus, tidy } from './simplify.js';

export interface SymbolicGraph {
  readonly graph: Graph;
  /** The schema of the spec as kro stores it. */
  readonly schema: JsonSchema;
  /** What holds for every valid instance. */
  readonly facts: Facts;
  readonly violations: readonly Violation[];
  /** The conditions that lead to each side of each branch. */
  readonly branches: readonly (readonly Expr[])[];
}

export interface TraceOptions {
  /** Set to false to run the whole body again for each path through its statements. */
  readonly joinsStatements?: boolean;
  /** Makes the tokens in text longer by this many digits. */
  readonly tokenPadding?: number;
}

const NAME = { type: 'string', format: 'name' };
const MAP = { type: 'object', additionalProperties: { type: 'string' } };
const METADATA = member(INSTANCE, 'metadata');
export const NAMESPACE = member(METADATA, 'namespace');

function instanceSchema(spec: JsonSchema): JsonSchema {
  const metadata = {
    type: 'object',
    required: ['name', 'namespace', 'uid'],
    properties: { name: NAME, namespace: NAME, uid: NAME, labels: MAP, annotations: MAP },
  };
  return { type: 'object', required: ['spec', 'metadata'], properties: { spec, metadata } };
}

const selfOf = ({ definition }: Recipe): SelfExprs => ({
  name: member(METADATA, 'name'),
  namespace: definition.scope === 'Cluster' ? ABSENT : NAMESPACE,
  labels: op('own', member(METADATA, 'labels')),
  annotations: op('own', member(METADATA, 'annotations')),
  uid: member(METADATA, 'uid'),
});

/** Runs the body on every path, and then takes back what it changed outside itself. */
function explore(
  recipe: Recipe,
  { tracer, explorer }: SymbolicHost,
  spec: Expr,
): { status: Expr; declarations: Traced[] } {
  const onePath = (): unknown => {
    const status = runBody(recipe, tracer, readOnly(spec, explorer.facts));
    for (const [id, each] of tracer.declarations) tracer.declarations.set(id, withReadyWhen(explorer, each));
    return pending(status);
  };
  const cannotMerge = (): never => {
    throw new Error('The outermost join has nobody to hand a path to.');
  };
  const start = explorer.checkpoint();
  try {
    return explorer.recording(start, () => {
      const status = toExpr(explorer.join(onePath, { cannotMerge, isOutermost: true }));
      return { status, declarations: [...tracer.declarations.values()] };
    });
  } finally {
    explorer.journal.undo(start);
  }
}

/** Traces a body without a spec, into one graph for all specs. */
export function traceSymbolic(
  recipe: Recipe,
  { joinsStatements = true, tokenPadding = 0 }: TraceOptions = {},
): SymbolicGraph {
  const lowered = lower(specSchemaOf(recipe.definition));
  const self = selfOf(recipe);
  const host = new SymbolicHost(self, new Facts(instanceSchema(lowered.schema)), joinsStatements);
  const { explorer, tracer } = host;
  const { facts } = explorer;
  tracer.run.tokens.length = tokenPadding > 0 ? 10 ** (tokenPadding + 1) : 0;
  const { status, declarations } = within(tracer.run, () => explore(recipe, host, lowered.value(SPEC)));

  const valid = explorer.violations.reduce((all, { conditions }) => all.excluding(conditions), facts);
  const written = new Map(declarations.map((each) => [each.id, simplified(each, valid)]));
  const mayBeAbsent = (expr: Expr): boolean => valid.field(expr)?.isOptional ?? expr.kind === 'member';
  const graph = link(recipe, { self, declarations: written }, simplifiedStatus(status, valid), mayBeAbsent);

  const ofSchema = lowered.checks(SPEC).map(({ fails, message }): Violation => {
    const error = new TrivetError('invalid-spec', message, { fix: 'Correct the spec.', site: recipe.site });
    return { conditions: [fails], error, message, site: recipe.site, isIntended: true };
  });
  const ofBody = explorer.violations.map((each) => ({
    ...each,
    conditions: each.conditions.map((test) => tidy(test)),
  }));
  return {
    graph,
    schema: lowered.schema,
    facts: valid,
    violations: [...ofSchema, ...ofBody],
    branches: explorer.branches,
  };
}
