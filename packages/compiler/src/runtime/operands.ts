// JavaScript's operators. Each is the operator itself on plain values, and otherwise asks the host.
import { currentRun, isPending } from '@trivet/tracking';
import { invoke, textOfFunction } from './invoke.js';
import { type Fn, handleId, hidesKeys, holdsUnknown, host, isOpaque, isPresent, isTruthy } from './opaque.js';
import { BINARY, UNARY } from './operators.js';

export const isNullish = (value: unknown): boolean => value === undefined || value === null;

const plainly = (operator: string, a: unknown, b: unknown): unknown => BINARY[operator]?.(a as never, b as never);

const isPrimitive = (value: unknown): boolean => Object(value) !== value;

/** The steps by which JavaScript turns an object into text or a number, taken where the runtime can see each call. */
function primitive(value: unknown, hint: 'string' | 'default'): unknown {
  if (isPrimitive(value) || isPending(value)) return value;
  if (typeof value === 'function') return textOfFunction(value as Fn);
  const object = value as Record<PropertyKey, unknown>;
  if (!currentRun() || object[Symbol.toPrimitive] !== undefined) return value;
  for (const key of hint === 'string' ? ['toString', 'valueOf'] : ['valueOf', 'toString']) {
    const method = object[key];
    const result = typeof method === 'function' ? invoke(method as Fn, object, []) : object;
    if (isPrimitive(result) || isPending(result)) return result;
  }
  return value;
}

/** What a template string or a computed key makes text of. A list that stands for an unknown one has no trap for that. */
export function text(value: unknown): unknown {
  if (typeof value === 'object' && isOpaque(value)) return host().method(value, 'toString', []);
  return primitive(value, 'string');
}

export const key = (value: unknown): unknown => (typeof value === 'symbol' ? value : text(value));

/** Whether an operator turns an object into text or a number. */
function converts(operator: string, a: unknown, b: unknown): boolean {
  if (operator === '==' || operator === '!=')
    return isPrimitive(a) !== isPrimitive(b) && !isNullish(a) && !isNullish(b);
  return !['===', '!==', 'in', 'instanceof'].includes(operator);
}

export function binary(operator: string, left: unknown, right: unknown): unknown {
  const arePrimitive = isPrimitive(left) && isPrimitive(right);
  const isConverted = !arePrimitive && converts(operator, left, right);
  const a = isConverted ? primitive(left, 'default') : left;
  const b = isConverted ? primitive(right, 'default') : right;
  if (!isOpaque(a) && !isOpaque(b) && !(operator === 'in' && hidesKeys(b))) return plainly(operator, a, b);
  // Joining text needs no host: a token carries the unknown part along.
  if (operator === '+' && (typeof a === 'string' || typeof b === 'string')) return `${text(a)}${text(b)}`;
  // A handle is the same as itself, and is never absent.
  if (/^[=!]==?$/.test(operator)) {
    const [one, other] = [handleId(a), handleId(b)];
    if (one !== undefined && other !== undefined) return plainly(operator, one, other);
    if ((isNullish(a) && isPresent(b)) || (isNullish(b) && isPresent(a))) return operator.startsWith('!');
  }
  return host().operate(operator, [a, b]);
}

export function unary(operator: string, operand: unknown): unknown {
  const isConverted = operator !== '!' && operator !== 'typeof' && holdsUnknown(operand);
  const value = isConverted ? primitive(operand, 'default') : operand;
  if (!isOpaque(value) || (operator === 'typeof' && typeof value === 'string'))
    return UNARY[operator]?.(value as never, value as never);
  if (operator === 'typeof' && isPresent(value)) return 'object';
  return operator === '!' && isTruthy(value) ? false : host().operate(operator, [value]);
}

export function choose(condition: unknown, yes: () => unknown, no: () => unknown): unknown {
  if (isOpaque(condition) && !isTruthy(condition)) return host().choose(condition, yes, no);
  return condition ? yes() : no();
}

export function logical(operator: string, left: unknown, right: () => unknown): unknown {
  if (operator === '&&') return choose(left, right, () => left);
  if (operator === '||') return choose(left, () => left, right);
  if (!isOpaque(left) || isPresent(left)) return left ?? right();
  return choose(host().operate('??', [left]), right, () => left);
}
