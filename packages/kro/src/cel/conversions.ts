// From text to numbers, hashes, JSON and the parts of a URL.
import { type Expr, find } from '@trivet/tracking';
import { argsOf } from '../expr/operations.js';
import { code } from './code.js';
import { only } from './failure.js';
import { either } from './logic.js';
import { number } from './numbers.js';
import type { Printer } from './printer.js';
import { printString, text } from './strings.js';
import {
  atom,
  binary,
  type Cel,
  constant,
  fn,
  isOfType,
  method,
  not,
  or,
  present,
  ternary,
  variable,
} from './syntax.js';
import { BOOL, DOUBLE, INT, isNumber, isScalar, itemType, listOf, STRING, UNKNOWN } from './types.js';

const constantOf = (expr: Expr | undefined): unknown => (expr?.kind === 'literal' ? expr.value : undefined);

const found = (value: Cel, pattern: string): Cel => method(value, 'find', STRING, constant(pattern));
const trimmed = (printer: Printer, expr: Expr): Cel => method(printString(printer, expr), 'trim', STRING);

const DECIMAL = '[+-]?(?:[0-9]+\\.?[0-9]*|\\.[0-9]+)(?:[eE][+-]?[0-9]+)?';

// Where JavaScript gives NaN, nothing is found, and the conversion of "" fails.

/** Without a radix JavaScript reads `0x10` as 16. The pattern then finds `0x`, on which `int` fails too. */
const digits = (printer: Printer, subject: Expr, radix: Expr | undefined): Cel =>
  found(trimmed(printer, subject), constantOf(radix) === 10 ? '^[+-]?[0-9]+' : '^[+-]?(?:0[xX]|[0-9]+)');

export const parseInteger = (printer: Printer, subject: Expr, radix: Expr): Cel =>
  fn('int', INT, digits(printer, subject, radix));

/** Whether a number is truthy, if it is one that may be NaN, as in `parseInt(text) || 80`. */
export function truthOfParsed(printer: Printer, expr: Expr): Cel | undefined {
  const [subject, radix] = argsOf(expr, 'parseInt') ?? [];
  return subject && method(digits(printer, subject, radix), 'matches', BOOL, '"[^0+-]"');
}

export const parseDecimal = (printer: Printer, subject: Expr): Cel =>
  fn('double', DOUBLE, found(trimmed(printer, subject), `^${DECIMAL}`));

export function toNumber(printer: Printer, subject: Expr): Cel | undefined {
  const value = printer.print(subject);
  if (isNumber(value.type) || value.has) return number(printer, subject);
  if (value.type === BOOL) return ternary(value, constant(1), constant(0));
  if (value.type !== STRING) return undefined;
  const plain = trimmed(printer, subject);
  return ternary(
    binary(plain, '==', constant('')),
    atom('0.0', DOUBLE),
    fn('double', DOUBLE, found(plain, `^${DECIMAL}$`)),
  );
}

const formatted = (format: string, value: Cel): Cel => method(constant(format), 'format', STRING, code`[${value}]`);

export function hash(printer: Printer, [algorithm, subject, encoding]: readonly Expr[]): Cel {
  const name = String(constantOf(algorithm)).toLowerCase().replace('-', '');
  const form = constantOf(encoding);
  if ((name !== 'sha256' && name !== 'md5') || (form !== 'hex' && form !== 'base64')) {
    printer.refuse(
      'kro has only sha256 and md5, as hex or base64.',
      "Write `createHash('sha256').update(text).digest('hex')`.",
    );
  }
  const bytes = fn(`hash.${name}`, UNKNOWN, text(printer, subject));
  return form === 'hex' ? formatted('%x', bytes) : fn('base64.encode', STRING, bytes);
}

export function encodeComponent(printer: Printer, subject: Expr): Cel {
  const [character, byte] = [variable(printer.fresh('c'), STRING), variable(printer.fresh('b'), STRING)];
  const bytes = method(formatted('%X', character), 'findAll', listOf(STRING), '".."');
  const escaped = method(
    method(bytes, 'map', listOf(STRING), byte, binary(constant('%'), '+', byte, STRING)),
    'join',
    STRING,
    '""',
  );
  const isKept = method(character, 'matches', BOOL, constant("[\\w.!~*'()-]"));
  const characters = method(printString(printer, subject), 'split', listOf(STRING), '""');
  return method(
    method(characters, 'map', listOf(STRING), character, ternary(isKept, character, escaped)),
    'join',
    STRING,
    '""',
  );
}

/** `json.marshal` sorts keys and has no indent, so it is right for an object only if JavaScript would do the same. */
export function jsonValue(printer: Printer, subject: Expr, isIndented: Expr): Cel {
  const value = present(printer.print(subject));
  const json = fn('json.marshal', STRING, value);
  const isLive = find(subject, (node) => node.kind === 'read') !== undefined;
  const isOfSpec =
    !isLive && find(subject, (node) => node.kind === 'object' || argsOf(node, 'merge') !== undefined) === undefined;
  const isFlat = value.type.kind === 'list' && isScalar(itemType(value.type));
  if (isScalar(value.type) || (!constantOf(isIndented) && (isFlat || (isOfSpec && value.type.kind !== 'unknown'))))
    return json;
  if (value.type.kind !== 'unknown') {
    printer.refuse(
      'kro would write the keys of this value in another order, or without the indent.',
      'Give `JSON.stringify` an object that names the fields.',
    );
  }
  // What would come out otherwise: any structure with an indent, keys that are numbers, and the keys of a live object.
  const differs = constantOf(isIndented) ? '^[[{].{2}' : isOfSpec ? ',"\\d+":' : '\\{';
  const isStructure = method(json, 'matches', BOOL, constant(differs));
  return only(
    or(isOfType(value, '""'), not(isStructure)),
    json,
    'kro would write this free-form value as other JSON text',
  );
}

