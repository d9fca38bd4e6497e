import { currentRun, isPending } from '@trivet/tracking';
import { host, isOpaque, isPresent } from './opaque.js';

/** One place in a pattern that has a default or a pattern of its own. */
export interface Slot {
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
  readonly slots: readonly Slot[];
}

/**
 * A pattern's default applies where the value is `undefined`, which a Pending never is, whatever it stands for. So this
 * decides in the pattern's place, and gives the value to bind, or `undefined` to let the default run.
 */
function defaulted(value: unknown, { constant }: Slot, container: unknown): unknown {
  const run = currentRun();
  if (!isPending(value) || isPresent(value)) return value;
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
  let index = 0;
  for (const item of list) yield fill(item, String(index++), shape, list);
}

/** Passes fields on as the pattern asks for them, so that getters run in the same order, and as often. */
function fieldsOf(value: unknown, shape: Shape): object {
  const object: object = Object(value);
  const read = (key: PropertyKey): unknown =>
    isOpaque(value) ? host().operate('[]', [value, key]) : Reflect.get(object, key);
  const traps: ProxyHandler<object> = {
    get: (_, key) => fill(read(key), key, shape, value),
    ownKeys: () => Reflect.ownKeys(object),
    getOwnPropertyDescriptor(_, key) {
      const descriptor = Reflect.getOwnPropertyDescriptor(object, key);
      return descriptor && { ...descriptor, configurable: true };
    },
  };
  // A proxy may not differ from a frozen target, so its target is an empty object.
  return new Proxy({}, traps);
}

/** A view of `value` that the pattern `shape` can take apart, whether or not its parts are known. */
export function unpack(value: unknown, shape: Shape): unknown {
  if (!currentRun() || value === undefined || value === null) return value;
  if (shape.size === undefined) return fieldsOf(value, shape);
  if (!isOpaque(value)) return Symbol.iterator in Object(value) ? items(value as Iterable<unknown>, shape) : value;
  if (shape.rest) return host().operate('...', [value]);
  return Array.from({ length: shape.size }, (_, index) =>
    fill(host().operate('[]', [value, index]), String(index), shape, value),
  );
}
