import { checkFence, currentRun, isPending, isSpread, markNew, spreadOf } from '@trivet/tracking';
import { builtinName, construct, type Fn, invoke } from './builtins.js';
import { handleId, host, isOpaque, isPresent, isTruthy, test, willChange } from './opaque.js';
import { BINARY, UNARY } from './operators.js';
import { type Shape, unpack } from './unpack.js';

export { BINARY, type BinaryOperator, UNARY } from './operators.js';
export { refusingHost } from './refusing-host.js';

type Callable = (...args: unknown[]) => unknown;
type Fields = Record<PropertyKey, unknown>;
interface Cell {
  value: unknown;
}

/** A cell whose reads and writes go through two functions. */
class Accessor implements Cell {
  constructor(
    private readonly read: () => unknown,
    private readonly write: (value: unknown) => void,
  ) {}

  get value(): unknown {
    return this.read();
  }

  set value(value: unknown) {
    this.write(value);
  }
}

/** Copies fields as an object literal would define them. */
const defineFields = (all: object, part: object): object =>
  Object.defineProperties(all, Object.getOwnPropertyDescriptors(part));

/** The same for fields that are no accessors. Only `__proto__` means something else to an assignment. */
const assignFields = (all: object, part: object): object =>
  Object.hasOwn(part, '__proto__') ? defineFields(all, part) : Object.assign(all, part);

const hasSymbolicKey = (part: object): boolean => Object.keys(part).some((key) => host().isSymbolic(key));

const isNullish = (value: unknown): boolean => value === undefined || value === null;
const identity = (value: unknown): unknown => value;
const plainly = (operator: string, a: unknown, b: unknown): unknown => BINARY[operator]?.(a as never, b as never);

const notCallable = (text: string) => (): never => {
  throw new TypeError(`${text} is not a function`);
};

function binary(operator: string, a: unknown, b: unknown): unknown {
  if (!isOpaque(a) && !isOpaque(b)) return plainly(operator, a, b);
  // Joining text needs no host: a token carries the unknown part along.
  if (operator === '+' && (typeof a === 'string' || typeof b === 'string')) return `${a}${b}`;
  // A handle is the same as itself, and is never absent.
  if (/^[=!]==?$/.test(operator)) {
    const [left, right] = [handleId(a), handleId(b)];
    if (left !== undefined && right !== undefined) return plainly(operator, left, right);
    if ((isNullish(a) && isPresent(b)) || (isNullish(b) && isPresent(a))) return operator.startsWith('!');
  }
  return host().operate(operator, [a, b]);
}

function unary(operator: string, value: unknown): unknown {
  if (!isOpaque(value) || (operator === 'typeof' && typeof value === 'string'))
    return UNARY[operator]?.(value as never, value as never);
  if (operator === 'typeof' && isPresent(value)) return 'object';
  return operator === '!' && isTruthy(value) ? false : host().operate(operator, [value]);
}

function choose(condition: unknown, yes: () => unknown, no: () => unknown): unknown {
  if (isOpaque(condition) && !isTruthy(condition)) return host().choose(condition, yes, no);
  return condition ? yes() : no();
}

function logical(operator: string, left: unknown, right: () => unknown): unknown {
  if (operator === '&&') return choose(left, right, () => left);
  if (operator === '||') return choose(left, () => left, right);
  if (!isOpaque(left) || isPresent(left)) return left ?? right();
  return choose(host().operate('??', [left]), right, () => left);
}

const get = (object: unknown, key: unknown): unknown =>
  isOpaque(object) || isOpaque(key) ? host().operate('[]', [object, key]) : (object as Fields)[key as PropertyKey];

/** For the few constructs that have no lifted form. */
const plain = (value: unknown, construct = 'this construct'): unknown =>
  isOpaque(value) && handleId(value) === undefined ? host().operate(construct, [value]) : value;

