import { metadataOf } from '@trivet/core';
import { ITEM, type Operand, type Test } from '@trivet/core/readiness';
import { ABSENT, type Expr, FALSE, list, literal, member, type Path, TRUE } from '@trivet/tracking';
import { and, LIVE, not, op, or, SYMBOLIC, withFallback } from '../expr/operations.js';
import type { Traced } from '../symbolic/declarations.js';

const variable = (name: string): Expr => ({ kind: 'variable', name });

/** `item` is what `ITEM` stands for, and `depth` keeps the variables of nested tests apart. */
function translate(test: Test, depth: number, item: Expr): Expr {
  const at = (path: Path): Expr =>
    path[0] === ITEM ? path.slice(1).reduce(member, item) : path.reduce(member, variable(LIVE));
  const operand = (given: Operand): Expr => {
    if (typeof given !== 'object') return literal(given);
    if ('sum' in given) return given.sum.map(operand).reduce((a, b) => op('+', a, b));
    if ('text' in given) return given.text.map((part) => op('String', operand(part))).reduce((a, b) => op('+', a, b));
    if ('number' in given) return op('count', operand(given.number));
    if (given.path.length === 1 && given.path[0] === ITEM) return item;
    return op('assumed', at(given.path), literal(given.or));
  };
  switch (test.is) {
    case 'equal':
    case 'atLeast':
      return op(test.is === 'equal' ? '===' : '>=', operand(test.left), operand(test.right));
    case 'among':
      return op('among', operand(test.value), list(test.values.map(literal)));
    case 'present':
      return not(op('nullish', at(test.path)));
    case 'some': {
      const name = `${SYMBOLIC}item ${depth + 1}`;
      const passes: Expr = { kind: 'lambda', params: [name], body: translate(test.test, depth + 1, variable(name)) };
      return op('.some', withFallback(at(test.path), list([])), passes);
    }
    case 'someField': {
      const key = `${SYMBOLIC}key ${depth}`;
      const text = op('statusText', variable(LIVE), variable(key));
      const body = and(op('statusHas', variable(LIVE), variable(key)), translate(test.test, depth, text));
      return op('.some', op('constants', list(test.keys.map(literal))), { kind: 'lambda', params: [key], body });
    }
    case 'word':
      return op('says', operand(test.text), literal(`^(${test.words.join('|')})$`));
    case 'containing':
      return op('says', operand(test.text), literal(test.words.join('|')));
    case 'alike':
      return op('===', translate(test.left, depth, item), translate(test.right, depth, item));
    case 'all':
      return test.tests.map((each) => translate(each, depth, item)).reduce(and, TRUE);
    case 'any':
      return test.tests.map((each) => translate(each, depth, item)).reduce(or, FALSE);
    case 'not':
      return not(translate(test.test, depth, item));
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
  return { table: tests.flatMap(linesOf).map((test) => translate(test, 0, ABSENT)), custom: declaration.readyWhen };
}
