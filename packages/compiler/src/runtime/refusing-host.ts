import {
  access,
  type Expr,
  exprOf,
  type Host,
  holdsToken,
  isPending,
  isPlainObject,
  isSpread,
  misuse,
  parseText,
  type Remedy,
} from '@trivet/tracking';
import { asOneItem, lateText } from './late.js';

function culprit(values: readonly unknown[]): Expr | undefined {
  for (const value of values) {
    const own = exprOf(value) ?? (holdsToken(value) ? parseText(value) : undefined);
    const found = own ?? (Array.isArray(value) || isPlainObject(value) ? culprit(Object.values(value)) : undefined);
    if (found) return found;
  }
  return undefined;
}

const refuse = (values: readonly unknown[], action: string, remedy: Remedy): never =>
  misuse(culprit(values) ?? { kind: 'variable', name: '', label: 'A value in this' }, action, remedy);

const isPlain = (value: unknown): boolean => !isPending(value) && !holdsToken(value);

/** What lifted code does with a value that only a cluster knows: it can be placed and joined, and nothing else. */
export const refusingHost: Host = {
  test: (value) => refuse([value], 'used as a condition', 'branch'),
  choose: (test) => refuse([test], 'used as a condition', 'branch'),
  operate(operator, operands) {
    const [object, key] = operands;
    if (operator === '??') return refuse(operands, 'given a default', 'fallback');
    if (operator !== '[]') return refuse(operands, `used with ${operator}`, 'compute');
    const expr = exprOf(object);
    if (!isPlain(key)) return refuse(operands, 'used as a key to read', 'compute');
    if (!expr) return refuse(operands, 'measured or indexed', 'compute');
    return typeof key === 'symbol' ? Reflect.get(object as object, key) : access(expr, String(key));
  },
  chain: (value, rest) => rest(value),
  method(receiver, key, args) {
    const isJoining = key === 'toString' || (key === 'concat' && typeof receiver === 'string');
    if (isJoining) return [receiver, ...args].join('');
    const isLoop = key === 'forEach' || key === 'map';
    return refuse([receiver, key], `asked to ${String(key)}`, isLoop ? 'iterate' : 'compute');
  },
  builtin(name, fn, receiver, args) {
    if (name === 'Object.freeze') return args[0];
    const call = (values: readonly unknown[]): unknown => Reflect.apply(fn, receiver, values);
    if (name === 'JSON.stringify' || name === 'hash') return lateText({ name, receiver, args, call });
    if (name === 'Array#concat' && !args.some(isSpread)) return call(args.map((arg) => asOneItem(arg, 'concat')));
    const isReplacing = name.startsWith('String#replace') && isPlain(args[0]);
    const isPlacing = isReplacing || ['Array#join', 'Array#toString', 'String'].includes(name);
    if (isPlacing && !args.some(isSpread)) return call(args);
    const shown = name.replace('Array#', '').replace('#', "'s ");
    return refuse([...args, receiver], `given to ${shown}`, 'compute');
  },
  iterate: (list) => refuse([list], 'looped over', 'iterate'),
  array: (items) => refuse(items.filter(isSpread), 'spread', 'compute'),
  object: (parts) => refuse(parts, 'spread', 'compute'),
  assign: (target) => refuse([target], 'assigned to', 'write'),
  gather: () => false,
  willChange() {},
  text: (expr) => expr,
  isSymbolic: () => false,
};
