// A secret seldom comes back as it was sent. `p@ss word` may be quoted as `p%40ss%20word` in a URL, as `p%40ss+word` in
// a form, or as `p\u0040ss word` by a Go program, and each encoder escapes another set of characters. So the secret is
// not encoded in every way. The text is decoded instead, and what is found there is traced back to its place.

/** Where something is in a text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A text, decoded in one way. */
export interface Reading {
  readonly text: string;
  /** The part of the original that a part of this text came from. */
  origin(span: Span): Span;
}

interface Encoding {
  readonly escapes: RegExp;
  decode(escaped: string): string;
}

const LETTERS: Readonly<Record<string, string>> = { n: '\n', r: '\r', t: '\t' };
const ENTITIES: Readonly<Record<string, string>> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** One character of UTF-8: a first byte, and those that continue it. */
const PERCENT = '%[0-9a-f]{2}(?:%[89ab][0-9a-f])*';

const fromPercent = (escaped: string): string => Buffer.from(escaped.replaceAll('%', ''), 'hex').toString();

const fromBackslash = (escaped: string): string =>
  escaped.length > 2 ? String.fromCharCode(Number.parseInt(escaped.slice(2), 16)) : unquote(escaped.charAt(1));

const unquote = (letter: string): string => LETTERS[letter] ?? letter;

function fromEntity(escaped: string): string {
  const name = escaped.slice(1, -1);
  return ENTITIES[name] ?? String.fromCharCode(Number(`0${name.slice(1)}`));
}

const ENCODINGS: readonly Encoding[] = [
  { escapes: new RegExp(PERCENT, 'gi'), decode: fromPercent },
  { escapes: new RegExp(`${PERCENT}|\\+`, 'gi'), decode: (escaped) => (escaped === '+' ? ' ' : fromPercent(escaped)) },
  { escapes: /\\(?:u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)/g, decode: fromBackslash },
  { escapes: /&(?:amp|lt|gt|quot|apos|#\d{2,4}|#x[0-9a-fA-F]{2,4});/g, decode: fromEntity },
  // Between single quotes, as YAML and SQL write them.
  { escapes: /''/g, decode: () => "'" },
];

function decoded(source: Reading, { escapes, decode }: Encoding): Reading | undefined {
  if (source.text.search(escapes) < 0) return undefined;
  /** For each escape, where it ends in the decoded text, and by how much that text has become shorter until there. */
  const shifts: { at: number; by: number }[] = [];
  let by = 0;
  const text = source.text.replace(escapes, (escaped: string, index: number) => {
    const plain = decode(escaped);
    by += escaped.length - plain.length;
    shifts.push({ at: index + escaped.length - by, by });
    return plain;
  });
  const before = (position: number): number => position + (shifts.findLast(({ at }) => at <= position)?.by ?? 0);
  return { text, origin: ({ start, end }) => source.origin({ start: before(start), end: before(end) }) };
}

const decodings = (source: Reading): Reading[] => ENCODINGS.flatMap((encoding) => decoded(source, encoding) ?? []);

/** A secret within base64, as in the header `Basic dXNlcjpwYXNzd29yZA==`, gives the whole word away. */
function base64Words(text: string): Reading[] {
  return Array.from(text.matchAll(/[\w+/-]{12,}={0,2}/g), ({ 0: word, index }) => ({
    text: Buffer.from(word, 'base64').toString(),
    origin: () => ({ start: index, end: index + word.length }),
  }));
}

/** The text as it is, decoded once, and decoded twice, as a URL within a URL or within JSON needs. */
export function readingsOf(text: string): Reading[] {
  const plain: Reading = { text, origin: (span) => span };
  const once = decodings(plain);
  return [plain, ...once, ...once.flatMap(decodings), ...base64Words(text)];
}
