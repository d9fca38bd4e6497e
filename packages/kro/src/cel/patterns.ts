// Regular expressions. CEL can test and find, but not replace.
import { isPortablePattern } from '@trivet/core/schema';
import type { Expr } from '@trivet/tracking';
import { only } from './failure.js';
import type { Printer } from './printer.js';
import { printString, text } from './strings.js';
import { and, binary, type Cel, constant, FALSE, fn, method, not, or, ternary, variable } from './syntax.js';
import { BOOL, INT, listOf, STRING } from './types.js';

/** A set of characters in brackets, an escape, or any one character. */
const PIECE = /\[(?:\\.|[^\]])*\]|\\.|./gs;
/** What `\s` is in JavaScript. In Go it is only ASCII. */
const SPACES = '\\s\\v\\p{Z}\\x{feff}';

const constantOf = (expr: Expr | undefined): string => (expr?.kind === 'literal' ? String(expr.value) : '');

function inGo(piece: string, flags: string): string {
  if (piece === '\\s') return `[${SPACES}]`;
  if (piece === '\\S') return `[^${SPACES}]`;
  if (piece === '.') return flags.includes('s') ? '(?s:.)' : '[^\\n\\r\\x{2028}\\x{2029}]';
  return piece.startsWith('[') ? piece.replace(/\\./gs, (escaped) => (escaped === '\\s' ? SPACES : escaped)) : piece;
}

/** The pieces of a JavaScript pattern, in Go's syntax. */
function piecesOf(printer: Printer, source: string, flags: string): string[] {
  const pieces = source.match(PIECE) ?? [];
  const hasOddSet = pieces.some((piece) => piece.startsWith('[') && /\\S|-\\s|\\s-./.test(piece.slice(0, -1)));
  if (!isPortablePattern(source, { asciiSpaces: true }) || hasOddSet || /[^gisu]/.test(flags)) {
    printer.refuse(
      `/${source}/${flags} means something else to CEL.`,
      'Use plain classes such as `/[a-z]\\d\\w/`, and no look-around.',
    );
  }
  return pieces.map((piece) => inGo(piece, flags));
}

const pattern = (source: string, flags: string): Cel => constant(flags.includes('i') ? `(?i)${source}` : source);

export function matches(printer: Printer, [subject, source, flags]: readonly Expr[]): Cel {
  const translated = piecesOf(printer, constantOf(source), constantOf(flags)).join('');
  return method(printString(printer, subject as Expr), 'matches', BOOL, pattern(translated, constantOf(flags)));
}

/** One of the patterns between the outermost bars. */
interface Alternative {
  readonly isAtStart: boolean;
  readonly isAtEnd: boolean;
  /** What is between the anchors. */
  readonly pieces: readonly string[];
}

function alternativesOf(pieces: readonly string[]): Alternative[] {
  const groups: string[][] = [[]];
  let depth = 0;
  for (const piece of pieces) {
    depth += Number(piece === '(') - Number(piece === ')');
    if (piece === '|' && depth === 0) groups.push([]);
    else groups.at(-1)?.push(piece);
  }
  return groups.map((group) => {
    const [isAtStart, isAtEnd] = [group[0] === '^', group.at(-1) === '$'];
    return { isAtStart, isAtEnd, pieces: group.slice(Number(isAtStart), isAtEnd ? -1 : undefined) };
  });
}

/** Whether what a pattern matches depends on the text around the match. */
const looksAround = ({ pieces }: Alternative): boolean => pieces.some((piece) => /^(?:\^|\$|\\[bB])$/.test(piece));

const sizeOf = (value: Cel): Cel => fn('size', INT, value);

/** A match that is tied to one end of the text, cut off there. */
function replaceAtOneEnd(self: Cel, whole: Cel, isAtStart: boolean, by: string): Cel {
  const length = sizeOf(method(self, 'find', STRING, whole));
  const rest = isAtStart
    ? method(self, 'substring', STRING, length)
    : method(self, 'substring', STRING, '0', binary(sizeOf(self), '-', length, INT));
  if (by === '') return rest;
  const added = ternary(method(self, 'matches', BOOL, whole), constant(by), constant(''));
  return isAtStart ? binary(added, '+', rest, STRING) : binary(rest, '+', added, STRING);
}

