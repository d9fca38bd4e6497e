// Whatever can be assigned to: variables, fields, and private fields.
import { birthOf, checkFence, isPending, isPlainObject } from '@trivet/tracking';
import { handleId, hidesKeys, host, isOpaque, merger, willChange, willChangeUnseen } from './opaque.js';
import { binary, isNullish, key as keyOf, logical } from './operands.js';
import { BINARY } from './operators.js';

type Fields = Record<PropertyKey, unknown>;

export interface Cell {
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

/** For the few constructs that have no lifted form. */
export const plain = (value: unknown, construct = 'this construct'): unknown =>
  hidesKeys(value) && handleId(value) === undefined ? host().operate(construct, [value]) : value;

const toKey = (key: unknown): unknown => (typeof key === 'object' ? keyOf(key) : key);

export function get(object: unknown, given: unknown): unknown {
  const key = toKey(given);
  return isOpaque(object) || isOpaque(key)
    ? host().operate('[]', [object, key])
    : (object as Fields)[key as PropertyKey];
}

/** Whether an assignment runs a setter of a built-in class, such as a URL's `port`, which keeps the value out of sight. */
const isBuiltInSetter = (object: unknown, key: unknown): boolean =>
  (object instanceof URL || object instanceof RegExp) && (key as string) in object && !isPlainObject(object);

function set(object: unknown, given: unknown, value: unknown): void {
  const key = toKey(given);
  if (isOpaque(object) || (merger() && (isOpaque(key) || hidesKeys(object)))) {
    host().assign(object as object, key, value);
  } else if (isBuiltInSetter(object, key)) {
    willChangeUnseen(object);
    (object as Fields)[key as string] = merger() || isPending(value) ? plain(value, `assigning to ${key}`) : value;
  } else if (Array.isArray(object)) {
    willChange(object);
    (object as unknown as Fields)[plain(key) as PropertyKey] = key === 'length' ? plain(value) : value;
  } else {
    willChange(object, isOpaque(key) ? undefined : (key as PropertyKey));
    (object as Fields)[key as PropertyKey] = value;
  }
}

/** `object[key]` as something to assign to. */
export function slot(object: unknown, key: unknown): Cell {
  const read = (): unknown => get(object, key);
  return new Accessor(read, (value) => set(object, key, value));
}

/** The same for `object.#name`, which only code inside the class can reach. */
export function privateSlot(
  object: object,
  name: string,
  readFrom: (object: object) => unknown,
  writeTo: (object: object, value: unknown) => void,
): Cell {
  const read = (): unknown => readFrom(object);
  const write = (value: unknown): void => writeTo(object, value);
  return new Accessor(read, (value) => {
    assign(birthOf(object), `#${name}`, read, write);
    write(value);
  });
}

/** The same for `super[key]`, which assigns to `self` unless there is a setter. */
export function superSlot(
  self: object,
  key: unknown,
  readFrom: (key: unknown) => unknown,
  writeTo: (key: unknown, value: unknown) => void,
): Cell {
  const read = (): unknown => readFrom(plain(key));
  return new Accessor(read, (value) => {
    willChangeUnseen(self);
    writeTo(plain(key), value);
  });
}

const identity = (value: unknown): unknown => value;

/** Told of a variable that is about to be assigned. Passes the assignment's value on. */
export function assign(
  birth: number,
  name?: string,
  read?: () => unknown,
  write?: (value: unknown) => void,
): (value: unknown) => unknown {
  checkFence(birth);
  if (name && read && write) merger()?.willAssign({ name, birth, read, write });
  return identity;
}

export const cell = (current: unknown, write: (value: unknown) => void): Cell => new Accessor(() => current, write);

function store(target: Cell, value: unknown): unknown {
  target.value = value;
  return value;
}

/** `target += value` and its kin, in two steps, for a value that awaits or yields. */
export function updating(target: Cell, operator: string): (value: unknown) => unknown {
  const before = target.value;
  return (value) => store(target, binary(operator, before, value));
}

export function update(target: Cell, operator: string, right: () => unknown): unknown {
  if (operator in BINARY) return updating(target, operator)(right());
  return logical(operator, target.value, () => store(target, right()));
}

export function count(target: Cell, operator: '++' | '--', isPrefix: boolean): unknown {
  const current = target.value;
  const before = isOpaque(current) || typeof current === 'bigint' ? current : Number(current);
  // Subtraction, since adding to symbolic text would join it.
  const step = operator === '++' ? -1 : 1;
  const after = store(target, binary('-', before, typeof before === 'bigint' ? BigInt(step) : step));
  return isPrefix ? after : before;
}

/** `delete object[key]`. After `?.`, the key is a function, since it is evaluated only if the object is there. */
export function remove(object: unknown, given: unknown, isOptional = false): boolean {
  if (isOptional && isNullish(object)) return true;
  const key = toKey(isOptional ? (given as () => unknown)() : given);
  const merging = merger();
  if (merging && (hidesKeys(object) || isOpaque(key))) {
    merging.remove(object, key);
    return true;
  }
  willChange(plain(object));
  return delete (object as Fields)[plain(key) as PropertyKey];
}