function set(object: unknown, key: unknown, value: unknown): void {
  if (isOpaque(key) && host().gather(object as object, [key, value], false)) return;
  willChange(object);
  const isList = Array.isArray(object);
  if (isPending(object) || (host().isSymbolic(key) && !isList)) host().assign(object as object, key, value);
  else (object as Fields)[(isList ? plain(key) : key) as PropertyKey] = value;
}

/** `object[key]` as something to assign to. */
function slot(object: unknown, key: unknown): Cell {
  const read = (): unknown => get(object, key);
  return new Accessor(read, (value) => set(object, key, value));
}

function method(receiver: unknown, key: unknown, text: string): Callable {
  if (isOpaque(receiver) || isOpaque(key)) return (...args) => host().method(receiver, key, args);
  const fn = (receiver as Fields)[key as PropertyKey];
  return typeof fn === 'function' ? (...args) => invoke(fn as Fn, receiver, args) : notCallable(text);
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
  binary,
  unary,
  choose,
  logical,
  test,
  get,
  plain,
  slot,
  method,
  construct,
  unpack,
  made: markNew,

  fn(callee: unknown, text: string): Callable {
    if (typeof callee !== 'function') return notCallable(text);
    if (builtinName(callee) === undefined) return callee as Callable;
    return (...args) => invoke(callee as Fn, undefined, args);
  },

  chain(value: unknown, rest: (value: unknown) => unknown): unknown {
    if (isNullish(value)) return undefined;
    return isOpaque(value) && !isPresent(value) ? host().chain(value, rest) : rest(value);
  },

  /** The method for `object.key?.()`, if there is one. */
  bound(receiver: unknown, key: unknown): unknown {
    if (isOpaque(receiver) || isOpaque(key)) return method(receiver, key, '');
    const fn = get(receiver, key);
    return typeof fn === 'function' ? (...args: unknown[]) => invoke(fn as Fn, receiver, args) : fn;
  },

  iterate(list: unknown, shape?: Shape): unknown {
    const items = (isOpaque(list) ? host().iterate(list) : list) as Iterable<unknown>;
    if (!shape || !currentRun()) return items;
    return (function* () {
      for (const item of items) yield unpack(item, shape);
    })();
  },

  spread: (list: unknown): unknown => (isOpaque(list) ? [spreadOf(list)] : list),
  array: (items: unknown[]): unknown => (items.some(isSpread) ? host().array(items) : markNew(items)),
  copy: (source: unknown): unknown => (isOpaque(source) ? source : { ...(source as object) }),

  object(parts: object[], hasAccessors: boolean): unknown {
    if (parts.some(isOpaque) || (currentRun()?.host && parts.some(hasSymbolicKey))) return host().object(parts);
    return markNew(parts.reduce(hasAccessors ? defineFields : assignFields, {}));
  },

  now: (): number => currentRun()?.clock ?? 0,

  /** Checks that a variable born at `birth` may be assigned, and passes the assignment's value on. */
  assign(birth: number): (value: unknown) => unknown {
    checkFence(birth);
    return identity;
  },

  cell: (current: unknown, write: (value: unknown) => void): Cell => new Accessor(() => current, write),

  update(cell: Cell, operator: string, right: () => unknown): unknown {
    const store = (value: unknown): unknown => {
      cell.value = value;
      return value;
    };
    if (operator in BINARY) return store(binary(operator, cell.value, right()));
    return logical(operator, cell.value, () => store(right()));
  },

  count(cell: Cell, operator: '++' | '--', isPrefix: boolean): unknown {
    const current = cell.value;
    const before = isOpaque(current) || typeof current === 'bigint' ? current : Number(current);
    // Subtraction, since adding to symbolic text would join it.
    const step = operator === '++' ? -1 : 1;
    const after = binary('-', before, typeof before === 'bigint' ? BigInt(step) : step);
    cell.value = after;
    return isPrefix ? after : before;
  },

  remove(object: unknown, key: unknown): boolean {
    willChange(plain(object));
    return delete (object as Fields)[plain(key) as PropertyKey];
  },
};
