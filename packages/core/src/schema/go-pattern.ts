// Kubernetes and kro match patterns with Go's regexp package. It rejects some of what JavaScript accepts, such as
// look-around and `(a{50}){50}`, and reads some differently, such as `[[:alpha:]]`. So a pattern is taken apart piece by
// piece, and passes only if every piece is of a form on which the two are known to agree.

/** In Go, the counts of repeats that lie inside each other may multiply to at most this. */
const MOST_REPEATS = 1000;
/** Go allows 1,000 levels, and a group can take up four. */
const MOST_NESTED_GROUPS = 240;

/** A set of characters in brackets, an escape, the start of a group, a counted repeat, or any one character. */
const PIECE = /\[(?:\\.|[^\]])*\]|\\x..|\\.|\(\?(?::|<\w+>)?|\{\d+,?\d*\}|./gs;
/** Inside brackets: a character or an escape, and if it starts a range, the end of that. */
const RANGE = /(\\x..|\\.|.)(?:-(\\x..|\\.|.))?/gs;

const SHARED_ESCAPE = /^\\(?:[dDwWtnrfv]|x[\dA-Fa-f]{2}|[ -/:-@[-`{-~])$/;
const SPACE_ESCAPE = /^\\[sS]$/;
const SET_ESCAPE = /^\\[dDwWsS]$/;
/** Without the flag `u`, JavaScript takes a character beyond U+FFFF for two. */
const HALF_CHARACTER = /[\ud800-\udfff]/;

export interface PatternOptions {
  /** Accept `\s` and `\S`, though to Go only the space, `\t`, `\n`, `\f` and `\r` are spaces. */
  readonly asciiSpaces?: boolean;
}

function isSharedCharacter(piece: string, { asciiSpaces = false }: PatternOptions): boolean {
  if (SPACE_ESCAPE.test(piece)) return asciiSpaces;
  return !piece.startsWith('\\') || SHARED_ESCAPE.test(piece);
}

/** `set` is what stands between the brackets, after any `^`. */
function isSharedSet(set: string, options: PatternOptions): boolean {
  // To Go, the bracket that would close an empty set is its first character.
  if (set === '') return false;
  for (const { 0: range, 1: from = '', 2: to = '', index } of set.matchAll(RANGE)) {
    if (!isSharedCharacter(from, options) || !isSharedCharacter(to, options) || SET_ESCAPE.test(to)) return false;
    // Both read `\w-.` as three things, but Go goes on to make a range of any further dash.
    if (SET_ESCAPE.test(from) && (to === '-' || /^-./s.test(set.slice(index + range.length)))) return false;
  }
  return true;
}

function isSharedPiece(piece: string, options: PatternOptions): boolean {
  if (piece.startsWith('[')) return isSharedSet(piece.replace(/^\[\^?|\]$/g, ''), options);
  // Go takes a count with a leading zero for text.
  if (piece.startsWith('{')) return !/[{,]0\d/.test(piece);
  if (piece === '\\b' || piece === '\\B') return true;
  return piece !== '(?' && isSharedCharacter(piece, options);
}

function isWithinLimits(pieces: readonly string[]): boolean {
  // The most repeats so far in each group that is open around the current one, in that one, and in its latest piece.
  const enclosing: number[] = [];
  let inGroup = 1;
  let inLatest = 1;
  for (const piece of pieces) {
    const count = /(\d+),?\}$/.exec(piece)?.[1];
    if (count !== undefined) {
      inLatest *= Math.max(Number(count), 1);
    } else if (piece.startsWith('(')) {
      enclosing.push(inGroup);
      inGroup = 1;
      inLatest = 1;
    } else if (piece === ')') {
      inLatest = inGroup;
      inGroup = enclosing.pop() ?? 1;
    } else {
      inLatest = 1;
    }
    inGroup = Math.max(inGroup, inLatest);
    if (inGroup > MOST_REPEATS || enclosing.length > MOST_NESTED_GROUPS) return false;
  }
  return true;
}

/**
 * Whether Go accepts a JavaScript pattern without flags, and reads it alike. One difference is left: `.` matches `\r`,
 * U+2028 and U+2029 only in Go, where a character beyond U+FFFF is also one and not two.
 *
 * @example
 * ```ts
 * import { isPortablePattern } from '@trivet/core/schema';
 *
 * console.log(isPortablePattern('^[a-z]{1,63}$')); // true
 * console.log(isPortablePattern('^(?!kube-)')); // false
 * ```
 */
export function isPortablePattern(pattern: string, options: PatternOptions = {}): boolean {
  try {
    new RegExp(pattern);
  } catch {
    return false;
  }
  const pieces = pattern.match(PIECE) ?? [];
  // Inside a set, Go takes everything from `[:` to the next `:]` for the name of a class, even past the set's end.
  const namesClass = pieces.some((piece) => piece.includes('[:', 1)) && pattern.includes(':]');
  if (namesClass || HALF_CHARACTER.test(pattern)) return false;
  return pieces.every((piece) => isSharedPiece(piece, options)) && isWithinLimits(pieces);
}
