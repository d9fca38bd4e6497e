import { type Code, code, identifier, joined, type Part, toCode, WIDTH } from './code.js';
import { closedOver, finished } from './sharing.js';
import { BOOL, DOUBLE, INT, NONE, STRING, type Type, UNKNOWN } from './types.js';

const LEVELS = {
  '?': 1,
  '||': 2,
  '&&': 3,
  '==': 4,
  '!=': 4,
  '<': 4,
  '<=': 4,
  '>': 4,
  '>=': 4,
  in: 4,
  '+': 5,
  '-': 5,
  '*': 6,
  '/': 6,
  '%': 6,
} as const;
const UNARY = 7;
const ATOM = 8;

export type Operator = Exclude<keyof typeof LEVELS, '?'>;

/** A piece of CEL. Where the value may be absent, `text` assumes that it is there. */
export interface Cel extends Code {
  readonly level: number;
  readonly type: Type;
  /** CEL's own checker may see only `dyn` here. */
  readonly isDyn?: boolean | undefined;
  /** Whether the value is there, if it may not be. */
  readonly has?: Cel | undefined;
  /** For free-form data, which can hold a null: whether it is there at all. To `has`, a null is absent. */
  readonly isSet?: Cel | undefined;
  /** The value as a CEL optional, where there is a short way to say so. */
  readonly optional?: Code | undefined;
  /** The same test the other way round, where there is a better way than `!`. */
  readonly negation?: Cel | undefined;
}

export function atom(part: Part, type: Type, isDyn = false): Cel {
  const { text, names, aside } = toCode(part);
  return { text, names, aside, level: ATOM, type, isDyn };
}

export const variable = (name: string, type: Type, isDyn = false): Cel => atom(identifier(name), type, isDyn);

export const TRUE = atom('true', BOOL);
export const FALSE = atom('false', BOOL);
export const ABSENT: Cel = { ...atom('null', NONE), has: FALSE };

const within = (cel: Cel, least: number): Code => (cel.level < least ? code`(${cel})` : cel);
export const operand = (cel: Cel): Code => within(cel, ATOM);

