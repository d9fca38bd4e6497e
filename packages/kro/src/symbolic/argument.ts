import type { JsonSchema } from '@trivet/core';
import { isClosed } from '@trivet/core/schema';
import {
  ABSENT,
  conditional,
  type Expr,
  type Field,
  isAbsent,
  list,
  literal,
  member,
  record,
  same,
  TRUE,
  toExpr,
} from '@trivet/tracking';
import { type Facts, knownLength } from '../expr/facts.js';
import { and, isTrue, isWhollySymbolic, op, opHere, SYMBOLIC, withFallback } from '../expr/operations.js';

const BOUNDS = {
  minimum: '>=',
  maximum: '<=',
  minLength: '>=',
  maxLength: '<=',
  minItems: '>=',
  maxItems: '<=',
} as const;

const STRICT = { '>=': '>', '<=': '<' } as const;

/** The checks of `wanted` that `given`, the schema of the value, does not already make. */
function openChecks(value: Expr, wanted: JsonSchema, given: JsonSchema = {}): Expr[] {
  const checks = Object.entries(BOUNDS).flatMap(([keyword, operator]) => {
    const [limit, known] = [wanted[keyword], given[keyword]];
    if (
      typeof limit !== 'number' ||
      (typeof known === 'number' && (operator === '>=' ? known >= limit : known <= limit))
    )
      return [];
    if (keyword === 'minLength' && knownLength(value) >= limit) return [];
    const isExclusive = wanted[`exclusive${keyword.replace('m', 'M')}`] === true;
    return opHere(
      isExclusive ? STRICT[operator] : operator,
      keyword.endsWith('imum') ? value : member(value, 'length'),
      literal(limit),
    );
  });
  if (wanted.enum && !given.enum?.every((each) => wanted.enum?.includes(each))) {
    checks.push(opHere('.includes', list(wanted.enum.map((each) => toExpr(each))), value));
  }
  if (typeof wanted.pattern === 'string' && wanted.pattern !== given.pattern)
    checks.push(opHere('matches', value, literal(wanted.pattern)));
  return checks;
}

/** An argument of a nested composition, with the defaults of `wanted` and the checks that its source does not make. */
export function argument(
  value: Expr,
  wanted: JsonSchema | undefined,
  facts: Facts,
  given = facts.field(value)?.schema,
  depth = 0,
): Expr {
  if (!wanted) return value;
  if (!isWhollySymbolic(value)) {
    const known = op('known', value);
    const checked = argument(known, { ...wanted, default: undefined }, facts);
    return checked === known ? value : op('derived', checked, value);
  }
  if (value.kind === 'conditional') {
    const branch = (expr: Expr, holds: boolean): Expr => argument(expr, wanted, facts.given(value.test, holds));
    return conditional(value.test, branch(value.yes, true), branch(value.no, false));
  }
  const fallback =
    wanted.default === undefined
      ? undefined
      : argument(toExpr(wanted.default), { ...wanted, default: undefined }, facts);
  if (isAbsent(value)) return fallback ?? value;

  let result: Expr = value;
  if (isClosed(wanted)) {
    const fields = Object.entries(wanted.properties ?? {}).map(([key, field]): Field => {
      const part = given && isClosed(given) && !given.properties?.[key] ? ABSENT : member(value, key);
      return [key, argument(part, field, facts, given?.properties?.[key], depth)];
    });
    if (fields.some(([key, part]) => part !== ABSENT && !same(part, member(value, key as string))))
      result = record(fields);
  } else if (wanted.items) {
    const variable = `${SYMBOLIC}argument ${depth}`;
    const item: Expr = { kind: 'variable', name: variable };
    const each = argument(item, wanted.items, facts, given?.items, depth + 1);
    if (each !== item) result = { kind: 'collect', variable, list: value, value: each };
  }

  const holdsNow = (check: Expr): boolean =>
    check.kind === 'call' &&
    check.args.every(({ kind }) => kind === 'literal') &&
    Boolean(check.fn(...(check.args.map((each) => Reflect.get(each, 'value')) as never[])));
  const isMember = value.kind === 'literal' && wanted.enum?.includes(value.value);
  const passes = isMember
    ? TRUE
    : openChecks(value, wanted, given)
        .filter((check) => !holdsNow(check))
        .reduce(and, TRUE);
  if (result === value && isTrue(passes)) return fallback ? facts.restrict(withFallback(value, fallback)) : value;
  const present = isTrue(passes) ? result : opHere('checked', result, passes);
  return facts.restrict(conditional(op('nullish', value), fallback ?? ABSENT, present));
}
