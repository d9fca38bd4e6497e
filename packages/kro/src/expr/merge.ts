import {
  ABSENT,
  conditional,
  type Expr,
  type Field,
  list,
  literal,
  record,
  same,
  TRUE,
  template,
} from '@trivet/tracking';
import type { Facts } from './facts.js';
import { and, argsOf, isFalse, isSymbolic, isTrue, MISSING, not, op, or, stringOf } from './operations.js';
import { typeOf } from './value-type.js';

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

export interface Aligned<Item> {
  readonly head: readonly Item[];
  readonly left: readonly Item[];
  readonly right: readonly Item[];
  readonly tail: readonly Item[];
}

/** The items that two sequences start and end with, and what each has in between. */
export function align<Item>(
  a: readonly Item[],
  b: readonly Item[],
  agree: (x: Item, y: Item) => boolean,
): Aligned<Item> {
  const shorter = Math.min(a.length, b.length);
  let start = 0;
  while (start < shorter && agree(a[start] as Item, b[start] as Item)) start++;
  let end = 0;
  while (start + end < shorter && agree(a.at(-1 - end) as Item, b.at(-1 - end) as Item)) end++;
  return {
    head: a.slice(0, start),
    left: a.slice(start, a.length - end),
    right: b.slice(start, b.length - end),
    tail: a.slice(a.length - end),
  };
}

const isShared = ({ head, tail }: Aligned<unknown>): boolean => head.length + tail.length > 0;

/** The parts of `expr`, if it is certainly text. */
function partsOf(expr: Expr, facts: Facts): readonly Expr[] | undefined {
  if (expr.kind === 'template') return expr.parts;
  const { type, isPresent } = typeOf(expr, facts);
  return type === 'string' && isPresent ? [stringOf(expr)] : undefined;
}

/** What `after` adds to the number `before`. */
function increment(before: Expr, after: Expr, facts: Facts): Expr | undefined {
  const [left, right] = argsOf(after, '+') ?? argsOf(after, '-') ?? [];
  const isNumber = (expr: Expr): boolean => typeOf(expr, facts).type === 'number' && typeOf(expr, facts).isPresent;
  if (!left || !right || !same(left, before) || !isNumber(left) || !isNumber(right)) return undefined;
  if (argsOf(after, '+')) return right;
  return right.kind === 'literal' ? literal(-Number(right.value)) : op('negate', right);
}

/**
 * A choice between two values, which says only once what both are built on. Otherwise each `if` that adds to a text or
 * a number would double its size:
 *
 *     on ? `${text} -v` : text    becomes    `${text}${on ? ' -v' : ''}`
 *     on ? total + 2 : total      becomes    total + (on ? 2 : 0)
 */
export function factoredChoice(facts: Facts, test: Expr, yes: Expr, no: Expr, either = choice): Expr {
  const isBuilt = yes.kind === 'template' || no.kind === 'template';
  const left = isBuilt && partsOf(yes, facts);
  const right = isBuilt && partsOf(no, facts);
  const parts = left && right && align(left, right, same);
  if (parts && [...parts.head, ...parts.tail].some(({ kind }) => kind !== 'literal')) {
    const middle = either(facts, test, template(parts.left), template(parts.right));
    return template([...parts.head, stringOf(middle), ...parts.tail]);
  }
  const added = increment(no, yes, facts);
  if (added) return op('+', no, either(facts, test, added, literal(0)));
  return either(facts, test, yes, no);
}

/** Text as its words, each with the space before it, and the values between them. */
function wordsOf(expr: Expr): Expr[] | undefined {
  if (expr.kind === 'template')
    return expr.parts.flatMap((part) => wordsOf(part) ?? (isSymbolic(part) ? stringOf(part) : part));
  return expr.kind === 'literal' && typeof expr.value === 'string'
    ? expr.value.split(/(?=[\s,;])/).map(literal)
    : undefined;
}

const hasPlainKeys = (expr: Expr): expr is Expr & { fields: readonly (readonly [string, Expr])[] } =>
  expr.kind === 'object' && expr.fields.every(([key]) => typeof key === 'string');

