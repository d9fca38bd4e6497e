import { type Expr, type Field, find, member, same } from '@trivet/tracking';
import { argsOf, isCallOf, op } from '../expr/operations.js';
import { code, joined } from './code.js';
import { asList, concatenate, itemOf } from './lists.js';
import { orFallback } from './logic.js';
import { integer } from './numbers.js';
import { asJson, withKnownNumber } from './paths.js';
import type { Printer } from './printer.js';
import { setAside } from './sharing.js';
import { printString } from './strings.js';
import {
  ABSENT,
  and,
  atom,
  binary,
  bracketed,
  type Cel,
  constant,
  dyn,
  FALSE,
  fn,
  hasOf,
  method,
  not,
  nullable,
  operand,
  optionalOf,
  or,
  quote,
  ternary,
  variable,
} from './syntax.js';
import { BOOL, isScalar, itemType, listOf, STRING, type Type, UNKNOWN, unite, valueType } from './types.js';

const keyOf = (printer: Printer, key: Field[0]): Cel =>
  typeof key === 'string' ? constant(key) : printString(printer, key);

export function printObject(printer: Printer, given: readonly Field[]): Cel {
  const fields = given
    .map(([key, value]) => [key, printer.print(value)] as const)
    .filter(([, { type }]) => type.kind !== 'none');
  const entries = fields.map(([key, value]) => {
    const name = keyOf(printer, key);
    return joined(value.has ? ['?', name, ': ', optionalOf(value)] : [name, ': ', value]);
  });
  const type: Type = {
    kind: 'object',
    fields: new Map(
      fields.map(([key, { type, has }], index) => [
        typeof key === 'string' ? key : `${index}`,
        { type, isOptional: Boolean(has) },
      ]),
    ),
  };
  const isComputed = fields.some(([key]) => typeof key !== 'string');
  return atom(bracketed('{', entries, '}'), isComputed ? { kind: 'map', item: valueType(type) } : type);
}

/** `object[key]` for a computed key. */
export function lookUp(printer: Printer, source: Expr, key: Expr, isThere: boolean): Cel {
  const object = printer.print(source);
  const { kind } = object.type;
  if (kind === 'none') return ABSENT;
  const values = kind === 'list' ? itemType(object.type) : (valueType(object.type) ?? UNKNOWN);
  if (object.type.hasHoles)
    printer.refuse(
      'This list may have undefined items, which CEL cannot hold.',
      'Filter them out: `items.filter(Boolean)`.',
    );
  if (!['list', 'map', 'object', 'unknown'].includes(kind))
    printer.refuse(
      `Indexing this ${kind} has no equal in kro's CEL.`,
      'For a character use `text.slice(count, count + 1)`.',
    );
  const index = kind === 'list' ? integer(printer, key) : printString(printer, key);
  const root = operand(kind === 'object' && !object.type.fields ? dyn(object) : object);
  const value = atom(code`${root}[${index}]`, values, object.isDyn || (!isScalar(values) && !values.schema));
  const name = argsOf(key, 'String')?.[0] ?? key;
  const owner = name.kind === 'variable' && printer.state.bindings.get(name.name)?.keyOf;
  const finish = (cel: Cel): Cel =>
    asJson(printer, values.kind === 'unknown' && !values.schema ? nullable(cel) : withKnownNumber(cel));
  if (isThere || (owner && same(owner, source))) return finish(value);
  const optional = code`${root}[?${index}]`;
  const has = and(
    hasOf(object),
    kind === 'list' ? atom(code`${optional}.hasValue()`, BOOL) : binary(index, 'in', atom(root, UNKNOWN)),
  );
  return finish({ ...value, has, optional: object.has ? undefined : optional });
}

/** A field that is set to undefined is there in JavaScript, and not in CEL. */
const mayBeUnset = (printer: Printer, node: Expr): boolean =>
  node.kind === 'object' && node.fields.some(([, value]) => printer.print(value).has);

const KEYS = listOf(STRING);
const POSITION = quote('^(0|[1-9]\\d{0,8})$');

function keysOfMap(printer: Printer, source: Expr): Cel {
  const map = printer.print(source);
  if (map.type.kind === 'none' || map.text === '{}') return atom('[]', KEYS);
  if (map.type.kind !== 'map')
    printer.refuse('The keys of this value cannot be listed on kro.', 'List the fields by name.');
  const name = printer.fresh('k');
  return method(orFallback(map, atom('{}', map.type)), 'map', KEYS, name, name);
}

/** CEL would take an empty list that is sorted for one of integers. */
const sortedKeys = (list: Cel): Cel => (list.text === '[]' ? list : method(list, 'sort', KEYS));

const isBuilt = (map: Expr): boolean =>
  map.kind === 'object' ||
  isCallOf(map, ['merge', 'mergeAll', 'omit', 'named']) ||
  (map.kind === 'conditional' && (isBuilt(map.yes) || isBuilt(map.no)));

