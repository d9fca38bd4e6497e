import { type Expr, find, mapChildren, same, TrivetError } from '@trivet/tracking';
import { atom, not } from '../cel/syntax.js';
import { typeOf } from '../cel/types.js';
import { Facts } from '../symbolic/facts.js';
import { INSTANCE, isFalse, isTrue, op, SPEC, SYMBOLIC } from '../symbolic/operations.js';
import type { Nodes } from './nodes.js';

const SELF = `${SYMBOLIC}self`;

const alternatives = (test: Expr): Expr[] =>
  isFalse(test)
    ? []
    : test.kind === 'conditional' && (isTrue(test.yes) || same(test.yes, test.test))
      ? [...alternatives(test.test), ...alternatives(test.no)]
      : [test];

const isSpecField = (node: Expr): node is Expr & { kind: 'member' } =>
  node.kind === 'member' && same(node.object, SPEC);

/** The body's `throw` statements as validation rules, by field. kro can put a rule only on one field. */
export function validationRules(nodes: Nodes): Map<string, string> {
  const { violation, error, facts: valid, graph } = nodes.traced;
  const facts = new Facts(valid.instance);
  const rules = new Map<string, string>();
  for (const test of alternatives(violation)) {
    const field = find(test, isSpecField);
    const self: Expr = { kind: 'variable', name: SELF };
    const replace = (node: Expr): Expr => (field && same(node, field) ? self : mapChildren(node, replace));
    const own = replace(test);
    const known = field && facts.field(field);
    // A rule is not run for a field that is absent.
    const holdsWhenAbsent = field && known?.isOptional && facts.given(op('nullish', field)).truth(test) !== false;
    if (
      !field ||
      !isSpecField(field) ||
      !known ||
      holdsWhenAbsent ||
      find(own, (node) => node === INSTANCE || node.kind === 'read')
    ) {
      const { source, problem } = error as TrivetError;
      throw new TrivetError(
        'untraceable',
        `${problem}\nkro can check only one field of the spec at a time, and only when it is set.`,
        {
          fix: 'Say it in the schema, or put the fields that belong together into one object.',
          source,
        },
      );
    }
    const printer = nodes
      .printer(undefined, graph.site)
      .with({ facts })
      .bind(SELF, atom('self', typeOf(known.schema)));
    const rule = not(printer.truth(own)).text.replaceAll('\n', ' ');
    const earlier = rules.get(String(field.key));
    rules.set(String(field.key), earlier ? `(${earlier}) && (${rule})` : rule);
  }
  return rules;
}
