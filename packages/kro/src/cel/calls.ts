import { BOOKKEEPING } from '@trivet/core/kubernetes';
import type { Call, Expr } from '@trivet/tracking';
import type { MethodName } from '../symbolic/meanings.js';
import { argsOf, type OperationName, operationNameOf } from '../symbolic/operations.js';
import { joined } from './code.js';
import { asList, concatenate, listMethod } from './lists.js';
import { equality, isNullish, orFallback } from './logic.js';
import { fromEntries, hasKey, keys, lookUp, merge, mergeAll } from './maps.js';
import { absolute, aggregate, arithmetic, comparison, number, rounded } from './numbers.js';
import type { Printer } from './printer.js';
import { decode, encode, matches, printPart, printString, stringMethod, text, uniqueName } from './strings.js';
import {
  and,
  atom,
  binary,
  type Cel,
  constant,
  dyn,
  FALSE,
  fn,
  hasOf,
  method,
  NEVER,
  not,
  operand,
  prefix,
  present,
  ternary,
} from './syntax.js';
import { INT, isNumber, itemType, listOf, NONE, STRING, UNKNOWN } from './types.js';

type Translation = (printer: Printer, a: Expr, b: Expr, args: readonly Expr[]) => Cel | undefined;

const itself: Translation = (printer, a) => printer.print(a);
const ordering =
  (operator: '<' | '<=' | '>' | '>='): Translation =>
  (printer, a, b) =>
    comparison(printer, operator, printer.print(a), printer.print(b));
const computing =
  (operator: '-' | '*' | '/' | '%'): Translation =>
  (printer, a, b) =>
    arithmetic(printer, operator, a, b);

const plus: Translation = (printer, a, b) => {
  const isText = [a, b].map((side) => printer.print(side)).some(({ type, has }) => type === STRING && !has);
  return isText
    ? binary(printString(printer, a), '+', printString(printer, b), STRING)
    : arithmetic(printer, '+', a, b);
};

const TYPE_NAMES: Readonly<Record<string, string>> = {
  bool: 'boolean',
  int: 'number',
  double: 'number',
  string: 'string',
  list: 'object',
  map: 'object',
  object: 'object',
  none: 'undefined',
};

const typeName: Translation = (printer, a) => {
  const value = printer.print(a);
  const name = TYPE_NAMES[value.type.kind];
  return name === undefined ? undefined : ternary(hasOf(value), constant(name), constant('undefined'));
};

const own: Translation = (printer, a) => {
  const map = orFallback(printer.print(a), atom('{}', { kind: 'map', item: STRING }));
  const [key, value] = [printer.fresh('k'), printer.fresh('v')];
  return method(map, 'transformMap', map.type, key, value, `!${key}.matches(${constant(BOOKKEEPING).text})`, value);
};

const sorted: Translation = (printer, a) => {
  const [map] = argsOf(a, 'Object.keys') ?? [];
  if (map) return keys(printer, map, true);
  const list = asList(printer, a);
  // JavaScript sorts numbers as text.
  return itemType(list.type) === STRING ? method(list, 'sort', listOf(STRING)) : undefined;
};

/** The text of the `cel` tag: its pieces, and between them the values. */
const written: Translation = (printer, _a, _b, [pieces, ...values]) => {
  const texts = pieces?.kind === 'array' ? pieces.items.map((piece) => String(Reflect.get(piece, 'value'))) : [];
  const last = texts.length - 1;
  const parts = texts.flatMap((piece, index) => {
    const start = index === 0 ? piece.trimStart() : piece;
    const value = values[index];
    return [index === last ? start.trimEnd() : start, value ? operand(printer.print(value)) : ''];
  });
  return { ...joined(parts), level: 0, type: UNKNOWN };
};

/** A method, for a receiver that may be text or a list. One of unknown type is taken to be whatever has the method. */
function methodOf(name: MethodName, owner: 'text' | 'list' | 'both'): Translation {
  return (printer, source, _b, [, ...args]) => {
    const self = printer.print(source);
    const { kind } = self.type;
    if (kind === 'none') return self;
    if (kind === 'list' || (kind === 'unknown' && owner === 'list')) return listMethod(printer, source, name, args);
    if (kind === 'unknown' && owner === 'both') {
      const fix = 'Read it from a typed kind, or write `${value}` for text.';
      printer.refuse(`${name} needs to know whether this is text or a list.`, fix);
    }
    return kind === 'string' || kind === 'unknown' ? stringMethod(printer, present(self), name, args) : undefined;
  };
}

const untranslatable: Translation = () => undefined;

