import { type Expr, type Field, member, record, same } from '@trivet/tracking';
import { argsOf, isCallOf } from '../symbolic/operations.js';
import { code, joined } from './code.js';
import { asList, itemOf } from './lists.js';
import { orFallback } from './logic.js';
import { integer } from './numbers.js';
import { asJson } from './paths.js';
import type { Printer } from './printer.js';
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
  hasOf,
  method,
  operand,
  optionalOf,
  or,
  quote,
} from './syntax.js';
import { BOOL, isScalar, itemType, listOf, STRING, type Type, UNKNOWN, unite, valueType } from './types.js';

export function printObject(printer: Printer, given: readonly Field[]): Cel {
  const fields = given
    .map(([key, value]) => [key, printer.print(value)] as const)
    .filter(([, { type }]) => type.kind !== 'none');
  const entries = fields.map(([key, value]) => {
    const name = typeof key === 'string' ? quote(key) : printString(printer, key);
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
  if (!['list', 'map', 'object', 'unknown'].includes(kind) || object.type.hasHoles)
    printer.refuse(`Indexing this ${kind} has no equal in kro's CEL.`, 'For a character use slice.');
  const index = kind === 'list' ? integer(printer, key) : printString(printer, key);
  const root = operand(kind === 'object' && !object.type.fields ? dyn(object) : object);
  const value = atom(code`${root}[${index}]`, values, object.isDyn || !isScalar(values));
  const variable = argsOf(key, 'String')?.[0] ?? key;
  const owner = variable.kind === 'variable' && printer.state.bindings.get(variable.name)?.keyOf;
  if (isThere || (owner && same(owner, source))) return asJson(printer, value);
  const optional = code`${root}[?${index}]`;
  const has = and(
    hasOf(object),
    kind === 'list' ? atom(code`${optional}.hasValue()`, BOOL) : binary(index, 'in', atom(root, UNKNOWN)),
  );
  return asJson(printer, { ...value, has, optional: object.has ? undefined : optional });
}

/** Whether JavaScript lists this map's keys in sorted order, as it does for those from the spec or the cluster. */
const isSorted = (map: Expr): boolean =>
  map.kind === 'conditional'
    ? isSorted(map.yes) && isSorted(map.no)
    : map.kind === 'object'
      ? map.fields.length < 2
      : map.kind !== 'call' || isCallOf(map, ['known', 'own']);

export function keys(printer: Printer, source: Expr, isSortedAfter: boolean): Cel {
  const map = printer.print(source);
  if (map.type.kind !== 'map' || !(isSortedAfter || isSorted(source))) {
    printer.refuse(
      'Only the keys of a map from the spec or the cluster can be listed on kro, where they are sorted.',
      'List the fields by name, or sort the keys with Object.keys(map).sort().',
    );
  }
  const name = printer.fresh('k');
  return method(method(map, 'map', listOf(STRING), name, name), 'sort', listOf(STRING));
}

export function hasKey(printer: Printer, key: Expr, source: Expr): Cel {
  const { type } = printer.print(source);
  if (type.kind === 'map' && !argsOf(source, 'merge')) return hasOf(lookUp(printer, source, key, false));
  if (type.schema && key.kind === 'literal') return hasOf(printer.print(member(source, String(key.value))));
  if (source.kind === 'object')
    return source.fields
      .map(([name]) => (typeof name === 'string' ? constant(name) : printString(printer, name)))
      .map((name) => binary(printString(printer, key), '==', name))
      .reduce(or, FALSE);
  return printer.refuse("Asking this value for a key has no equal in kro's CEL.", 'Compare the field with undefined.');
}

export function merge(printer: Printer, parts: readonly Expr[]): Cel {
  let all: Cel | undefined;
  for (const part of parts) {
    // Spreading a falsy value, as in `...(test && { … })`, adds nothing.
    const spread =
      part.kind === 'conditional' && same(part.no, part.test)
        ? { ...part, no: { kind: 'literal', value: undefined } as const }
        : part;
    const given = printer.print(spread);
    // Where the test is known to be false, only it is left.
    if (given.type.kind === 'none' || given.type.kind === 'bool') continue;
    const values = valueType(given.type);
    if (!values || values.kind === 'bytes')
      printer.refuse('Only maps and object literals can be spread beside a map on kro.', 'List the fields by name.');
    const map = orFallback({ ...given, type: { kind: 'map', item: values } }, printObject(printer, []));
    // A field that is set to undefined takes an earlier value away.
    const unset =
      part.kind === 'object'
        ? part.fields.flatMap(([key, value]) => (typeof key === 'string' && printer.print(value).has ? quote(key) : []))
        : [];
    const [key, value] = [printer.fresh('k'), printer.fresh('v')];
    const kept =
      all && unset.length > 0
        ? method(all, 'transformMap', all.type, key, value, `!(${key} in [${unset.join(', ')}])`, value)
        : all;
    all = kept ? { ...method(dyn(kept), 'merge', unite(kept.type, map.type), dyn(map)), isDyn: false } : map;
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
  return values && method(list, 'transformMapEntry', { kind: 'map', item: values }, inner.fresh('i'), item, entries);
}

export function fromEntries(printer: Printer, source: Expr): Cel | undefined {
  const [key, value] = source.kind === 'collect' && source.value.kind === 'array' ? source.value.items : [];
  return source.kind === 'collect' && key && value
    ? mergeAll(printer, { ...source, value: record([[key, value]]) })
    : undefined;
}
