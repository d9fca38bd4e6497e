// A part of a schema, as kro stores it and as the body sees it.
import type { JsonSchema } from '@trivet/core';
import { type Expr, formatPath, type Path } from '@trivet/tracking';
import { and, op } from '../expr/operations.js';

export interface Check {
  /** True for a value that the user's own schema rejects. */
  readonly fails: Expr;
  readonly message: string;
}

export interface Lowered {
  readonly schema: JsonSchema;
  /** What the body gets for `stored`, which is there. It is `stored` itself where the two are alike. */
  value(stored: Expr): Expr;
  checks(stored: Expr): Check[];
}

export const isAbsent = (value: Expr): Expr => op('nullish', value);
export const unless = (test: Expr, instead: Expr, value: Expr): Expr => ({
  kind: 'conditional',
  test,
  yes: instead,
  no: value,
});
export const under = (test: Expr, checks: readonly Check[]): Check[] =>
  checks.map((each) => ({ ...each, fails: and(test, each.fails) }));
export const nameOf = (path: Path): string => formatPath(['spec', ...path]);
export const plain = (schema: JsonSchema, checks: Lowered['checks'] = () => []): Lowered => ({
  schema,
  value: (stored) => stored,
  checks,
});
