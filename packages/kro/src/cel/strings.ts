import { isScalarSchema } from '@trivet/core/schema';
import { type Expr, literal, type Template } from '@trivet/tracking';
import type { MethodName } from '../expr/meanings.js';
import { argsOf, op } from '../expr/operations.js';
import { code, joined } from './code.js';
import { only } from './failure.js';
import { join, listMethod } from './lists.js';
import { either, orFallback } from './logic.js';
import { integer } from './numbers.js';
import { rawPath } from './paths.js';
import type { Printer } from './printer.js';
import {
  atom,
  binary,
  bracketed,
  type Cel,
  constant,
  dyn,
  fn,
  isOfType,
  method,
  not,
  present,
  quote,
  ternary,
  variable,
} from './syntax.js';
import { BOOL, DOUBLE, INT, listOf, STRING, UNKNOWN } from './types.js';

/** `string` writes 1000000.5 as 1.0000005e+06. JSON has JavaScript's form, and adding zero takes the sign off -0. */
const fraction = (cel: Cel): Cel => fn('json.marshal', STRING, binary(cel, '+', atom('0.0', DOUBLE), DOUBLE));

/** A value as the text that JavaScript makes of it. */
export function stringify(printer: Printer, cel: Cel): Cel {
  const { kind, schema } = cel.type;
  if (kind === 'string' || kind === 'none') return present(cel);
  if (kind === 'list') return join(printer, cel, constant(','));
  if (kind === 'double') return fraction(cel);
  if (kind === 'int' || kind === 'bool' || schema?.['x-kubernetes-int-or-string']) return fn('string', STRING, cel);
  if (kind !== 'unknown')
    printer.refuse('An object cannot be part of a string.', 'Use its fields, or `JSON.stringify(value)`.');
  const value = variable(printer.fresh('v'), UNKNOWN, true);
  const converted = ternary(isOfType(value, '0.0'), fn('json.marshal', STRING, value), fn('string', STRING, value));
  return fn('cel.bind', STRING, value, dyn(cel), converted);
}

/** `String(value)`, which is "undefined" for an absent one. */
export function printString(printer: Printer, expr: Expr): Cel {
  if (expr.kind === 'literal') return constant(String(expr.value));
  const cel = printer.print(expr);
  // Each branch is converted by itself, since they may be of different types.
  if (expr.kind === 'conditional' && (cel.type.kind === 'unknown' || cel.type.kind === 'double')) {
    const branch = (value: Expr, holds: boolean): Cel => printString(printer.given(expr.test, holds), value);
    return either(printer.truth(expr.test), branch(expr.yes, true), branch(expr.no, false));
  }
  if (cel.type.kind === 'none') return constant('undefined');
  return orFallback(
    cel.type === STRING ? cel : { ...stringify(printer, cel), has: cel.isSet ?? cel.has },
    constant('undefined'),
  );
}

export const printPart = (printer: Printer, part: Expr): Cel =>
  part.kind === 'literal' ? constant(String(part.value)) : stringify(printer, printer.print(part));

/** A longer chain of `+` would nest too deeply for CEL's parser. */
export const MOST_PARTS = 40;

export function printTemplate(printer: Printer, { parts }: Template): Cel {
  const texts = parts.map((part) => printPart(printer, part));
  if (texts.length > MOST_PARTS) return method(atom(bracketed('[', texts, ']'), listOf(STRING)), 'join', STRING, '""');
  return texts.reduce((left, right) => binary(left, '+', right, STRING));
}

export function text(printer: Printer, expr: Expr | undefined): Cel {
  const cel = expr && printer.print(expr);
  if (cel && !cel.has && (cel.type === STRING || cel.type.kind === 'unknown')) return cel;
  return printer.refuse(
    'This argument must be a string that is always set.',
    'Write `${value}`, or give it a default with ??.',
  );
}

const extreme = (name: string, a: Cel, b: Cel): Cel => method(atom(code`[${a}, ${b}]`, listOf(INT)), name, INT);

/** A position as `slice` reads it: from the end if negative, and never outside the text or list. */
function position(printer: Printer, expr: Expr, size: Cel, fromEnd: boolean): Cel {
  const index = integer(printer, expr);
  const below = fromEnd ? extreme('max', binary(size, '+', index, INT), constant(0)) : constant(0);
  if (expr.kind !== 'literal') return ternary(binary(index, '<', constant(0)), below, extreme('min', index, size));
  return expr.value === 0 ? index : Number(expr.value) < 0 ? below : extreme('min', index, size);
}

/** The bounds of `slice` or `substring`, which CEL wants in order and in range. */
export function bounds(printer: Printer, whole: Cel, [from, to]: readonly Expr[], isSlice: boolean): [Cel, Cel] {
  const size = fn('size', INT, whole);
  const start = from ? position(printer, from, size, isSlice) : constant(0);
  if (!to) return [start, size];
  const end = position(printer, to, size, isSlice);
  const isOrdered =
    start.text === '0' ||
    (from?.kind === 'literal' &&
      to.kind === 'literal' &&
      Number(from.value) >= 0 &&
      Number(from.value) <= Number(to.value));
  return isOrdered ? [start, end] : [isSlice ? start : extreme('min', start, end), extreme('max', start, end)];
}

const CASES: Readonly<Record<string, readonly [method: string, unchanged: string]>> = {
  toUpperCase: ['upperAscii', '\\p{Ll}'],
  toLowerCase: ['lowerAscii', '[\\p{Lu}\\p{Lt}]'],
};

