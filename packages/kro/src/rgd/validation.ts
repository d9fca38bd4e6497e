// The specs on which the body throws. A simple check of one field becomes a rule of the CRD, so that the API server
// refuses such an instance. Any other becomes a guard that fails, with the user's message, before kro applies anything.
import type { Declaration } from '@trivet/core/backend';
import { metadataField } from '@trivet/core/tracing';
import { type Expr, find, same, TRUE, TrivetError } from '@trivet/tracking';
import { failure } from '../cel/failure.js';
import { finished } from '../cel/sharing.js';
import { atom, not, or } from '../cel/syntax.js';
import { BOOL, typeOf } from '../cel/types.js';
import { Facts } from '../expr/facts.js';
import {
  and,
  argsOf,
  INSTANCE,
  isCallOf,
  lambda,
  type OperationName,
  op,
  rewritten,
  SPEC,
  SYMBOLIC,
} from '../expr/operations.js';
import type { Violation } from '../symbolic/explorer.js';
import { NAMESPACE } from '../symbolic/trace.js';
import { DELETING, isLive } from './deletion.js';
import { isNamespace, OWN_NAMESPACE } from './limits.js';
import { condition, type Nodes } from './nodes.js';

export interface Validation {
  /** CEL rules, by the field of the spec that they are on. */
  readonly rules: ReadonlyMap<string, string>;
  /** Conditions for `includeWhen`, which are true or fail. */
  readonly guards: readonly string[];
}

const SELF = `${SYMBOLIC}self`;

/** The API server refuses a rule whose cost it cannot bound, and lacks kro's functions. These are safe on any field. */
const CHEAP: readonly OperationName[] = [
  '!',
  'Boolean',
  'nullish',
  '===',
  '<',
  '<=',
  '>',
  '>=',
  '-',
  '*',
  '.startsWith',
  '.endsWith',
];

const isSpecField = (node: Expr): node is Expr & { kind: 'member' } =>
  node.kind === 'member' && same(node.object, SPEC);

function isBeyondRules(node: Expr, facts: Facts): boolean {
  if (node.kind === 'call') return !isCallOf(node, CHEAP);
  if (node.kind !== 'member') return node.kind !== 'literal' && node.kind !== 'conditional' && node.kind !== 'variable';
  return !/^[a-z][A-Za-z0-9]*$/.test(String(node.key)) || facts.field(node)?.schema.type === undefined;
}

/** `test` as a rule on the one field that it is about, if it can be one. */
function ruleFor(nodes: Nodes, facts: Facts, test: Expr): [field: string, rule: string] | undefined {
  const field = find(test, isSpecField);
  const known = field && facts.field(field);
  if (!field || !isSpecField(field) || !known || find(test, (node) => isBeyondRules(node, facts))) return undefined;
  // A rule is not run for a field that is absent.
  if (known.isOptional && facts.given(op('nullish', field)).truth(test) !== false) return undefined;
  const own = rewritten(test, (node) => (same(node, field) ? { kind: 'variable', name: SELF } : undefined));
  if (find(own, (node) => node === INSTANCE)) return undefined;

  const printer = nodes
    .printer(undefined, nodes.traced.graph.site)
    .with({ facts })
    .bind(SELF, atom('self', typeOf(known.schema)));
  const rule = finished(not(printer.truth(own)));
  return /cel\.bind|dyn\(/.test(rule) ? undefined : [String(field.key), rule.replaceAll('\n', ' ')];
}

/** When a Namespace turns out to have the name of the instance's own. */
function namespaceClash(declaration: Declaration): Pick<Violation, 'conditions' | 'message' | 'site'>[] {
  const name = metadataField(declaration.template, 'name');
  const [given = name] = argsOf(name, 'default') ?? [];
  const isLonger = given.kind === 'template' && given.parts.length > 1 && find(given, (node) => same(node, NAMESPACE));
  if (!isNamespace(declaration) || isLonger) return [];
  const test = declaration.frames.reduceRight(
    (inner, frame) =>
      frame.kind === 'when' ? and(frame.test, inner) : op('.some', frame.list, lambda(frame.variable, inner)),
    op('===', name, NAMESPACE),
  );
  return isLive(test) ? [] : [{ conditions: [test], message: OWN_NAMESPACE, site: declaration.site }];
}

export function validationOf(nodes: Nodes): Validation {
  const { violations, facts: valid, graph } = nodes.traced;
  const facts = new Facts(valid.instance);
  const clashes = graph.definition.scope === 'Cluster' ? [] : [...graph.declarations.values()].flatMap(namespaceClash);
  const rules = new Map<string, string>();
  const guards: string[] = [];
  for (const { conditions, message, site } of [...violations, ...clashes]) {
    const test = conditions.reduce(and, TRUE);
    if (isLive(test)) {
      const problem = `The body throws "${message}" depending on a value from the cluster, and kro cannot.`;
      throw new TrivetError('untraceable', problem, { fix: 'Check the spec alone.', site });
    }
    const [field, rule] = ruleFor(nodes, facts, test) ?? [];
    if (field !== undefined && rule !== undefined) {
      rules.set(field, rules.has(field) ? `(${rules.get(field)}) && (${rule})` : rule);
      continue;
    }
    const fails = nodes.printer(undefined, site).with({ facts }).truth(test);
    // A guard that failed while kro deletes would hold the instance for ever.
    guards.push(condition(or(or(not(fails), DELETING), failure(message, BOOL))));
  }
  return { rules, guards };
}
