// Stand-ins for the instances of built-in classes that are made from a value of the spec.
import { $trivet, trusted } from '@trivet/compiler/runtime';
import { type Expr, literal, markNew, pending, spreadOf } from '@trivet/tracking';
import { base64Of, op, opHere } from '../expr/operations.js';
import { type Machine, unsupported } from '../symbolic/machine.js';
import { take } from '../values/snapshot.js';

type Methods = Record<PropertyKey, (...args: unknown[]) => unknown>;

/**
 * An object that has `methods`, whose `fields` are computed when they are read, and that refuses all else of its class.
 * `state` is what it stands on: code that looks for unknown values finds it there.
 */
function standIn(
  Class: { name: string; prototype: object },
  state: object,
  methods: Methods,
  fields: Methods = {},
): object {
  const prototype: object = Object.create(Class.prototype);
  for (const key of Object.getOwnPropertyNames(Class.prototype).filter((name) => name !== 'constructor')) {
    const refuse = (): never => unsupported(`${Class.name}'s ${key}`);
    Object.defineProperty(prototype, key, { get: fields[key] ?? refuse, set: refuse, configurable: true });
  }
  for (const key of Reflect.ownKeys(methods))
    Object.defineProperty(prototype, key, { value: trusted(methods[key] as object) });
  return markNew(Object.create(prototype, { [STATE]: { value: state } }));
}

const STATE = 'unknown contents';

const isText = (encoding: unknown): boolean => encoding === 'utf8' || encoding === 'utf-8';

/** What `Buffer.from` returns. It can only be turned into text again. */
export function newBuffer(source: Expr, from: unknown = 'utf8'): object {
  const toText = (to: unknown = 'utf8'): unknown => {
    if (isText(from) && to === 'base64') return pending(base64Of(source));
    if (from === 'base64' && isText(to)) return pending(opHere('unbase64', source));
    return unsupported(`Converting ${from} to ${to}`);
  };
  return standIn(Buffer, [pending(source)], { toString: toText });
}

const URL_PARTS = [
  'protocol',
  'username',
  'password',
  'host',
  'hostname',
  'port',
  'pathname',
  'search',
  'hash',
  'origin',
  'href',
];

export function newUrl(text: Expr): object {
  const part = (name: string) => (): unknown => pending(opHere('urlPart', text, literal(name)));
  const fields = Object.fromEntries(URL_PARTS.map((name) => [name, part(name)]));
  return standIn(URL, [pending(text)], { toString: part('href'), toJSON: part('href') }, fields);
}

export function newSet(machine: Machine, source: unknown): object {
  const given = $trivet.array([spreadOf(source)]);
  const items = (): unknown => machine.result(opHere('distinct', take($trivet.array([spreadOf(given)]))));
  const call = (receiver: unknown, name: string, ...args: unknown[]): unknown =>
    $trivet.method(receiver, name, name)(...args);
  const methods: Methods = {
    has: (item) => call(given, 'includes', item),
    add(item) {
      call(given, 'push', item);
      return set;
    },
    values: items,
    keys: items,
    forEach: (callback) =>
      call(
        items(),
        'forEach',
        trusted((item: unknown) => $trivet.fn(callback, 'callback')(item, item, set)),
      ),
    [Symbol.iterator]: () => markNew([spreadOf(items())].values()),
  };
  const set = standIn(Set, [given, pending(literal(undefined))], methods, {
    size: () => $trivet.get(items(), 'length'),
  });
  return set;
}

/** What `Array(length)` returns. Most methods skip its items, since they are holes. */
export function newHoles(machine: Machine, length: Expr): object {
  const isCount = op('>=', length, literal(0));
  const positions = (): unknown =>
    machine.result(opHere('range', opHere('only', length, isCount, literal('Invalid array length'))));
  const filledWith = (value: unknown): unknown => $trivet.method(positions(), 'map', 'map')(trusted(() => value));
  const methods: Methods = {
    keys: positions,
    fill: (value, ...bounds) => (bounds.length > 0 ? unsupported('fill with bounds') : filledWith(value)),
    [Symbol.iterator]: () => markNew([spreadOf(filledWith(undefined))].values()),
  };
  return standIn(Array, [pending(length)], methods, { length: () => pending(length) });
}
