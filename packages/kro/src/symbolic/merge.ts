import { ABSENT, type Expr, type Field, list, literal, record, same, template } from '@trivet/tracking';
import type { Facts } from './facts.js';
import { and, isFalse, isTrue, not, or } from './operations.js';

/** `test ? yes : no`, or something smaller that equals it where `facts` hold. */
export function choice(facts: Facts, test: Expr, yes: Expr, no: Expr): Expr {
  if (same(yes, no)) return yes;
  // One side may already give the other's value there, as `env === 'dev'` is false when `env === 'prod'`.
  if (no.kind === 'conditional' && same(facts.given(test).restrict(no), yes)) return no;
  if (yes.kind === 'conditional' && same(facts.given(test, false).restrict(yes), no)) return yes;
  return { kind: 'conditional', test, yes, no };
}

/** The same for two conditions, of which only the truth matters. */
export function conditionChoice(facts: Facts, test: Expr, yes: Expr, no: Expr): Expr {
  if (same(yes, no)) return yes;
  if (yes.kind === 'literal' && facts.given(test).truth(no) === isTrue(yes)) return no;
  if (no.kind === 'literal' && facts.given(test, false).truth(yes) === isTrue(no)) return yes;
  if (isFalse(no)) return and(test, yes);
  if (isTrue(yes)) return or(test, no);
  if (isFalse(yes)) return and(not(test), no);
  return isTrue(no) ? or(not(test), yes) : choice(facts, test, yes, no);
}

/** The items that two sequences start and end with, and what each has in between. */
function align(a: readonly Expr[], b: readonly Expr[]): { head: Expr[]; tail: Expr[]; left: Expr[]; right: Expr[] } {
  const [left, right, head, tail] = [[...a], [...b], [] as Expr[], [] as Expr[]];
  const agree = (index: number): boolean => {
    const [x, y] = [left.at(index), right.at(index)];
    return x !== undefined && y !== undefined && same(x, y);
  };
  for (; agree(0); right.shift()) head.push(...left.splice(0, 1));
  for (; agree(-1); right.pop()) tail.unshift(...left.splice(-1));
  return { head, tail, left, right };
}

/** Text as its words, each with the space before it, and the values between them. */
function wordsOf(expr: Expr): Expr[] | undefined {
  if (expr.kind === 'template') return expr.parts.flatMap((part) => wordsOf(part) ?? part);
  return expr.kind === 'literal' && typeof expr.value === 'string'
    ? expr.value.split(/(?=[\s,;])/).map(literal)
    : undefined;
}

const hasPlainKeys = (expr: Expr): expr is Expr & { fields: readonly (readonly [string, Expr])[] } =>
  expr.kind === 'object' && expr.fields.every(([key]) => typeof key === 'string');

/**
 * A choice between two parts of a manifest, pushed down to the fields, items and words that differ.
 * It holds only in a manifest, where an absent field or item is left out.
 */
export function manifestChoice(facts: Facts, test: Expr, yes: Expr, no: Expr): Expr {
  if (same(yes, no)) return yes;
  const inner = (a: Expr | undefined, b: Expr | undefined): Expr =>
    manifestChoice(facts, test, a ?? ABSENT, b ?? ABSENT);
  if (yes.kind === 'group' && no.kind === 'group') return { ...yes, value: inner(yes.value, no.value) };
  if (hasPlainKeys(yes) && hasPlainKeys(no)) {
    const [left, right] = [new Map<string, Expr>(yes.fields), new Map<string, Expr>(no.fields)];
    return record(
      [...new Set([...left.keys(), ...right.keys()])].map((key): Field => [key, inner(left.get(key), right.get(key))]),
    );
  }
  if (yes.kind === 'array' && no.kind === 'array') {
    const { head, tail, left, right } = align(yes.items, no.items);
    const middle = Array.from({ length: Math.max(left.length, right.length) }, (_, index) =>
      inner(left[index], right[index]),
    );
    return list([...head, ...middle, ...tail]);
  }
  const [left, right] = [wordsOf(yes), wordsOf(no)];
  const words = left && right && align(left, right);
  if (words && words.head.length + words.tail.length > 0) {
    return template([...words.head, choice(facts, test, template(words.left), template(words.right)), ...words.tail]);
  }
  return choice(facts, test, facts.given(test).restrict(yes), facts.given(test, false).restrict(no));
}
