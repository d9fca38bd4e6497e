import { metadataOf } from '@trivet/core';
import { ITEM, type Operand, type Test } from '@trivet/core/readiness';
import { type Expr, FALSE, list, literal, member, type Path, TRUE } from '@trivet/tracking';
import { and, LIVE, not, op, or, SYMBOLIC, withFallback } from '../expr/operations.js';
import type { Traced } from '../symbolic/declarations.js';

const variable = (name: string): Expr => ({ kind: 'variable', name });

function translate(test: Test, depth: number): Expr {
  const at = (path: Path): Expr =>
    path[0] === ITEM
      ? path.slice(1).reduce(member, variable(`${SYMBOLIC}item ${depth}`))
      : path.reduce(member, variable(LIVE));
  const operand = (given: Operand): Expr => {
    if (typeof given !== 'object') return literal(given);
    return 'sum' in given
      ? given.sum.map(operand).reduce((a, b) => op('+', a, b))
      : op('assumed', at(given.path), literal(given.or));
  };
  switch (test.is) {
    case 'equal':
    case 'atLeast':
      return op(test.is === 'equal' ? '===' : '>=', operand(test.left), operand(test.right));
    case 'present':
      return not(op('nullish', at(test.path)));
    case 'some': {
      const passes: Expr = {
        kind: 'lambda',
        params: [`${SYMBOLIC}item ${depth + 1}`],
        body: translate(test.test, depth + 1),
      };
      return op('.some', withFallback(at(test.path), list([])), passes);
    }
    case 'all':
      return test.tests.map((each) => translate(each, depth)).reduce(and, TRUE);
    case 'any':
      return test.tests.map((each) => translate(each, depth)).reduce(or, FALSE);
    case 'not':
      return not(translate(test.test, depth));
  }
}

const isMissing = (path: Path): Expr => op('nullish', path.reduce(member, variable(LIVE)));

/** Tests that are false of every object whose rule reads the field: the API server fills it in. */
export const HAS_GENERATION: readonly Expr[] = [isMissing(['metadata', 'generation'])];
/** The same for built-in objects. */
export const ALWAYS_SET: readonly Expr[] = [['status'], ['spec', 'replicas'], ['spec', 'type']].map(isMissing);

/** Each part of a rule gets a line of its own. */
const linesOf = (test: Test): Test[] => (test.is === 'all' ? test.tests.flatMap(linesOf) : [test]);

/** The conditions on the variable `LIVE` under which core's table, or the user's function, calls an object ready. */
export function readinessOf(declaration: Traced): { table: Expr[]; custom?: Expr | undefined } {
  if (declaration.role === 'extension') return { table: [] };
  const { current, requirements } = metadataOf(declaration).readiness;
  const tests = [...(current ? [current] : []), ...requirements.map(({ test }) => test)];
  return { table: tests.flatMap(linesOf).map((test) => translate(test, 0)), custom: declaration.readyWhen };
}
