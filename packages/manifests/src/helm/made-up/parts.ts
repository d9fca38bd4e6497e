// A field may mix what the chart made up with what it was told. Its frozen text shows which is which:
//
//   frozen   postgres://app:qqqqqqqq@db:5432
//   parts    'postgres://app:', { standIn: 'qqqqqqqq' }, '@db:5432'
//
// With the parts, the password can be read from a real rendering or from a live object, and put into a later text that
// has another host.
import { STAND_IN } from './stand-ins.js';

export type Part = string | { readonly standIn: string } | { readonly base64: readonly Part[] };

export interface Piece {
  readonly standIn: string;
  /** The word before it. */
  readonly label: string;
}

const WORD = /([A-Za-z0-9+/]{8,}={0,2})/;
/** A word of this length may be a digest of something made up. */
const DIGEST_LENGTH = 16;

// As Latin-1, so that any bytes come back the same.
const encode = (text: string): string => Buffer.from(text, 'latin1').toString('base64');

function decode(text: string): string | undefined {
  const decoded = Buffer.from(text, 'base64').toString('latin1');
  return encode(decoded) === text ? decoded : undefined;
}

/** Joins neighbouring texts, and drops empty ones. */
function tidy(parts: readonly Part[]): Part[] {
  const result: Part[] = [];
  for (const part of parts) {
    const last = result.at(-1);
    if (typeof part === 'string' && typeof last === 'string') result[result.length - 1] = last + part;
    else if (part !== '') result.push(part);
  }
  return result;
}

/** Splits at a pattern with one group, and makes parts of the matches and of what is between them. */
function splitAt(
  text: string,
  pattern: RegExp,
  match: (text: string) => Part,
  between: (text: string) => Part[],
): Part[] {
  return tidy(text.split(pattern).flatMap((each, index) => (index % 2 === 1 ? [match(each)] : between(each))));
}

function partOfWord(word: string): Part {
  const decoded = decode(word);
  if (decoded !== undefined && STAND_IN.test(decoded)) return { base64: candidatesIn(decoded) };
  return word.length >= DIGEST_LENGTH ? { standIn: word } : word;
}

/** All of a frozen text that may stand for something made up. */
export function candidatesIn(frozen: string, isBase64 = false): Part[] {
  const decoded = isBase64 ? decode(frozen) : undefined;
  if (decoded !== undefined) return [{ base64: candidatesIn(decoded) }];
  const inWords = (text: string): Part[] => splitAt(text, WORD, partOfWord, (rest) => [rest]);
  return splitAt(frozen, new RegExp(`(${STAND_IN.source})`, 'i'), (standIn) => ({ standIn }), inWords);
}

/** The text with a value for each piece. They are asked for in their order. */
export function fill(parts: readonly Part[], valueFor: (standIn: string) => string): string {
  const texts = parts.map((part) => {
    if (typeof part === 'string') return part;
    return 'standIn' in part ? valueFor(part.standIn) : encode(fill(part.base64, valueFor));
  });
  return texts.join('');
}

export function piecesIn(parts: readonly Part[]): Piece[] {
  return parts.flatMap((part, index) => {
    if (typeof part === 'string') return [];
    if ('base64' in part) return piecesIn(part.base64);
    const before = parts[index - 1];
    const words = typeof before === 'string' ? before.slice(-80).match(/[-\w]+/g) : undefined;
    return { standIn: part.standIn, label: words?.at(-1) ?? '' };
  });
}

/** Where the part at `index` ends in `text`, or -1. Most values are as long as their stand-ins. */
function endOf(parts: readonly Part[], index: number, text: string, start: number): number {
  const next = parts[index + 1];
  if (next === undefined) return text.length;
  const usual = start + fill(parts.slice(index, index + 1), (standIn) => standIn).length;
  if (typeof next !== 'string') return usual;
  if (index + 2 === parts.length) return text.length - next.length;
  return text.startsWith(next, usual) ? usual : text.indexOf(next, start);
}

/** The values of the pieces in `text`. Nothing if the rest of it is not as the parts say. */
export function read(parts: readonly Part[], text: string): string[] | undefined {
  const values: string[] = [];
  let position = 0;
  for (const [index, part] of parts.entries()) {
    const end = typeof part === 'string' ? position + part.length : endOf(parts, index, text, position);
    if (end < position) return undefined;
    const found = valuesIn(part, text.slice(position, end));
    if (!found) return undefined;
    values.push(...found);
    position = end;
  }
  return position === text.length ? values : undefined;
}

function valuesIn(part: Part, text: string): string[] | undefined {
  if (typeof part === 'string') return part === text ? [] : undefined;
  if ('standIn' in part) return [text];
  const decoded = decode(text);
  return decoded === undefined ? undefined : read(part.base64, decoded);
}

/** Turns the candidates that are the same in the real text back into text. It uses up `values`. */
function withoutSteady(parts: readonly Part[], values: Iterator<string>): Part[] {
  const settled = parts.map((part): Part => {
    if (typeof part === 'string') return part;
    if ('base64' in part) return { base64: withoutSteady(part.base64, values) };
    return values.next().value === part.standIn ? part.standIn : part;
  });
  return tidy(settled);
}

/** The parts of a frozen text that differs from the real one. Where they cannot be told apart, a whole line is one piece. */
export function partsOf(frozen: string, real: string, isBase64 = false): Part[] {
  if (frozen === real) return [frozen];
  const [frozenText, realText] = isBase64 ? [decode(frozen), decode(real)] : [];
  if (frozenText !== undefined && realText !== undefined) return [{ base64: partsOf(frozenText, realText) }];

  const candidates = candidatesIn(frozen);
  const values = read(candidates, real);
  if (values) return withoutSteady(candidates, values.values());

  const [frozenLines, realLines] = [frozen.split(/(\n)/), real.split(/(\n)/)];
  if (frozenLines.length === 1 || frozenLines.length !== realLines.length) return [{ standIn: frozen }];
  return tidy(frozenLines.flatMap((line, index) => partsOf(line, realLines[index] ?? '')));
}
