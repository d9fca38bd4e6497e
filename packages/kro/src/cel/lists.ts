import { type Collect, describe, type Expr, list as listExpr, member, same } from '@trivet/tracking';
import type { MethodName } from '../expr/meanings.js';
import { argsOf, op } from '../expr/operations.js';
import { code, joined } from './code.js';
import { equality } from './logic.js';
import { lookUp } from './maps.js';
import { toDouble } from './numbers.js';
import { asJson } from './paths.js';
import type { Binding, Printer } from './printer.js';
import { bounds, stringify, text } from './strings.js';
import {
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
  optionalOf,
  present,
  variable,
} from './syntax.js';
import { BOOL, INT, isNumber, isScalar, itemType, listOf, NONE, STRING, UNKNOWN, unite } from './types.js';

export function printList(printer: Printer, exprs: readonly Expr[]): Cel {
  let items = exprs.map((item) => printer.print(item));
  const hasHoles = items.some(({ has }) => has);
  items = items.filter(({ type }) => type.kind !== 'none');
  if (items.every(({ type }) => isNumber(type)) && items.some(({ type }) => type !== INT)) items = items.map(toDouble);
  const entries = items.map((item) => (item.has ? joined(['?', optionalOf(item)]) : item));
  return atom(bracketed('[', entries, ']'), listOf(items.map(({ type }) => type).reduce(unite, NONE), hasHoles));
}

/** A name for an item of `list`: the singular of its field, where there is one. */
export function itemName(list: Expr): string {
  const [inner] = list.kind === 'call' ? list.args : list.kind === 'conditional' ? [list.no] : [];
  if (argsOf(list, 'Object.keys')) return 'key';
  if (argsOf(list, 'range')) return 'index';
  if (list.kind === 'member' && list.key === 'conditions') return 'c';
  if (inner) return itemName(inner);
  const plural = String((list.kind === 'member' ? list.key : list.kind === 'read' && list.path.at(-1)) || '');
  return /^[a-z][a-zA-Z0-9]*s$/.test(plural)
    ? plural
        .replace(/ies$/, 'ys')
        .replace(/(ss|sh|ch|x)es$/, '$1s')
        .slice(0, -1)
    : 'e';
}

export function asList(printer: Printer, expr: Expr): Cel {
  const list = printer.print(expr);
  if (list.type.kind === 'unknown') return { ...dyn(list), type: listOf(UNKNOWN) };
  if (list.type.kind !== 'list')
    printer.refuse(
      `${describe(expr)} is a ${list.type.kind}, and this needs a list.`,
      'For a map use Object.entries, and for text split.',
    );
  return list;
}

/** The variable for an item of `list`, whose expression is `source`. */
export function itemOf(printer: Printer, source: Expr, list: Cel, name = printer.fresh(itemName(source))): Binding {
  if (list.type.hasHoles)
    printer.refuse(
      'This list may have undefined items, which CEL cannot hold.',
      'Filter the items first, and then map them.',
    );
  const [keyOf] = argsOf(argsOf(source, 'sorted')?.[0] ?? source, 'Object.keys') ?? [];
  const type = itemType(list.type);
  return {
    ...variable(name, type, list.isDyn || (!list.type.schema && !isScalar(type) && !type.schema)),
    keyOf,
    itemOf: source,
  };
}

export function printCollect(printer: Printer, { list: source, variable: name, value: body }: Collect): Cel {
  const list = asList(printer, source);
  if (list.text === '[]') return list;
  const item = itemOf(printer, source, list);
  const value = printer.bind(name, item).print(body);
  if (value.type.kind === 'none') return atom('[]', listOf(NONE, true));
  const type = listOf(value.type, Boolean(value.has));
  return { ...method(list, 'map', type, item, ...(value.has ? [value.has] : []), value), has: list.has };
}

/** A list that is CEL's own. One that is read from an object keeps that field's rules, such as merging by key. */
export function copied(printer: Printer, list: Cel): Cel {
  const name = printer.fresh('e');
  return list.type.schema || list.isDyn
    ? method(list, 'map', { ...list.type, item: itemType(list.type), schema: undefined }, name, name)
    : list;
}

/** A few lists of scalars are joined with `+`. More would nest too deeply. */
const MOST_ADDED = 3;

/**
 * `+` follows the rules of its left side, which a list that is read from an object brings along: it merges by key, drops
 * repeats, and fails on an object literal. `flatten` has no such rules.
 */
