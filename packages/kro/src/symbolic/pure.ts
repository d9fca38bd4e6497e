// The functions of `derive` and `readyWhen`, which run on values from the cluster.
import { liftFunction } from '@trivet/compiler/lift';
import { $trivet } from '@trivet/compiler/runtime';
import { type Expr, find, locate, mapChildren, pending, refuse, TrivetError, toExpr } from '@trivet/tracking';
import { argsOf, isSymbolic, LIVE, op, opHere } from '../expr/operations.js';
import { isSameState, stateOf } from '../values/cells.js';
import { editable } from '../values/materialise.js';
import type { Traced } from './declarations.js';
import type { Explorer } from './explorer.js';

type Fn = (...inputs: never[]) => unknown;

/** What `code` returns on all its paths. It may not change anything older, and kro could not throw for it. */
function resultOf(explorer: Explorer, what: string, code: () => unknown): Expr {
  const refuseChange = (): never =>
    refuse('untraceable', `${what} changes something outside itself.`, 'Make it pure: return the value.');
  const { facts, tries } = explorer;
  const violations = explorer.violations.length;
  const start = explorer.checkpoint();
  // It runs later than the code around it, so no `try` there catches its errors.
  explorer.tries = 0;
  const options = { cannotMerge: refuseChange, keepsErrors: true };
  const result = explorer.recording(start, () => toExpr(explorer.join(() => pending(toExpr(code())), options)));
  const { states } = explorer.effectsSince(start, []);
  explorer.rewind(start);
  explorer.facts = facts;
  explorer.tries = tries;
  if ([...states].some(([cell, state]) => !isSameState(state, stateOf(cell)))) refuseChange();

  const [violation] = explorer.violations.splice(violations);
  if (!violation) return result;
  const source = locate(violation.site);
  const fix = 'kro cannot throw here: return a value instead.';
  throw new TrivetError('untraceable', `${what} may throw "${violation.message}".`, { fix, ...(source && { source }) });
}

/** What `run` gives once its `inputs` are there. To `run` they are symbolic, and so open to every operator. */
export function derived(explorer: Explorer, inputs: readonly Expr[], run: (values: unknown[]) => unknown): Expr {
  const waited: Expr[] = [];
  const known = (expr: Expr): Expr => {
    if (!find(expr, (node) => !isSymbolic(node))) return expr;
    if (expr.kind === 'object' || expr.kind === 'array' || expr.kind === 'group') return mapChildren(expr, known);
    waited.push(expr);
    const isChoice = expr.kind === 'conditional' && isSymbolic(expr.test);
    const isJoined = argsOf(expr, 'concat') !== undefined;
    if (!isChoice && !isJoined) return op('known', expr);
    // Its branches may have structure that the function needs to see. Waiting for the whole covers them.
    const count = waited.length;
    const opened = mapChildren(expr, known);
    waited.length = count;
    return opened;
  };
  const settled = inputs.map(known);
  const result = resultOf(explorer, 'A derive function', () =>
    run(settled.map((input) => editable(input, explorer.facts))),
  );
  return opHere('derived', result, ...waited);
}

export const compile = (explorer: Explorer, fn: Fn, inputs: readonly Expr[]): Expr =>
  derived(explorer, inputs, (values) => $trivet.fn(liftFunction(fn), fn.name)(...values));

/** `declaration`, with its `readyWhen` function as an expression. */
export function withReadyWhen(explorer: Explorer, declaration: Traced): Traced {
  const custom = declaration.role !== 'extension' && !declaration.readyWhen && declaration.readiness.custom;
  if (!custom) return declaration;
  const live = pending({ kind: 'variable', name: LIVE }) as never;
  return { ...declaration, readyWhen: resultOf(explorer, 'A readyWhen function', () => liftFunction(custom)(live)) };
}
