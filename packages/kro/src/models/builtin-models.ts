// What each of JavaScript's own functions does with something that depends on the spec.
import { $trivet, holdsUnknown, trusted } from '@trivet/compiler/runtime';
import { type Expr, literal, markNew, pending, toExpr } from '@trivet/tracking';
import { argsOf, base64Of, not, opHere, stringOf } from '../expr/operations.js';
import type { Machine } from '../symbolic/machine.js';
import { hasIdentity, newList } from '../values/contents.js';
import { opaque } from '../values/materialise.js';
import { listExpr, segmentsOf, segmentsOfItems } from '../values/segments.js';
import { viewOf } from '../values/views.js';
import { objectFrom, spreadInto } from './changes.js';
import { newBuffer, newHoles, newSet, newUrl } from './classes.js';
import { hasKey, lookUp } from './fields.js';
import { stringify } from './json.js';
import { fromEntries, listing } from './objects.js';
import { matching } from './texts.js';

export interface BuiltinCall {
  readonly machine: Machine;
  readonly name: string;
  readonly fn: (...args: never[]) => unknown;
  readonly receiver: unknown;
  readonly args: readonly unknown[];
}

/** What a model gives for a call that it has no answer for. */
export const NO_MODEL = Symbol('no model');

type Model = (call: BuiltinCall, first: unknown, second: unknown) => unknown;

const textOf = (value: unknown): Expr => toExpr(`${$trivet.text(value)}`);

/** The text itself where `value` is certainly text, so that what is known of it stays known. */
function asText(machine: Machine, value: unknown): Expr {
  const { type, isPresent } = machine.typeOf(value);
  return type === 'string' && isPresent ? machine.operand(value) : textOf(value);
}

/** `btoa` and `atob` take a character for one byte, and CEL has UTF-8. */
function onlyAscii(text: Expr, name: string): Expr {
  const message = literal(`${name} met a character beyond ASCII: use Buffer`);
  return opHere('only', text, not(matching(text, /[^\t-~]/)), message);
}

const unary =
  (name: 'Math.floor' | 'Math.ceil' | 'Math.round' | 'Math.trunc' | 'Math.abs' | 'Number'): Model =>
  ({ machine }, value) =>
    machine.result(opHere(name, machine.operand(value)));

const extreme =
  (name: 'Math.min' | 'Math.max'): Model =>
  ({ machine, args }) =>
    machine.result(opHere(name, listExpr(segmentsOfItems(args, machine.facts))));

function isArray({ machine }: BuiltinCall, value: unknown): unknown {
  const { type } = machine.typeOf(value);
  if (!type) return machine.result(opHere('Array.isArray', machine.operand(value)));
  return type === 'list' && $trivet.binary('!=', value, null);
}

function arrayFrom({ machine }: BuiltinCall, source: unknown, callback: unknown): unknown {
  const isArrayLike = !opaque(source) && !(Symbol.iterator in Object(source));
  const keys = isArrayLike ? Object.keys(source as object) : [];
  if (isArrayLike && keys.join() !== 'length') return NO_MODEL;
  const visit = (item: unknown, position: unknown): unknown =>
    callback === undefined ? item : $trivet.fn(callback, 'callback')(item, position);
  const map = (items: unknown, each: (item: unknown, position: unknown) => unknown): unknown =>
    $trivet.method(items, 'map', 'map')(trusted(each));
  if (!isArrayLike) {
    const items = $trivet.array([...($trivet.spread(source) as unknown[])]);
    return callback === undefined ? items : map(items, visit);
  }
  const length: unknown = Reflect.get(source as object, 'length');
  const positions = machine.result(opHere('range', opHere('Math.trunc', machine.operand(length))));
  return map(positions, (position) => visit(undefined, position));
}

function withLength({ machine, args }: BuiltinCall, length: unknown): unknown {
  if (args.length > 1) return $trivet.array([...args]);
  return machine.typeOf(length).type === 'number' ? newHoles(machine, machine.operand(length)) : NO_MODEL;
}