export function concatenate(runs: readonly Cel[], startsWithLiteral = false): Cel {
  const lists = runs.filter((run) => run.text !== '[]');
  const type = runs.map((run) => run.type).reduce(unite, listOf(NONE));
  const [first = atom('[]', type), ...rest] = lists;
  if (rest.length === 0) return { ...present(first), type: { ...first.type, hasHoles: type.hasHoles } };
  const isSimple =
    isScalar(itemType(type)) && lists.every((run) => [itemType(type), NONE].includes(itemType(run.type)));
  const isPlainField =
    first.type.schema !== undefined &&
    !first.type.schema.uniqueItems &&
    !first.type.schema['x-kubernetes-list-type'] &&
    rest.length === 1;
  if (
    isSimple &&
    lists.length <= MOST_ADDED &&
    ((startsWithLiteral && first === runs[0] && !first.type.hasHoles) || isPlainField)
  ) {
    return rest.reduce((all, run) => binary(all, '+', run, type), first);
  }
  const flat = method(atom(bracketed('[', lists, ']'), UNKNOWN), 'flatten', type);
  return isSimple ? { ...flat, isDyn: lists.some(({ isDyn }) => isDyn) } : dyn(flat);
}

export function join(printer: Printer, list: Cel, separator: Cel): Cel {
  if (list.text === '[]') return constant('');
  const item = itemOf(printer, listExpr([]), list);
  const shown = stringify(printer, asJson(printer, item));
  const texts =
    shown.text === item.text || item.type.kind === 'none' ? list : method(list, 'map', listOf(STRING), item, shown);
  return method(texts, 'join', STRING, separator);
}

const MACROS: Readonly<Record<string, string>> = { filter: 'filter', find: 'filter', some: 'exists', every: 'all' };

function ask(
  printer: Printer,
  name: string,
  source: Expr,
  { params: [param = ''], body }: Expr & { kind: 'lambda' },
): Cel {
  let list = asList(printer, source);
  // Filtering for truth is the one way to be rid of undefined items, and CEL's list is rid of them already.
  if (
    name === 'filter' &&
    same(argsOf(argsOf(body, '!')?.[0] ?? body, '!')?.[0] ?? body, { kind: 'variable', name: param })
  ) {
    list = { ...list, type: { ...list.type, hasHoles: false } };
  }
  const item = itemOf(printer, source, list);
  const isList = name === 'filter' || name === 'find';
  const result = method(
    list,
    MACROS[name] ?? name,
    isList ? listOf(item.type) : BOOL,
    item,
    printer.bind(param, item).truth(body),
  );
  if (name !== 'find') return { ...result, has: list.has };
  const first = code`${result}[?0]`;
  return {
    ...atom(code`${result}[0]`, item.type, item.isDyn),
    has: atom(code`${first}.hasValue()`, BOOL),
    optional: first,
  };
}

function includes(printer: Printer, source: Expr, list: Cel, sought: Cel): Cel {
  const item = itemOf(printer, source, list);
  if (item.type === sought.type && isScalar(item.type)) return and(hasOf(sought), binary(sought, 'in', list));
  return item.type.kind === 'none' ? FALSE : method(list, 'exists', BOOL, item, equality(printer, item, sought, false));
}

/** A method of a list, or `undefined` if this call has no translation. */
export function listMethod(printer: Printer, source: Expr, name: MethodName, args: readonly Expr[]): Cel | undefined {
  const [first, second] = args;
  if (first?.kind === 'lambda') return ask(printer, name, source, first);
  const list = asList(printer, source);
  const own = listOf(itemType(list.type), list.type.hasHoles);
  switch (name) {
    case 'join':
      return join(printer, list, first ? text(printer, first) : constant(','));
    case 'includes':
      return first && !second ? includes(printer, source, list, printer.print(first)) : undefined;
    case 'indexOf': {
      const sought = first && printer.print(first);
      return sought &&
        !second &&
        !sought.has &&
        isScalar(sought.type) &&
        [sought.type, NONE].includes(itemOf(printer, source, list).type)
        ? method(list, 'indexOf', INT, sought)
        : undefined;
    }
    case 'concat': {
      const parts = args.map((arg) => printer.print(arg));
      if (parts.some(({ type, has }) => type.kind === 'unknown' || (has && type.kind === 'list'))) return undefined;
      return concatenate([
        list,
        ...parts.map((part, index) =>
          part.type.kind === 'list' ? part : printList(printer, args.slice(index, index + 1)),
        ),
      ]);
    }
    case 'flat': {
      const inner = itemType(list.type);
      return inner.kind === 'list'
        ? method(list, 'flatten', { ...inner, hasHoles: inner.hasHoles || own.hasHoles })
        : inner.kind === 'unknown'
          ? undefined
          : list;
    }
    case 'slice':
      return own.hasHoles ? undefined : first ? method(list, 'slice', own, ...bounds(printer, list, args, true)) : list;
    case 'toReversed':
      return method(list, 'reverse', own);
    case 'at':
      if (first?.kind !== 'literal' || typeof first.value !== 'number') return undefined;
      return first.value >= 0
        ? printer.print(member(source, first.value))
        : lookUp(printer, source, op('+', member(source, 'length'), first), false);
    default:
      return undefined;
  }
}

export function distinct(printer: Printer, source: Expr): Cel | undefined {
  const list = asList(printer, source);
  // JavaScript tells equal objects apart.
  const isComparable = isScalar(itemType(list.type)) && !list.type.hasHoles;
  return isComparable ? method(list, 'distinct', listOf(itemType(list.type))) : undefined;
}
