import { currentRun, isSpread, markNew, refuse, spreadOf } from '@trivet/tracking';
import { block, exit, forCount, forOf, join, keys, thrown, tries } from './control.js';
import { construct, invoke, plainArguments } from './invoke.js';
import { consumed, type Fn, hidesKeys, host, isOpaque, isPresent, merger, test } from './opaque.js';
import { binary, choose, isNullish, key, logical, text, unary } from './operands.js';
import { keepSource, own } from './origin.js';
import { assign, cell, count, get, plain, privateSlot, remove, slot, superSlot, update, updating } from './places.js';
import { REST, type Shape, unpack } from './unpack.js';

export { isThrownOnPurpose } from './control.js';
export { holdsUnknown } from './opaque.js';
export { BINARY, type BinaryOperator, UNARY } from './operators.js';
export { trusted } from './origin.js';
export { refusingHost } from './refusing-host.js';

type Callable = (...args: unknown[]) => unknown;

/** Copies fields as an object literal would define them. */
const defineFields = (all: object, part: object): object =>
  Object.defineProperties(all, Object.getOwnPropertyDescriptors(part));

/** The same for fields that are no accessors. Only `__proto__` means something else to an assignment. */
const assignFields = (all: object, part: object): object =>
  Object.hasOwn(part, '__proto__') ? defineFields(all, part) : Object.assign(all, part);

const hasSymbolicKey = (part: object): boolean => Object.keys(part).some((name) => host().isSymbolic(name));

const hasUnknownFields = (value: unknown): boolean =>
  hidesKeys(value) || (merger() !== undefined && hasSymbolicKey(Object(value)));

function callable(fn: unknown, receiver: unknown, name: string): Callable {
  if (typeof fn === 'function') return (...args) => invoke(fn as Fn, receiver, args, name);
  return () => {
    throw new TypeError(`${name} is not a function`);
  };
}

function method(receiver: unknown, name: unknown, written: string): Callable {
  if (isOpaque(receiver) || isOpaque(name)) return (...args) => host().method(receiver, name, args);
  return callable(get(receiver, name), receiver, written);
}

/**
 * What lifted code calls in place of JavaScript's operators. On plain values each is that operator.
 *
 * @example
 * ```ts
 * import { $trivet } from '@trivet/compiler/runtime';
 *
 * console.log($trivet.binary('+', 1, 2)); // 3
 * ```
 */
export const $trivet = {
  ...{ binary, unary, choose, logical, test, text, key },
  ...{ get, slot, privateSlot, superSlot, assign, cell, update, updating, count, remove },
  ...{ block, join, exit, forOf, forCount, keys, tries, thrown },
  ...{ method, construct, unpack, REST, plain, plainArguments },
  own: <Value>(value: Value): Value => own(value),
  source: keepSource,
  made: markNew,
  now: (): number => currentRun()?.clock ?? 0,

  fn: (callee: unknown, written: string): Callable => callable(callee, undefined, written),

  /** A method that only code inside the class can look up: a private one, or one of `super`. */
  methodBy: (receiver: unknown, lookUp: (receiver: unknown) => unknown, written: string): Callable =>
    callable(lookUp(receiver), receiver, written),

  chain(value: unknown, rest: (value: unknown) => unknown): unknown {
    if (isNullish(value)) return undefined;
    return isOpaque(value) && !isPresent(value) ? host().chain(value, rest) : rest(value);
  },

  /** The method for `object.name?.()`, if there is one. */
  bound(receiver: unknown, name: unknown): unknown {
    if (isOpaque(receiver) || isOpaque(name)) return method(receiver, name, '');
    const fn = get(receiver, name);
    if (isOpaque(fn)) return plain(fn, 'an optional call');
    return typeof fn === 'function' ? callable(fn, receiver, String(name)) : fn;
  },

  /** The left side of `&&`, `||` or `??`, where the right side awaits or yields and so cannot be a callback. */
  decided: (value: unknown): unknown =>
    isOpaque(value) && !isPresent(value) ? host().operate('decided', [value]) : value,

  /** The items for a loop that awaits or yields. */
  iterate(list: unknown, shape?: Shape): unknown {
    const items = (isOpaque(list) ? host().iterate(list) : consumed(list)) as Iterable<unknown>;
    if (!shape) return items;
    return (function* () {
      for (const item of items) yield unpack(item, shape);
    })();
  },

  spread: (list: unknown): unknown => (isOpaque(list) ? [spreadOf(list)] : consumed(list)),
  array: (items: unknown[]): unknown => (items.some(isSpread) ? host().array(items) : markNew(items)),
  copy: (source: unknown): unknown => (hidesKeys(source) ? source : { ...(source as object) }),

  object(parts: object[], hasAccessors: boolean): unknown {
    if (parts.some(hasUnknownFields)) return host().object(parts);
    return markNew(parts.reduce(hasAccessors ? defineFields : assignFields, {}));
  },

  /** For an object literal that must stay one, because it has accessors, a prototype or a `super`. */
  plainFields: (value: unknown): unknown =>
    hasUnknownFields(value) ? host().operate('a spread beside an accessor, super or __proto__', [value]) : value,

  willEvaluate(): void {
    if (merger()) refuse('untraceable', 'eval runs code that was not lifted.', 'Write the code out.');
  },
};