/** A number from the spec is finite. One that is computed may not be. */
function isNumberOfSpec({ machine }: BuiltinCall, value: unknown): boolean {
  const field = machine.facts.field(machine.operand(value));
  return field?.isOptional === false && machine.typeOf(value).type === 'number';
}

function parseInteger({ machine }: BuiltinCall, text: unknown, radix: unknown): unknown {
  if (radix !== undefined && radix !== 10) return NO_MODEL;
  return machine.result(opHere('parseInt', asText(machine, text), literal(radix)));
}

function isInteger({ machine }: BuiltinCall, value: unknown): unknown {
  const { type, isPresent } = machine.typeOf(value);
  if (type !== 'number') return type ? false : NO_MODEL;
  const isWhole = (): unknown =>
    machine.result(opHere('===', opHere('Math.trunc', machine.operand(value)), machine.operand(value)));
  return machine.choose(isPresent || $trivet.binary('!=', value, null), isWhole, () => false);
}

function isNotANumber(call: BuiltinCall, value: unknown): unknown {
  const { machine } = call;
  const [text] = argsOf(machine.operand(value), 'parseInt') ?? [];
  if (text) return machine.result(not(matching(text, /^\s*[+-]?\d/)));
  return isNumberOfSpec(call, value) ? false : NO_MODEL;
}

function tagOf({ machine, receiver }: BuiltinCall): unknown {
  const { type } = opaque(receiver) ? machine.typeOf(receiver) : { type: 'object' as const };
  const names = { string: 'String', number: 'Number', boolean: 'Boolean', list: 'Array', object: 'Object' };
  if (!type) return NO_MODEL;
  return machine.choose(
    $trivet.binary('==', receiver, null),
    () => '[object Undefined]',
    () => `[object ${names[type]}]`,
  );
}

function prototypeOf({ machine }: BuiltinCall, value: unknown): unknown {
  if (!opaque(value)) return Object.getPrototypeOf(value);
  const { type } = machine.typeOf(value);
  return type === 'list' ? Array.prototype : type === 'object' ? Object.prototype : NO_MODEL;
}

/** A deep copy. What is symbolic cannot be changed, and so needs none. */
function clone(machine: Machine, given: unknown): unknown {
  const value = machine.current(given);
  const choice = machine.hardChoice(value);
  if (choice) return machine.split(choice, (side) => clone(machine, side));
  if (!holdsUnknown(value)) return $trivet.fn(structuredClone, 'structuredClone')(value);
  const { type, isPresent } = machine.typeOf(value);
  if (!hasIdentity(value) && !(isPresent && (type === 'list' || type === 'object'))) return value;
  const segments = segmentsOf(value, machine.facts);
  if (segments) return newList(segments.map((segment) => ({ ...segment, item: clone(machine, segment.item) })));
  const copy = objectFrom(machine, [value]) as Record<string, unknown>;
  for (const [key, field] of opaque(copy) ? [] : (viewOf(copy, machine.facts)?.values ?? []))
    copy[key] = clone(machine, field);
  return copy;
}

