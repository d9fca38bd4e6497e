import { currentRun, isPending, isSpread, markNew, refuse, setField } from '@trivet/tracking';
import { consumed, hidesKeys, host, isOpaque, isPresent, merger } from './opaque.js';

/** The key under which a view gives the rest of an object. */
export const REST = Symbol.for('trivet.rest');

/** One place in a pattern that has a default or a pattern of its own. */
export interface Slot {
  /** Its position in the pattern, or without `isByPosition` its name. */
  readonly key: string;
  readonly hasDefault?: true;
  /** The default, when it is a literal. */
  readonly constant?: unknown;
  readonly inner?: Shape | undefined;
}

/** A destructuring pattern. Only a list's has a size. */
export interface Shape {
  readonly size?: number;
  readonly rest?: boolean;
  readonly isByPosition?: boolean;
  readonly slots: readonly Slot[];
}

/**
 * A pattern's default applies where the value is `undefined`, which a Pending never is, whatever it stands for. So this
 * decides in the pattern's place, and gives the value to bind, or `undefined` to let the default run.
 */
function defaulted(value: unknown, { constant }: Slot, container: unknown): unknown {
  const run = currentRun();
  if (!isOpaque(value) || isPresent(value)) return value;
  if (!host().isSymbolic(value)) {
    if (isPending(container)) return host().operate('??', [value]);
    // A Pending that was passed on purpose rightly displaces the default. A replay would bring the default back.
    if (run) run.replayable = false;
    return value;
  }
  const isMissing = host().operate('===', [value, undefined]);
  const [whenMissing, whenThere] = [() => constant, () => value];
  if (!isPending(isMissing)) return isMissing ? constant : value;
  // A constant fits into one expression. Any other default is code, and needs a path of its own.
  if (constant !== undefined) return host().choose(isMissing, whenMissing, whenThere);
  return host().test(isMissing) ? undefined : value;
}

function fill(value: unknown, key: PropertyKey, shape: Shape, container: unknown): unknown {
  const slot = shape.slots.find((each) => each.key === key);
  const result = slot?.hasDefault ? defaulted(value, slot, container) : value;
  return slot?.inner ? unpack(result, slot.inner) : result;
}

/** Passes items on one by one, so that a pattern takes no more from an iterator than it would have, and closes it. */
function* items(list: Iterable<unknown>, shape: Shape): Generator<unknown> {
  const single = (shape.size ?? 0) - (shape.rest ? 1 : 0);
  const rest: unknown[] = [];
  let index = 0;
  for (const item of list) {
    if (isSpread(item)) refuse('untraceable', 'This takes apart a set of unknown items.', 'Spread it first: [...set].');
    if (index < single) yield fill(item, String(index++), shape, list);
    else rest.push(item);
  }
  if (!shape.rest) return;
  while (index < single) yield fill(undefined, String(index++), shape, list);
  yield fill(markNew(rest), String(index), shape, list);
}

function restOf(value: unknown, taken: readonly PropertyKey[]): unknown {
  if (hidesKeys(value) || taken.some(isOpaque)) return merger()?.rest(value, taken) ?? host().object([value]);
  const object: Record<PropertyKey, unknown> = Object(value);
  const rest: Record<PropertyKey, unknown> = {};
  for (const key of Reflect.ownKeys(object)) {
    const isCopied = !taken.includes(key) && Object.prototype.propertyIsEnumerable.call(object, key);
    if (isCopied) setField(rest, key as string, object[key]);
  }
  return markNew(rest);
}

/** Passes fields on as the pattern asks for them, so that getters run in the same order, and as often. */
function fieldsOf(value: unknown, shape: Shape): object {
  const taken: PropertyKey[] = [];
  const read = (key: PropertyKey): unknown =>
    isOpaque(value) || isOpaque(key) ? host().operate('[]', [value, key]) : Reflect.get(Object(value), key, value);
  const get = (_: object, key: PropertyKey): unknown => {
    if (key === REST) return restOf(value, taken);
    const position = taken.push(key) - 1;
    return fill(read(key), shape.isByPosition ? String(position) : key, shape, value);
  };
  // A proxy may not differ from a frozen target, so its target is an empty object.
  return new Proxy({}, { get });
}

/** The same for a list whose length is not known. */
function itemsOf(list: unknown, shape: Shape): unknown[] {
  return Array.from({ length: shape.size ?? 0 }, (_, index) => {
    const isRest = shape.rest && index + 1 === shape.size;
    const value = isRest ? host().method(list, 'slice', [index]) : host().operate('[]', [list, index]);
    return fill(value, String(index), shape, list);
  });
}

/** A view of `value` that the pattern `shape` can take apart, whether or not its parts are known. */
export function unpack(value: unknown, shape: Shape): unknown {
  if (value === undefined || value === null) return value;
  if (shape.size === undefined) return fieldsOf(value, shape);
  if (isOpaque(value)) return itemsOf(value, shape);
  return Symbol.iterator in Object(value) ? items(consumed(value as Iterable<unknown>), shape) : value;
}