/** The keys in the order in which they were added, with repeats. A map from the spec or the cluster has them sorted. */
function keysAsAdded(printer: Printer, source: Expr): Cel {
  const [first, second] = source.kind === 'call' ? source.args : [];
  if (source.kind === 'object') {
    if (mayBeUnset(printer, source))
      printer.refuse(
        'This lists the key of a field that may be undefined, which CEL cannot hold.',
        'Give it a default with `??`.',
      );
    return atom(
      bracketed(
        '[',
        source.fields.map(([key]) => keyOf(printer, key)),
        ']',
      ),
      KEYS,
    );
  }
  if (!isBuilt(source)) return sortedKeys(keysOfMap(printer, source));
  if (source.kind === 'conditional') {
    const side = (value: Expr, holds: boolean): Cel => keysAsAdded(printer.given(source.test, holds), value);
    return ternary(printer.truth(source.test), side(source.yes, true), side(source.no, false));
  }
  if (first?.kind === 'collect' && isCallOf(source, ['mergeAll'])) {
    const list = asList(printer, first.list);
    const item = itemOf(printer, first.list, list);
    return method(
      method(list, 'map', UNKNOWN, item, keysAsAdded(printer.bind(first.variable, item), first.value)),
      'flatten',
      KEYS,
    );
  }
  if (first && second && isCallOf(source, ['omit'])) {
    const key = variable(printer.fresh('key_'), STRING);
    return method(keysAsAdded(printer, first), 'filter', KEYS, key, not(binary(key, 'in', printer.print(second))));
  }
  return concatenate((source.kind === 'call' ? source.args : []).map((part) => keysAsAdded(printer, part)));
}

/** JavaScript lists keys such as "9" and "10" first, by number, and the others as they were added. */
export function keys(printer: Printer, source: Expr, isSortedAfter: boolean): Cel {
  if (isSortedAfter && !isBuilt(source)) return sortedKeys(keysOfMap(printer, source));
  const key = variable(printer.fresh('k'), STRING);
  const isPosition = method(key, 'matches', BOOL, POSITION);
  const byNumber = binary(fn('string', STRING, fn('size', UNKNOWN, key)), '+', key, STRING);
  if (!isBuilt(source)) {
    const rank = ternary(isPosition, byNumber, binary(constant('a'), '+', key, STRING));
    return method(keysOfMap(printer, source), 'sortBy', KEYS, key, rank);
  }
  const all = keysAsAdded(printer, source);
  if (all.text === '[]') return all;
  const added = setAside(method(all, 'distinct', KEYS));
  if (isSortedAfter) return method(added, 'sort', KEYS);
  const positions = method(method(added, 'filter', KEYS, key, isPosition), 'sortBy', KEYS, key, byNumber);
  return binary(positions, '+', method(added, 'filter', KEYS, key, not(isPosition)), KEYS);
}

export function hasKey(printer: Printer, key: Expr, source: Expr): Cel {
  const { type } = printer.print(source);
  if (
    type.kind === 'map' &&
    !argsOf(source, 'merge')?.some((part) => find(part, (node) => mayBeUnset(printer, node)))
  ) {
    const value = lookUp(printer, source, key, false);
    return value.isSet ?? hasOf(value);
  }
  if (type.schema && key.kind === 'literal') return hasOf(printer.print(member(source, String(key.value))));
  if (source.kind === 'object')
    return source.fields
      .map(([name]) => keyOf(printer, name))
      .map((name) => binary(printString(printer, key), '==', name))
      .reduce(or, FALSE);
  return printer.refuse("Asking this value for a key has no equal in kro's CEL.", 'Compare the field with undefined.');
}

/** The keys that `part` may set to undefined, each with the test of whether it does. That takes an earlier value away. */
function unsetKeys(printer: Printer, part: Expr): Cel[] {
  if (part.kind === 'conditional') {
    const under = (side: Expr, holds: boolean): Cel[] => {
      const lists = unsetKeys(printer.given(part.test, holds), side);
      const test = printer.truth(holds ? part.test : op('!', part.test));
      return lists.map((keys) => ternary(test, keys, atom('[]', keys.type)));
    };
    return [...under(part.yes, true), ...under(part.no, false)];
  }
  if (part.kind !== 'object') return argsOf(part, 'merge')?.flatMap((inner) => unsetKeys(printer, inner)) ?? [];
  const keys = part.fields.filter(([, value]) => printer.print(value).has).map(([key]) => keyOf(printer, key));
  return keys.length > 0 ? [atom(bracketed('[', keys, ']'), listOf(STRING))] : [];
}

function withoutKeys(printer: Printer, map: Cel, keys: Cel): Cel {
  const [key, value] = [variable(printer.fresh('key_'), STRING), printer.fresh('value_')];
  return method(dyn(map), 'transformMap', map.type, key, value, not(binary(key, 'in', keys)), value);
}

export function omit(printer: Printer, source: Expr, keys: Expr): Cel | undefined {
  const map = printer.print(source);
  const item = valueType(map.type);
  return item && withoutKeys(printer, { ...map, type: { kind: 'map', item } }, printer.print(keys));
}

export function merge(printer: Printer, parts: readonly Expr[]): Cel {
  let all: Cel | undefined;
  for (const part of parts) {
    const given = printer.print(part);
    if (given.type.kind === 'none') continue;
    const values = valueType(given.type);
    if (!values || values.kind === 'bytes')
      printer.refuse('Only maps and object literals can be spread beside a map on kro.', 'List the fields by name.');
    const map = orFallback({ ...given, type: { kind: 'map', item: values } }, printObject(printer, []));
    if (all) all = unsetKeys(printer, part).reduce((kept, keys) => withoutKeys(printer, kept, keys), all);
    all = all ? { ...method(dyn(all), 'merge', unite(all.type, map.type), dyn(map)), isDyn: false } : map;
  }
  return all ?? printObject(printer, []);
}

/** The maps in the list `source`, as one. */
export function mergeAll(printer: Printer, source: Expr): Cel | undefined {
  if (source.kind !== 'collect') return undefined;
  const list = asList(printer, source.list);
  const item = itemOf(printer, source.list, list);
  const inner = printer.bind(source.variable, item);
  const entries = inner.print(source.value);
  const values = valueType(entries.type);
  return (
    values &&
    method(
      list,
      'transformMapEntry',
      { kind: 'map', item: values },
      inner.fresh('i'),
      item,
      orFallback(entries, printObject(printer, [])),
    )
  );
}