/**
 * Every match replaced. `findAll` of the pattern or any character cuts the text into matches and single characters.
 * A piece is a match if the whole of it fits an alternative, and stands at the end that the alternative is tied to.
 */
function replaceAll(
  printer: Printer,
  self: Cel,
  source: string,
  flags: string,
  alternatives: readonly Alternative[],
  by: string,
): Cel {
  const pieces = method(self, 'findAll', listOf(STRING), pattern(`${source}|(?s:.)`, flags));
  const [position, piece] = [variable(printer.fresh('at'), INT), variable(printer.fresh('piece'), STRING)];
  const isMatch = alternatives
    .map(({ isAtStart, isAtEnd, pieces: own }) => {
      const tests = [method(piece, 'matches', BOOL, pattern(`^(?:${own.join('')})$`, flags))];
      if (isAtStart) tests.unshift(binary(position, '==', constant(0)));
      if (isAtEnd) tests.unshift(binary(binary(position, '+', constant(1), INT), '==', sizeOf(pieces)));
      return tests.reduce(and);
    })
    .reduce(or, FALSE);
  const replaced = method(
    pieces,
    'transformList',
    listOf(STRING),
    position,
    piece,
    ternary(isMatch, constant(by), piece),
  );
  return method(replaced, 'join', STRING, '""');
}

/** An alternative that is one starred set or character, with the anchor before it. */
const STARRED = /(^\^?|(?<!\\)\|\^?)(\[(?:\\.|[^\]])*\]|\\.|[^\\()|])\*(?=\$?(?:\||$))/g;

/**
 * Replacing nothing by nothing changes nothing, so `-*` may as well be `-+`. But an empty match also hides the later
 * alternatives at its place: `/^ *|a$/g` leaves "a" alone. So those must be of the same characters, as in `^-*|-*$`.
 */
function withoutEmptyMatches(source: string): string {
  return source.replace(STARRED, (whole: string, anchor: string, set: string, offset: number) => {
    const later = source
      .slice(offset + whole.length)
      .split('|')
      .slice(1);
    const hidesNothing = later.every((each) => each.replace(/^\^|[*+]?\$?$/g, '') === set);
    return hidesNothing ? `${anchor}${set}+` : whole;
  });
}

export function replaceMatches(printer: Printer, [subject, ...rest]: readonly Expr[]): Cel {
  const [given = '', flags = '', by = ''] = rest.map(constantOf);
  const self = text(printer, subject);
  const source = by === '' ? withoutEmptyMatches(given) : given;
  const pieces = piecesOf(printer, source, flags);
  const alternatives = alternativesOf(pieces);
  const [first, second] = alternatives;
  const matchesNothing = new RegExp(source, flags.replace('g', '')).test('');
  const isGlobal = flags.includes('g');
  const whole = pattern(pieces.join(''), flags);

  const isTied = (each: Alternative): boolean => each.isAtStart || each.isAtEnd;
  const isAtOneEnd = first && !second && isTied(first) && !(matchesNothing && isGlobal && by !== '');
  if (alternatives.some(looksAround) || (!isAtOneEnd && (matchesNothing || (!isGlobal && alternatives.some(isTied))))) {
    printer.refuse(
      `Replacing /${given}/${flags} has no equal in kro's CEL.`,
      "Match at least one character, as in `text.replace(/[^a-z0-9]+/g, '-')`.",
    );
  }
  let result: Cel;
  if (isAtOneEnd) result = replaceAtOneEnd(self, whole, first.isAtStart, by);
  else if (isGlobal) result = replaceAll(printer, self, pieces.join(''), flags, alternatives, by);
  else {
    const replaced = method(self, 'replace', STRING, method(self, 'find', STRING, whole), constant(by), '1');
    result = ternary(method(self, 'matches', BOOL, whole), replaced, self);
  }

  // To JavaScript a character beyond U+FFFF is two, which shows where a negated set or a dot matches them one by one.
  const countsHalves =
    !flags.includes('u') &&
    pieces.some((piece, index) => /^(?:\[\^|\\[DW]|\(\?s)/.test(piece) && !/[+*]/.test(pieces[index + 1] ?? ''));
  const hasHalves = method(self, 'matches', BOOL, constant('[^\\x00-\\x{ffff}]'));
  return countsHalves ? only(not(hasHalves), result, `/${given}/ would count an emoji as two characters`) : result;
}