/** The CEL for each operation. One that is added to `MEANINGS`, or to core, does not compile until it is here too. */
const TRANSLATIONS: Readonly<Record<OperationName, Translation>> = {
  known: (printer, a) => printer.with({ isLenient: false }).print(a),
  derived: itself,
  secret: itself,
  default: (printer, a, b) => orFallback(printer.print(a), printer.print(b)),
  items: (printer, a) => orFallback(printer.print(a), atom('[]', listOf(NONE))),
  assumed(printer, a, b) {
    const [field, fallback] = [printer.print(a), printer.print(b)];
    return field.type.kind === 'unknown'
      ? { ...orFallback({ ...field, type: fallback.type }, fallback), isDyn: true }
      : orFallback(field, fallback);
  },
  checked(printer, a, b) {
    const value = printer.print(a);
    return { ...ternary(printer.truth(b), value, NEVER), has: value.has };
  },
  cel: written,
  own,

  '!': (printer, a) => not(printer.truth(a)),
  Boolean: (printer, a) => printer.truth(a),
  nullish: isNullish,
  typeof: typeName,
  '===': (printer, a, b) => equality(printer, printer.print(a), printer.print(b), false),
  '==': (printer, a, b) => equality(printer, printer.print(a), printer.print(b), true),
  '<': ordering('<'),
  '<=': ordering('<='),
  '>': ordering('>'),
  '>=': ordering('>='),
  'Array.isArray'(printer, a) {
    const value = printer.print(a);
    return value.type.kind === 'unknown'
      ? and(hasOf(value), binary(fn('type', UNKNOWN, dyn(value)), '==', atom('type([])', UNKNOWN)))
      : value.type.kind === 'list'
        ? hasOf(value)
        : FALSE;
  },

  '+': plus,
  '-': computing('-'),
  '*': computing('*'),
  '/': computing('/'),
  '%': computing('%'),
  negate: (printer, a) => prefix('-', number(printer, a)),
  Number: (printer, a) => (isNumber(printer.print(a).type) ? number(printer, a) : undefined),
  'Math.floor': (printer, a) => rounded(printer, a, false),
  'Math.ceil': (printer, a) => rounded(printer, a, true),
  'Math.round': (printer, a) => rounded(printer, a, false, 0.5),
  'Math.trunc': (printer, a) => fn('int', INT, number(printer, a)),
  'Math.abs': absolute,
  'Math.min': (printer, a) => aggregate(printer, 'min', a),
  'Math.max': (printer, a) => aggregate(printer, 'max', a),
  sum: (printer, a) => aggregate(printer, 'sum', a),

  String: printString,
  nameStep(printer, a) {
    const step = printPart(printer, a);
    const isLower = printer.state.facts
      .field(argsOf(a, 'String')?.[0] ?? a)
      ?.schema.enum?.every((each) => `${each}` === `${each}`.toLowerCase());
    return isLower || printer.print(a).type === INT ? step : method(step, 'lowerAscii', STRING);
  },
  matches: (printer, _a, _b, args) => matches(printer, args),
  base64: (printer, a) => encode(argsOf(a, 'String') ? text(printer, a) : printer.print(a)),
  unbase64: decode,
  secretValue: decode,
  uniqueName: (printer, _a, _b, args) => uniqueName(printer, args),

  spread: (printer, a) => present(asList(printer, a)),
  concat: (printer, _a, _b, args) =>
    concatenate(
      printer,
      args.map((run) => asList(printer, run)),
    ),
  sorted,
  merge: (printer, _a, _b, args) => merge(printer, args),
  mergeAll,
  get: (printer, a, b) => lookUp(printer, a, b, false),
  entry: (printer, a, b) => lookUp(printer, a, b, true),
  in: hasKey,
  'Object.keys': (printer, a) => keys(printer, a, false),
  'Object.fromEntries': fromEntries,

  '.toUpperCase': methodOf('toUpperCase', 'text'),
  '.toLowerCase': methodOf('toLowerCase', 'text'),
  '.trim': methodOf('trim', 'text'),
  '.startsWith': methodOf('startsWith', 'text'),
  '.endsWith': methodOf('endsWith', 'text'),
  '.substring': methodOf('substring', 'text'),
  '.charAt': methodOf('charAt', 'text'),
  '.split': methodOf('split', 'text'),
  '.replace': methodOf('replace', 'text'),
  '.replaceAll': methodOf('replaceAll', 'text'),
  '.includes': methodOf('includes', 'both'),
  '.indexOf': methodOf('indexOf', 'both'),
  '.slice': methodOf('slice', 'both'),
  '.at': methodOf('at', 'both'),
  '.concat': methodOf('concat', 'both'),
  '.map': methodOf('map', 'list'),
  '.filter': methodOf('filter', 'list'),
  '.find': methodOf('find', 'list'),
  '.some': methodOf('some', 'list'),
  '.every': methodOf('every', 'list'),
  '.join': methodOf('join', 'list'),
  '.flat': methodOf('flat', 'list'),
  '.toReversed': methodOf('toReversed', 'list'),

  // The trace writes these three as the negation of another, or never lets them out.
  '!==': untranslatable,
  '!=': untranslatable,
  unfinished: untranslatable,
  '**': untranslatable,
  '&': untranslatable,
  '|': untranslatable,
  '^': untranslatable,
  '<<': untranslatable,
  '>>': untranslatable,
  '>>>': untranslatable,
  instanceof: untranslatable,
};

export function printCall(printer: Printer, call: Call): Cel {
  const name = operationNameOf(call);
  const { args } = call;
  const cel = name && TRANSLATIONS[name](printer, args[0] as Expr, args[1] as Expr, args);
  if (cel) return cel;
  const problem = `This use of ${call.name.replace(/^\./, '')} has no equal in kro's CEL.`;
  return printer.refuse(problem, 'See docs/typescript.md for what compiles.');
}
