import { type Expr, find, pending, toExpr } from '@trivet/tracking';
import type { Facts } from '../expr/facts.js';
import { choice, factoredChoice } from '../expr/merge.js';
import { compact } from '../expr/naming.js';
import { hasIdentity, newChoice } from './contents.js';
import { readOnly } from './materialise.js';

/** The conditions at which statements branched, and not only an expression. */
const ofStatements = new WeakSet<Expr>();

export function noteStatement(test: Expr): void {
  ofStatements.add(test);
}

export const isStatementTest = (test: Expr): boolean => ofStatements.has(test);

export const isChosenByStatement = (expr: Expr): boolean =>
  find(expr, (node) => node.kind === 'conditional' && ofStatements.has(node.test)) !== undefined;

const fitsExpression = (value: unknown): boolean =>
  !hasIdentity(value) && typeof value !== 'symbol' && typeof value !== 'bigint';

/** One value that is `yes` where `test` holds, and `no` elsewhere. */
export function pick(facts: Facts, test: Expr, yes: unknown, no: unknown): unknown {
  if (Object.is(yes, no)) return yes;
  if (!fitsExpression(yes) || !fitsExpression(no)) return newChoice(test, yes, no);
  const either = ofStatements.has(test) ? factoredChoice : choice;
  const expr = compact(either(facts, test, toExpr(yes), toExpr(no)), facts);
  return expr.kind === 'conditional' ? pending(expr) : readOnly(expr, facts);
}
