// JavaScript's operators on symbolic values. What only a cluster knows is refused, as it is on every back end.
import { $trivet, type BinaryOperator, refusingHost } from '@trivet/compiler/runtime';
import { type Expr, exprOf, isPending, same } from '@trivet/tracking';
import { argsOf, bool, isConstantChoice, isNullishLiteral, not, op, opHere } from '../expr/operations.js';
import { isLive, type Machine, unsupported } from '../symbolic/machine.js';
import { canSettle, settle } from '../symbolic/settle.js';
import { hasIdentity, isSealed } from '../values/contents.js';
import { choiceOf, opaque } from '../values/materialise.js';
import { hasKey, readField } from './fields.js';

const TRANSLATED = new Set(['+', '-', '*', '/', '%', '<', '<=', '>', '>=']);
const isEquality = (operator: string): boolean => /^[=!]==?$/.test(operator);

/** The operator as lifted code would apply it, to operands that may have become plain. */
function again(operator: string, [a, ...others]: readonly unknown[]): unknown {
  if (others.length > 0) return $trivet.binary(operator, a, others[0]);
  return operator === '??' ? $trivet.binary('==', a, null) : $trivet.unary(operator, a);
}

/** Whether `expr` is a part of the spec that has no schema, and so may hold a null. */
function isFreeForm(machine: Machine, expr: Expr): boolean {
  const field = machine.facts.field(expr);
  if (field) return field.schema.type === undefined;
  const parent = expr.kind === 'member' ? expr.object : (argsOf(expr, 'entry') ?? argsOf(expr, 'get'))?.[0];
  const schema = parent && machine.facts.field(parent)?.schema;
  return parent !== undefined && ((schema?.type === 'object' && !schema.properties) || isFreeForm(machine, parent));
}

/** The node for `===` or `==`, in one spelling, so that a condition is recognised however it is written. */
function equality(machine: Machine, operator: '===' | '==', a: unknown, b: unknown): Expr {
  const made = [a, b].find(hasIdentity);
  if (made) {
    const other = made === a ? b : a;
    const mayBeObject =
      hasIdentity(other) ||
      (isPending(other) && !['string', 'number', 'boolean'].includes(machine.typeOf(other).type ?? ''));
    if (a !== b && mayBeObject && (isSealed(a) || isSealed(b)))
      unsupported('Comparing lists or objects', 'Compare their fields.');
    return bool(a === b);
  }
  const [left, right] = [machine.operand(a), machine.operand(b)];
  const [value, other] = left.kind === 'literal' ? [right, left] : [left, right];
  if (value.kind !== 'call' && same(value, other)) return bool(true);
  if (!isNullishLiteral(other)) return opHere(operator, value, other);
  const isNull = Reflect.get(other, 'value') === null;
  if (operator === '==') return op('nullish', value);
  if (isFreeForm(machine, value)) return opHere(isNull ? 'isNull' : 'isUndefined', value);
  // A cluster drops null from a field that has a type, so such a value is undefined if it is absent.
  return isNull ? bool(false) : op('nullish', value);
}

function typeName(machine: Machine, value: unknown): unknown {
  const { type } = machine.typeOf(value);
  if (hasIdentity(value)) return 'object';
  if (!type) return machine.result(opHere('typeof', machine.operand(value)));
  return machine.explorer.choose(
    op('nullish', machine.operand(value)),
    () => 'undefined',
    () => (type === 'list' ? 'object' : type),
  );
}

function isInstance(machine: Machine, value: unknown, Class: unknown): unknown {
  const { type } = machine.typeOf(value);
  if (!type || opaque(Class)) return unsupported('instanceof on a value of unknown type');
  const example = type === 'list' ? [] : type === 'object' ? {} : undefined;
  return example instanceof (Class as typeof Object) && $trivet.binary('!=', value, null);
}

/** Whether an operand is a choice that the operator should be applied to side by side. */
function shouldSplit(machine: Machine, operator: string, value: unknown): boolean {
  if (machine.hardChoice(value)) return true;
  const expr = exprOf(value);
  if (expr?.kind !== 'conditional') return false;
  if (operator === 'typeof' || operator === 'instanceof') return true;
  const isTest = operator === '??' || isEquality(operator);
  return isTest && (isConstantChoice(expr) || isNullishLiteral(expr.yes) || isNullishLiteral(expr.no));
}

function apply(machine: Machine, operator: string, operands: readonly unknown[]): unknown {
  const [a, b] = operands;
  const isUnary = operands.length === 1;
  if (operator === '??') return hasIdentity(a) ? false : machine.answer(op('nullish', machine.operand(a)));
  if (operator === 'typeof') return typeName(machine, a);
  if (operator === 'instanceof') return isInstance(machine, a, b);
  if (isEquality(operator)) {
    const equal = equality(machine, operator.length === 3 ? '===' : '==', a, b);
    return machine.answer(operator.startsWith('!') ? not(equal) : equal);
  }
  if (isUnary && operator === '-') return machine.result(opHere('negate', machine.operand(a)));
  if (isUnary && operator === '+') return $trivet.fn(Number, 'Number')(a);
  if (!isUnary && TRANSLATED.has(operator)) {
    const result = opHere(operator as BinaryOperator, machine.operand(a), machine.operand(b));
    const isText = operator === '+' && machine.typeOf(machine.result(result)).type === 'string';
    return isText ? `${$trivet.text(a)}${$trivet.text(b)}` : machine.result(result);
  }

  const isOperator = /^[^a-z]+$/.test(operator);
  if (!canSettle(machine, operands))
    unsupported(isOperator ? `The operator ${operator}` : `A value from the spec in ${operator}`);
  if (!isOperator) return settle(machine, a);
  return machine.explorer.join(() => again(operator, settle(machine, operands) as unknown[]));
}

export function operate(machine: Machine, operator: string, given: readonly unknown[]): unknown {
  const operands = given.map((each) => machine.current(each));
  const [a, b] = operands;
  if (operator === '[]') return readField(machine, a, b);
  if (operator === '!') return machine.answer(not(machine.condition(a)));
  const isConstruct = /[a-z]/.test(operator) && !['typeof', 'instanceof', 'in'].includes(operator);
  if (!isConstruct && operands.some((each, index) => each !== given[index])) return again(operator, operands);
  if (operands.some(isLive)) return refusingHost.operate(operator, operands);
  if (operator === 'in') return hasKey(machine, b, a, true);

  const index = isConstruct ? -1 : operands.findIndex((each) => shouldSplit(machine, operator, each));
  const choice = index < 0 ? undefined : choiceOf(operands[index], machine.facts);
  if (choice) return machine.split(choice, (side) => again(operator, operands.with(index, side)));
  return apply(machine, operator, operands);
}