/** Whether a text is sure to be ASCII: a name from the instance's metadata, a number, or a member of an enum. */
function isAscii(printer: Printer, expr: Expr): boolean {
  const isPlain = (value: unknown): boolean => /^[ -~\n]*$/.test(String(value));
  const schema = printer.state.facts.field(expr)?.schema;
  if (schema)
    return (
      schema.enum?.every(isPlain) ?? (schema.type !== 'string' ? isScalarSchema(schema) : schema.format === 'name')
    );
  if (expr.kind === 'literal') return isPlain(expr.value);
  const parts =
    expr.kind === 'conditional' ? [expr.yes, expr.no] : expr.kind === 'template' ? expr.parts : argsOf(expr, 'String');
  return parts?.every((part) => isAscii(printer, part)) === true;
}

/** CEL changes the case of ASCII letters alone, so it must fail where another is left. */
export function changedCase(printer: Printer, source: Expr, name: 'toUpperCase' | 'toLowerCase'): Cel | undefined {
  const self = printer.print(source);
  if (self.type.kind !== 'string' && self.type.kind !== 'unknown') return self.type.kind === 'none' ? self : undefined;
  const [change = '', unchanged = ''] = CASES[name] ?? [];
  const changed = method(present(self), change, STRING);
  if (isAscii(printer, source)) return changed;
  return only(not(method(changed, 'matches', BOOL, quote(unchanged))), changed, `${name} met a letter beyond ASCII`);
}

const SEARCHES: Readonly<Record<string, string>> = {
  startsWith: 'startsWith',
  endsWith: 'endsWith',
  includes: 'contains',
  indexOf: 'indexOf',
  lastIndexOf: 'lastIndexOf',
};

/** A method of a string, or `undefined` if this call has no translation. */
export function stringMethod(printer: Printer, source: Expr, name: MethodName, args: readonly Expr[]): Cel | undefined {
  const self = present(printer.print(source));
  const [first, second] = args;
  const search = SEARCHES[name];
  if (name === 'trim') return method(self, name, STRING);
  if (search && !second) return method(self, search, /indexOf/i.test(name) ? INT : BOOL, text(printer, first));
  switch (name) {
    case 'slice':
    case 'substring':
      return method(
        self,
        'substring',
        STRING,
        ...bounds(printer, self, args, name === 'slice').slice(0, second ? 2 : 1),
      );
    case 'charAt':
      return first?.kind === 'literal' && Number.isInteger(first.value) && Number(first.value) >= 0
        ? stringMethod(printer, source, 'slice', [first, { ...first, value: Number(first.value) + 1 }])
        : undefined;
    case 'at': {
      const characters = first && op('.split', source, literal(''));
      return characters && listMethod(printer, characters, name, args);
    }
    case 'split':
      return first && !second ? method(self, 'split', listOf(STRING), text(printer, first)) : undefined;
    case 'concat':
      return args.reduce<Cel>((all, arg) => binary(all, '+', printString(printer, arg), STRING), self);
    case 'replace':
    case 'replaceAll':
      // The trace has put a check around a replacement that is computed.
      if (!second || (second.kind === 'literal' && /\$[$&`']/.test(String(second.value)))) {
        printer.refuse(
          'JavaScript expands $& and the like in a replacement, and CEL does not.',
          "Use a replacement without them, or `text.split('a').join('b')`.",
        );
      }
      return method(
        self,
        'replace',
        STRING,
        text(printer, first),
        printString(printer, second),
        ...(name === 'replace' ? ['1'] : []),
      );
    default:
      return undefined;
  }
}

export const encode = (value: Cel): Cel => ({
  ...fn('base64.encode', STRING, fn('bytes', UNKNOWN, value)),
  has: value.has,
});

/** Base64 text decoded, without a round trip where kro has the plain value already. */
export function decode(printer: Printer, expr: Expr): Cel {
  const [inner] = argsOf(expr, 'secret') ?? argsOf(expr, 'known') ?? [];
  const [plain] = argsOf(expr, 'base64') ?? [];
  if (inner) return decode(printer, inner);
  if (plain) return printer.print(plain);
  if (expr.kind === 'conditional') {
    return either(
      printer.truth(expr.test),
      decode(printer.given(expr.test), expr.yes),
      decode(printer.given(expr.test, false), expr.no),
    );
  }
  const cel = expr.kind === 'read' || expr.kind === 'member' ? rawPath(printer, expr) : printer.print(expr);
  if (cel.type.kind === 'none') return cel;
  const isBytes = cel.type.kind === 'bytes' && !Reflect.get(cel, 'isRaw');
  return { ...fn('string', STRING, isBytes ? cel : fn('base64.decode', UNKNOWN, printer.print(expr))), has: cel.has };
}

/** The same steps as core's `uniqueName`. */
export function uniqueName(printer: Printer, parts: readonly Expr[]): Cel {
  const list = code`[${joined(
    parts.map((part) => printPart(printer, part)),
    ', ',
  )}]`;
  const [all, stem] = [printer.fresh('parts'), printer.fresh('stem')];
  const words = `${all}.join("-").findAll("[A-Za-z0-9]+").join("-").lowerAscii().find("^.{0,53}[^-]")`;
  const suffix = `base64.encode(hash.sha256(${all}.join("\\n"))).findAll("[A-Za-z0-9]", 8).join("").lowerAscii()`;
  return atom(
    code`cel.bind(${all}, ${list},\n  cel.bind(${stem}, ${words},\n    (${stem} == "" ? "" : ${stem} + "-") + ${suffix}))`,
    STRING,
  );
}