/** A list as the lists that it is joined from, with each known item as a list of its own. */
function runsOf(expr: Expr): readonly Expr[] | undefined {
  if (expr.kind === 'array') return expr.items.map((item) => list([item]));
  return argsOf(expr, 'concat')?.flatMap((run) => (run.kind === 'array' ? (runsOf(run) ?? []) : run));
}

/** The reverse of `runsOf`. */
export function concatenated(runs: readonly Expr[]): Expr {
  const joined: Expr[] = [];
  for (const run of runs) {
    const last = joined.at(-1);
    if (last?.kind === 'array' && run.kind === 'array') joined[joined.length - 1] = list([...last.items, ...run.items]);
    else joined.push(run);
  }
  const [first = list([])] = joined;
  return joined.length <= 1 && first.kind === 'array' ? first : op('concat', ...joined);
}

function listChoice(facts: Facts, test: Expr, yes: readonly Expr[], no: readonly Expr[]): Expr {
  const { head, left, right, tail } = align(yes, no, same);
  const [one, other] = [concatenated(left), concatenated(right)];
  const arePaired = one.kind === 'array' && other.kind === 'array' && one.items.length === other.items.length;
  const middle = arePaired
    ? list(one.items.map((item, index) => manifestChoice(facts, test, item, other.items[index] ?? ABSENT)))
    : choice(facts, test, one, other);
  return concatenated([...head, middle, ...tail]);
}

/** An object with known keys that may be missing. */
interface OptionalObject {
  readonly when: Expr;
  /** It has the same fields where the object is there, and none elsewhere. */
  readonly fields: Expr;
}

export function optionalObject(expr: Expr, facts: Facts): OptionalObject | undefined {
  if (hasPlainKeys(expr)) return { when: TRUE, fields: expr };
  if (expr.kind !== 'conditional' || !isSymbolic(expr.test)) return undefined;
  const [when, object, otherwise] =
    expr.no === MISSING ? [expr.test, expr.yes, expr.no] : [not(expr.test), expr.no, expr.yes];
  if (otherwise !== MISSING || !hasPlainKeys(object)) return undefined;
  const without = facts.given(when, false);
  const onlyWhen = (value: Expr): Expr =>
    without.restrict(value) === MISSING ? value : conditional(when, value, MISSING);
  return { when, fields: record(object.fields.map(([key, value]): Field => [key, onlyWhen(value)])) };
}

/** A choice between two parts of a manifest, pushed down to the fields, items and words that differ. */
export function manifestChoice(facts: Facts, test: Expr, yes: Expr, no: Expr): Expr {
  if (same(yes, no)) return yes;
  const inner = (a: Expr | undefined, b: Expr | undefined): Expr =>
    manifestChoice(facts, test, a ?? MISSING, b ?? MISSING);
  if (yes.kind === 'group' && no.kind === 'group') return { ...yes, value: inner(yes.value, no.value) };
  if (hasPlainKeys(yes) && hasPlainKeys(no)) {
    const [left, right] = [new Map<string, Expr>(yes.fields), new Map<string, Expr>(no.fields)];
    const keys = new Set([...left.keys(), ...right.keys()]);
    return record([...keys].map((key): Field => [key, inner(left.get(key), right.get(key))]));
  }
  const [one, other] = [optionalObject(yes, facts), optionalObject(no, facts)];
  if (one && other) {
    const when = conditionChoice(facts, test, one.when, other.when);
    const object = inner(one.fields, other.fields);
    return isTrue(when) ? object : conditional(when, object, MISSING);
  }
  const [yesRuns, noRuns] = [runsOf(yes), runsOf(no)];
  if (yesRuns && noRuns) return listChoice(facts, test, yesRuns, noRuns);

  const maps = align(argsOf(yes, 'merge') ?? [yes], argsOf(no, 'merge') ?? [no], same);
  if (isShared(maps)) {
    const middle = choice(facts, test, op('merge', ...maps.left), op('merge', ...maps.right));
    return op('merge', ...maps.head, middle, ...maps.tail);
  }
  const [left, right] = [wordsOf(yes), wordsOf(no)];
  const words = left && right && align(left, right, same);
  if (words && isShared(words)) {
    return template([...words.head, choice(facts, test, template(words.left), template(words.right)), ...words.tail]);
  }
  return choice(facts, test, facts.given(test).restrict(yes), facts.given(test, false).restrict(no));
}
