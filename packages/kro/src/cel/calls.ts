import { BOOKKEEPING } from '@trivet/core/kubernetes';
import type { Call, Expr } from '@trivet/tracking';
import type { MethodName } from '../expr/meanings.js';
import { argsOf, type OperationName, operationNameOf, withFallback } from '../expr/operations.js';
import { STATEFUL_LOOP } from '../symbolic/carriers.js';
import { SEE_THE_MANUAL } from '../symbolic/machine.js';
import { code, joined } from './code.js';
import {
  encodeComponent,
  hash,
  jsonText,
  jsonValue,
  parseDecimal,
  parseInteger,
  toNumber,
  typeName,
  urlPart,
} from './conversions.js';
import { only } from './failure.js';
import { asList, concatenate, distinct, listMethod } from './lists.js';
import { equality, isNull, isNullish, isUndefined, orFallback } from './logic.js';
import { hasKey, keys, lookUp, merge, mergeAll, omit } from './maps.js';
import { absolute, aggregate, arithmetic, comparison, integer, number, rounded } from './numbers.js';
import { matches, replaceMatches } from './patterns.js';
import type { Printer } from './printer.js';
import { among, constants, count, says, statusHas, statusText } from './statuses.js';
import { changedCase, decode, encode, printPart, printString, stringMethod, text, uniqueName } from './strings.js';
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
  isOfType,
  method,
  NEVER,
  not,
  operand,
  prefix,
  present,
  ternary,
} from './syntax.js';
import { INT, itemType, listOf, NONE, STRING, UNKNOWN } from './types.js';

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
    return kind === 'string' || kind === 'unknown' ? stringMethod(printer, source, name, args) : undefined;
  };
}

const untranslatable: Translation = () => undefined;

/** A count below zero gives no items. kro 0.9 agrees, but later engines fail on it. */
function range(printer: Printer, count: Expr): Cel {
  const whole = integer(printer, count);
  const [inner = count] = argsOf(count, 'Math.trunc') ?? [];
  const isLength = inner.kind === 'member' && inner.key === 'length';
  const isNeverNegative = isLength || Number(printer.state.facts.field(inner)?.schema.minimum) >= 0;
  return fn('lists.range', listOf(INT), isNeverNegative ? whole : atom(code`[${whole}, 0].max()`, INT));
}

/** The CEL for each operation. One that is added to `MEANINGS`, or to core, does not compile until it is here too. */
const TRANSLATIONS: Readonly<Record<OperationName, Translation>> = {
  known: (printer, a) => printer.with({ isLenient: false }).print(a),
  derived: itself,
  named: itself,
  required: (printer, a) => present(printer.print(a)),
  renamed: (printer, _a, _b, args) => printer.print(args.reduceRight((others, value) => withFallback(value, others))),
  sameContent: (printer, a, b) => binary(dyn(present(printer.print(a))), '==', present(printer.print(b))),
  only: (printer, a, b, [, , message]) =>
    only(printer.truth(b), printer.print(a), String(Reflect.get(message ?? {}, 'value'))),
  present(printer, a, message) {
    const value = printer.print(a);
    return value.type.kind === 'none'
      ? value
      : only(hasOf(value), present(value), String(Reflect.get(message, 'value')));
  },
  unfinished: (printer) => printer.refuse(STATEFUL_LOOP.problem, STATEFUL_LOOP.fix),
  secret: itself,
  default: (printer, a, b) => orFallback(printer.print(a), printer.print(b)),
  items: (printer, a) => orFallback(printer.print(a), atom('[]', listOf(NONE))),
  assumed(printer, a, b) {
    const [field, fallback] = [printer.print(a), printer.print(b)];
    return field.type.kind === 'unknown'
      ? { ...orFallback({ ...field, type: fallback.type }, fallback), isDyn: true }
      : orFallback(field, fallback);
  },
  among,
  constants,
  count,
  statusHas,
  statusText,
  says,
  checked(printer, a, b) {
    const value = printer.print(a);
    return { ...ternary(printer.truth(b), value, NEVER), has: value.has };
  },
  cel: written,
  own,

  '!': (printer, a) => not(printer.truth(a)),
  Boolean: (printer, a) => printer.truth(a),
  nullish: isNullish,
  isNull,
  isUndefined,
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
      ? and(hasOf(value), isOfType(value, '[]'))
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
  Number: toNumber,
  parseInt: parseInteger,
  parseFloat: parseDecimal,
  'Math.floor': (printer, a) => rounded(printer, a, false),
  'Math.ceil': (printer, a) => rounded(printer, a, true),
  'Math.round': (printer, a) => rounded(printer, a, false, 0.5),
  'Math.trunc'(printer, a) {
    const value = number(printer, a);
    return value.type === INT ? value : fn('int', INT, value);
  },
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
  replaceMatches: (printer, _a, _b, args) => replaceMatches(printer, args),
  hash: (printer, _a, _b, args) => hash(printer, args),
  encodeURIComponent: encodeComponent,
  jsonValue,
  jsonText,
  urlPart,
  base64: (printer, a) => encode(argsOf(a, 'String') ? text(printer, a) : printer.print(a)),
  unbase64: decode,
  secretValue: decode,
  uniqueName: (printer, _a, _b, args) => uniqueName(printer, args),

  spread: (printer, a) => present(asList(printer, a)),
  concat(printer, _a, _b, args) {
    const runs = args.map((run) => asList(printer, run));
    return concatenate(runs, args[0]?.kind === 'array');
  },
  range,
  distinct,
  sorted,
  merge: (printer, _a, _b, args) => merge(printer, args),
  mergeAll,
  get: (printer, a, b) => lookUp(printer, a, b, false),
  entry: (printer, a, b) => lookUp(printer, a, b, true),
  in: hasKey,
  'Object.keys': (printer, a) => keys(printer, a, false),
  omit,
  keyCount: (printer, a) => fn('size', INT, printer.print(a)),

  '.toUpperCase': (printer, a) => changedCase(printer, a, 'toUpperCase'),
  '.toLowerCase': (printer, a) => changedCase(printer, a, 'toLowerCase'),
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
  '.lastIndexOf': methodOf('lastIndexOf', 'both'),
  '.slice': methodOf('slice', 'both'),
  '.at': methodOf('at', 'both'),
  '.concat': methodOf('concat', 'both'),
  '.filter': methodOf('filter', 'list'),
  '.find': methodOf('find', 'list'),
  '.some': methodOf('some', 'list'),
  '.every': methodOf('every', 'list'),
  '.join': methodOf('join', 'list'),
  '.flat': methodOf('flat', 'list'),
  '.toReversed': methodOf('toReversed', 'list'),

  // The trace writes the first two as the negation of another, and the others only for operands that it knows.
  '!==': untranslatable,
  '!=': untranslatable,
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
  return printer.refuse(problem, SEE_THE_MANUAL);
}