/** A double-quoted literal, the only kind that kro's scanner understands. */
export const quote = (text: string): string =>
  JSON.stringify(text).replace(
    /[\u007f-\u009f\u2028\u2029\ufeff]/g,
    (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

export function constant(value: string | number | boolean | null | undefined): Cel {
  if (value === undefined) return ABSENT;
  if (value === null) return atom('null', UNKNOWN);
  if (typeof value === 'boolean') return value ? TRUE : FALSE;
  if (typeof value === 'string') return atom(quote(value), STRING);
  const level = value < 0 ? UNARY : ATOM;
  if (Number.isSafeInteger(value)) return { ...atom(String(value), INT), level };
  if (!Number.isFinite(value)) return atom(`double("${value}")`, DOUBLE);
  // Without a point or an exponent, CEL would read a large number as an int.
  return { ...atom(/[.e]/.test(String(value)) ? String(value) : `${value}.0`, DOUBLE), level };
}

export const fn = (name: string, type: Type, ...args: Part[]): Cel => atom(code`${name}(${joined(args, ', ')})`, type);

/** CEL's loops, with the number of variables that each binds. */
const LOOPS: Readonly<Record<string, number>> = {
  ...{ map: 1, filter: 1, exists: 1, all: 1, sortBy: 1 },
  ...{ transformList: 2, transformMap: 2, transformMapEntry: 2 },
};

export function method(receiver: Cel, name: string, type: Type, ...args: Part[]): Cel {
  const variables = args.slice(0, LOOPS[name] ?? 0).map((each) => toCode(each).text);
  const parts = variables.length === 0 ? args : args.map((each) => closedOver(variables, toCode(each)));
  return atom(code`${operand(receiver)}.${name}(${joined(parts, ', ')})`, type);
}

export const dyn = (cel: Cel): Cel =>
  cel.isDyn ? cel : { ...cel, ...code`dyn(${cel})`, level: ATOM, isDyn: true, optional: undefined };

const OPPOSITES: Partial<Record<Operator, Operator>> = { '==': '!=', '!=': '==' };

export function binary(left: Cel, operator: Operator, right: Cel, type: Type = BOOL): Cel {
  const level = LEVELS[operator];
  const isAssociative = operator === '&&' || operator === '||' || (operator === '+' && type.kind !== 'double');
  // Nobody should have to remember that && binds tighter than ||, or how comparisons chain.
  const least = (side: Cel, plain: number): number =>
    operator === '||' && side.level === LEVELS['&&'] ? ATOM : level === 4 ? 5 : plain;
  const write = (symbol: string): Cel => ({
    ...code`${within(left, least(left, level))} ${symbol} ${within(right, least(right, isAssociative ? level : level + 1))}`,
    level,
    type,
  });
  const opposite = OPPOSITES[operator];
  return {
    ...write(operator),
    isDyn: type !== BOOL && (left.isDyn || right.isDyn),
    negation: opposite && write(opposite),
  };
}

/** Whether a value has the same type as `example`. kro knows no names for types. */
export const isOfType = (value: Cel, example: string): Cel =>
  binary(fn('type', UNKNOWN, dyn(value)), '==', fn('type', UNKNOWN, example));

export const prefix = (symbol: string, cel: Cel): Cel => ({
  ...code`${symbol}${operand(cel)}`,
  level: UNARY,
  type: cel.type,
});

export function not(test: Cel): Cel {
  if (test === TRUE || test === FALSE) return test === TRUE ? FALSE : TRUE;
  return { ...(test.negation ?? prefix('!', test)), negation: test };
}

export const and = (a: Cel, b: Cel): Cel =>
  a === TRUE || b === FALSE ? b : b === TRUE || a === FALSE || a.text === b.text ? a : binary(a, '&&', b);
export const or = (a: Cel, b: Cel): Cel =>
  a === FALSE || b === TRUE ? b : b === FALSE || a === TRUE || a.text === b.text ? a : binary(a, '||', b);

/** `test ? yes : no`, for two values that CEL takes to be of one type. */
export function ternary(test: Cel, yes: Cel, no: Cel, type: Type = yes.type): Cel {
  if (test === TRUE || test === FALSE || yes.text === no.text) return test === FALSE ? no : yes;
  if (type === BOOL && (no === FALSE || yes === TRUE)) return no === FALSE ? and(test, yes) : or(test, no);
  if (type === BOOL && (yes === FALSE || no === TRUE)) return yes === FALSE ? and(not(test), no) : or(not(test), yes);
  if (test.level === UNARY && test.negation) return ternary(test.negation, no, yes, type);
  return { ...code`${within(test, 2)} ? ${within(yes, 2)} : ${no}`, level: 1, type, isDyn: yes.isDyn || no.isDyn };
}

/** The value where it is known to be there. */
export const present = (cel: Cel): Cel =>
  cel.has ? { ...cel, has: undefined, isSet: undefined, optional: undefined } : cel;

export const hasOf = (cel: Cel): Cel => cel.has ?? TRUE;

/** The value as a CEL optional. */
export const optionalOf = (cel: Cel): Code =>
  cel.optional ?? ternary(hasOf(cel), fn('optional.of', UNKNOWN, cel), atom('optional.none()', UNKNOWN));

/** An expression as it stands in a definition. */
export const embed = (cel: Cel): string => `\${${finished(cel)}}`;

/** A list or map literal: on one line if it fits, and otherwise with an entry a line. */
export function bracketed(open: string, entries: readonly Part[], close: string): Code {
  const line = code`${open}${joined(entries, ', ')}${close}`;
  if (line.text.length <= WIDTH && !line.text.includes('\n')) return line;
  const lines = entries.map((entry) => `  ${toCode(entry).text.replaceAll('\n', '\n  ')}`);
  return { ...line, text: `${open}\n${lines.join(',\n')}\n${close}` };
}

/** An error of the kind that kro takes for "not there yet". */
export const NEVER = atom('[][0]', NONE, true);

/** A value from free-form data, for which a null counts as absent. */
export const nullable = (cel: Cel): Cel => ({
  ...cel,
  has: and(hasOf(cel), binary(dyn(cel), '!=', constant(null))),
  isSet: hasOf(cel),
  optional: undefined,
});