const ESCAPED_BY_GO = ['<', '>', '&', '\u2028', '\u2029'];

/**
 * Go escapes five characters that JavaScript leaves alone. The text is cut at each escaped backslash first, so that
 * what only looks like such an escape stays as it is.
 */
export function jsonText(printer: Printer, subject: Expr): Cel {
  const part = variable(printer.fresh('part'), STRING);
  const backslash = constant('\\\\');
  const restore = (value: Cel, character: string): Cel => {
    const escaped = `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    return method(value, 'replace', STRING, constant(escaped), constant(character));
  };
  const parts = method(present(printer.print(subject)), 'split', listOf(STRING), backslash);
  return method(
    method(parts, 'map', listOf(STRING), part, ESCAPED_BY_GO.reduce(restore, part)),
    'join',
    STRING,
    backslash,
  );
}

const DEFAULT_PORTS = '{"http": "80", "https": "443", "ws": "80", "wss": "443", "ftp": "21"}';
const BYTE = '(?:25[0-5]|2[0-4]\\d|1?[1-9]?\\d|10\\d)';
/** The URLs that JavaScript takes apart as they are written: it has nothing to escape, fold or resolve in them. */
const PLAIN_URL = [
  '^[a-z][a-z\\d+.-]*://(?:[\\w.~%!$&*+,-]+(?::[\\w.~%!$&*+,-]+)?@)?',
  `(?:(?:[a-z\\d_-]+\\.)*[a-z][a-z\\d_-]*|(?:${BYTE}\\.){3}${BYTE})(?::(?:[1-9]\\d{0,3}|[1-5]\\d{4}))?`,
  '(?:/(?:[\\w~!$&*+,;=:@-][\\w.~%!$&*+,;=:@-]*)?)*(?:\\?[\\w.~%!$&*+,;=:@/?-]+)?(?:#[\\w.~/-]+)?$',
].join('');

export function urlPart(printer: Printer, subject: Expr, part: Expr): Cel | undefined {
  const whole = text(printer, subject);
  const parsed = fn('url', UNKNOWN, whole);
  const get = (name: string): Cel => method(parsed, name, STRING);
  const plus = (...parts: Cel[]): Cel => parts.reduce((all, each) => binary(all, '+', each, STRING));
  const isEmpty = (value: Cel): Cel => binary(value, '==', constant(''));
  const usualPort = atom(code`${DEFAULT_PORTS}[?${get('getScheme')}].orValue("")`, STRING);
  const isUsual = binary(get('getPort'), '==', usualPort);
  const host = ternary(isUsual, get('getHostname'), get('getHost'));
  const path = get('getEscapedPath');
  const login = method(found(whole, '//[^/?#]*@'), 'findAll', listOf(STRING), '"[^/:@]+"');
  const parts: Readonly<Record<string, Cel>> = {
    protocol: plus(get('getScheme'), constant(':')),
    username: atom(code`${login}[?0].orValue("")`, STRING),
    password: atom(code`${login}[?1].orValue("")`, STRING),
    hostname: get('getHostname'),
    host,
    port: ternary(isUsual, constant(''), get('getPort')),
    pathname: ternary(isEmpty(usualPort), path, ternary(isEmpty(path), constant('/'), path)),
    search: found(whole, '\\?[^#]*'),
    hash: found(whole, '#.*'),
    origin: ternary(isEmpty(usualPort), constant('null'), plus(get('getScheme'), constant('://'), host)),
  };
  const result = parts[String(constantOf(part))];
  const message = 'kro takes apart only plain URLs: a lower-case host, and no escapes that JavaScript would change';
  const isPlain = binary(
    method(whole, 'matches', BOOL, constant(PLAIN_URL)),
    '&&',
    not(method(whole, 'startsWith', BOOL, '"file:"')),
  );
  return result && only(isPlain, result, message);
}

const TYPE_NAMES: Readonly<Record<string, string>> = {
  bool: 'boolean',
  int: 'number',
  double: 'number',
  string: 'string',
  none: 'undefined',
};

export function typeName(printer: Printer, subject: Expr): Cel {
  const value = printer.print(subject);
  let name = constant(TYPE_NAMES[value.type.kind] ?? 'object');
  if (value.type.kind === 'unknown') {
    const examples = { '""': 'string', true: 'boolean', '0': 'number', '0.0': 'number' };
    for (const [example, type] of Object.entries(examples))
      name = ternary(isOfType(value, example), constant(type), name);
  }
  return either(value.isSet ?? value.has ?? constant(true), name, constant('undefined'));
}
