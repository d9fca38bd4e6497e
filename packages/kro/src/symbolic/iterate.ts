// Loops as the user's code writes them: over any list, and with a way out.
import { $trivet, refusingHost } from '@trivet/compiler/runtime';
import { type Counting, type Expr, exprOf, literal, member, same, type Turn, toExpr } from '@trivet/tracking';
import { compact } from '../expr/naming.js';
import { argsOf, isConstantChoice, isFalse, op, opHere, substituted } from '../expr/operations.js';
import { seal } from '../values/contents.js';
import { readOnly } from '../values/materialise.js';
import { pick } from '../values/pick.js';
import { hasKnownItems, listExpr, segmentsOf } from '../values/segments.js';
import type { Visit } from './loops.js';
import { isLive, type Machine, unsupported } from './machine.js';
import { narrow } from './settle.js';

/** Runs a statement on every path. If it is left by a jump on some, the path forks, and the result says which. */
export function block(machine: Machine, code: () => unknown): unknown {
  const { explorer } = machine;
  const exit = explorer.join(code, { isStatement: true });
  return exit !== undefined && explorer.decide(machine.condition(exit)) ? narrow(machine, exit) : undefined;
}

/**
 * A loop that some item leaves is a loop over the items before that one, followed by one more turn:
 *
 *     for (x of xs) { f(x); if (bad(x)) break }    is    for (x of xs.slice(0, first)) f(x);  if (first >= 0) f(xs[first])
 */
function overSymbolic(machine: Machine, source: Expr, visit: Visit): unknown {
  const { loops, explorer } = machine;
  const leaves = (item: unknown, position: unknown): boolean => visit(item, position) !== undefined;
  const { variable, list, item, value } = loops.over(source, leaves, { keepsIf: isFalse });
  if (isFalse(value)) return undefined;

  const leaving: Expr = { kind: 'collect', variable, list, value: op('Boolean', value) };
  const first = compact(opHere('.indexOf', leaving, literal(true)), machine.facts);
  const isLeft = op('>=', first, literal(0));
  const end: Expr = { kind: 'conditional', test: isLeft, yes: first, no: member(list, 'length') };
  const isCounted = argsOf(list, 'range') !== undefined;
  const before = isCounted ? opHere('range', end) : opHere('.slice', list, literal(0), end);
  loops.over({ kind: 'collect', variable, list: before, value: item }, leaves);
  const lastItem = substituted(item, variable, isCounted ? first : opHere('entry', list, first));
  const last = (): unknown => visit(readOnly(lastItem, machine.facts), machine.result(first));
  return block(machine, () => (explorer.decide(isLeft) ? last() : undefined));
}

/** Calls `visit` for each item of `given`, until it returns something. Gives that. */
export function iterate(machine: Machine, given: unknown, visit: Visit): unknown {
  const list = machine.current(given);
  const segments = segmentsOf(list, machine.facts);
  const choice = segments ? undefined : machine.hardChoice(list);
  if (choice) return block(machine, () => iterate(machine, narrow(machine, list), visit));
  if (!segments && !exprOf(list) && typeof list !== 'string')
    return $trivet.forOf(list, (item) => visit(item, undefined), '');
  if (isLive(list)) refusingHost.iterate(list);
  if (!segments) {
    const isText = typeof list === 'string' || machine.typeOf(list).type === 'string';
    return overSymbolic(machine, isText ? opHere('.split', toExpr(list), literal('')) : toExpr(list), visit);
  }
  if (!hasKnownItems(segments)) {
    for (const { item } of segments) seal(item);
    return overSymbolic(machine, listExpr(segments), visit);
  }

  let position: unknown = 0;
  for (const { when, item } of segments) {
    const at = position;
    const exit = block(machine, () => (machine.explorer.decide(when) ? visit(item, at) : undefined));
    if (exit !== undefined) return exit;
    const next = $trivet.binary('+', position, 1);
    position = machine.facts.truth(when) ? next : $trivet.binary('+', position, pick(machine.facts, when, 1, 0));
  }
  return undefined;
}

/** `for (let i = start; i < bound(); i += step)`, where the start or the bound is not plain. */
export function count(machine: Machine, counting: Counting, turn: Turn): unknown {
  const { operator, step } = counting;
  const [start, bound] = [machine.current(counting.start), machine.current(counting.bound())];
  if (isLive(start) || isLive(bound)) refusingHost.operate(operator, [start, bound]);
  const limit = machine.operand(bound);
  if (isConstantChoice(limit) && isConstantChoice(machine.operand(start))) {
    // Each turn is then a resource of its own, under its own condition.
    for (let counter = start; ; counter = $trivet.binary('+', counter, step)) {
      if (!$trivet.test($trivet.binary(operator, counter, counting.bound()))) return undefined;
      const exit = block(machine, () => turn(counter));
      if (exit !== undefined) return exit;
    }
  }

  const distance = start === 0 ? bound : $trivet.binary('-', bound, start);
  const steps = machine.operand(step === 1 ? distance : $trivet.binary('/', distance, step));
  const turns = operator === '<' ? opHere('Math.ceil', steps) : opHere('+', opHere('Math.floor', steps), literal(1));
  return overSymbolic(machine, opHere('range', turns), (index) => {
    const offset = step === 1 ? index : $trivet.binary('*', index, step);
    const exit = turn(start === 0 ? offset : $trivet.binary('+', start, offset));
    if (!same(machine.facts.restrict(machine.operand(counting.bound())), machine.facts.restrict(limit))) {
      unsupported('A loop that changes its own bound', 'Compute the bound before the loop.');
    }
    return exit;
  });
}