export const MODELS: Readonly<Record<string, Model>> = {
  ...Object.fromEntries(
    (['Math.floor', 'Math.ceil', 'Math.round', 'Math.trunc', 'Math.abs', 'Number'] as const).map((name) => [
      name,
      unary(name),
    ]),
  ),
  'Math.min': extreme('Math.min'),
  'Math.max': extreme('Math.max'),
  parseInt: parseInteger,
  parseFloat: ({ machine }, text) => machine.result(opHere('parseFloat', asText(machine, text))),
  'Number.isInteger': isInteger,
  'Number.isFinite': (call, value) => isNumberOfSpec(call, value) || NO_MODEL,
  'Number.isNaN': isNotANumber,
  isNaN: (call, value) => (call.machine.typeOf(value).type === 'number' ? isNotANumber(call, value) : NO_MODEL),

  String: (_, value) =>
    opaque(value) && !hasIdentity(value) ? pending(stringOf(toExpr(value))) : `${$trivet.text(value)}`,
  Boolean: ({ machine }, value) => machine.answer(not(not(machine.condition(value)))),
  btoa: ({ machine }, text) => machine.result(base64Of(onlyAscii(stringOf(machine.operand(text)), 'btoa'))),
  atob({ machine }, text) {
    machine.checkUncaught('atob');
    return machine.result(onlyAscii(opHere('unbase64', machine.operand(text)), 'atob'));
  },
  encodeURIComponent: ({ machine }, text) => machine.result(opHere('encodeURIComponent', asText(machine, text))),
  'Buffer.from': ({ machine }, text, from) =>
    hasIdentity(text) || opaque(from) ? NO_MODEL : newBuffer(machine.operand(text), from),
  hash: ({ machine, args: [algorithm, text, encoding = 'hex'] }) =>
    machine.result(opHere('hash', toExpr(algorithm), asText(machine, text), toExpr(encoding))),
  'JSON.stringify': ({ machine, args }, value, replacer) =>
    (replacer ?? undefined) !== undefined || opaque(args[2]) ? NO_MODEL : stringify(machine, value, args[2]),
  'RegExp#test': ({ machine, receiver }, text) =>
    /[gy]/.test((receiver as RegExp).flags)
      ? NO_MODEL
      : machine.result(matching(machine.operand(text), receiver as RegExp)),
  'new URL'({ machine, args }, text) {
    machine.checkUncaught('new URL');
    return args.length > 1 ? NO_MODEL : newUrl(asText(machine, text));
  },

  'Array.isArray': isArray,
  Array: withLength,
  'new Array': withLength,
  'Array.from': arrayFrom,
  'Array.of': ({ args }) => $trivet.array([...args]),
  'new Set': ({ machine }, items) => newSet(machine, opaque(items) ? items : $trivet.array([...(items as unknown[])])),
  'Set#has': ({ receiver }, item) => $trivet.method([...(receiver as Set<unknown>)], 'includes', 'has')(item),
  'Map#has': ({ receiver }, key) =>
    $trivet.method([...(receiver as Map<unknown, unknown>).keys()], 'includes', 'has')(key),
  'Map#get'({ machine, receiver }, key) {
    const map = receiver as Map<unknown, unknown>;
    return lookUp(machine, [...map.keys()], key, (each) => map.get(each));
  },

  'Object.keys': ({ machine }, object) => listing(machine, 'keys', object),
  'Object.values': ({ machine }, object) => listing(machine, 'values', object),
  'Object.entries': ({ machine }, object) => listing(machine, 'entries', object),
  'for…in': ({ machine }, object) =>
    machine.choose(
      $trivet.binary('!=', object, null),
      () => listing(machine, 'keys', object),
      () => markNew([]),
    ),
  'Object.fromEntries': ({ machine }, entries) => fromEntries(machine, entries),
  'Object.hasOwn': ({ machine }, object, key) => hasKey(machine, object, key, false),
  'Object#hasOwnProperty': ({ machine, receiver }, key) => hasKey(machine, receiver, key, false),
  'Object#propertyIsEnumerable': ({ machine, receiver }, key) =>
    key !== 'length' && hasKey(machine, receiver, key, false),
  'Object.getOwnPropertySymbols': (_, object) => (opaque(object) ? markNew([]) : Object.getOwnPropertySymbols(object)),
  'Object#toString': tagOf,
  'Object.getPrototypeOf': prototypeOf,
  'Object.freeze': (_, object) => object,
  Object: ({ machine }, value) => (['list', 'object'].includes(machine.typeOf(value).type ?? '') ? value : NO_MODEL),
  'Object.assign'({ machine, args: [target, ...sources] }) {
    for (const source of sources) spreadInto(machine, target, source);
    return target;
  },
  structuredClone: ({ machine }, value) => clone(machine, value),
};
