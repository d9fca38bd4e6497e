// The limits of CEL's parser, which kro would report only when the definition is installed.
import type { Json } from '@trivet/core';
import { formatPath, type Path, type Site, TrivetError } from '@trivet/tracking';

const MOST_CODE_POINTS = 100_000;
/** The parser's limit is 250. The estimate here may be off by a few levels. */
const MOST_LEVELS = 240;

/** A string literal, an operator that nests, or any other character that matters. */
const TOKEN = /"(?:[^"\\]|\\.)*"|&&|\|\||\.\??\w+\(?|[([{}\]),]| (?:[-+*/%?<>]|[<>=!]=|in) /g;

/** One pair of brackets: the longest chain of operators and of fields in it, and the deepest pair inside it. */
interface Level {
  operators: number;
  links: number;
  inner: number;
  deepest: number;
}

/** How deeply the parser recurses for `text`. A chain of `+`, of `?:` or of methods nests as brackets do. */
function depthOf(text: string): number {
  const fresh = (): Level => ({ operators: 0, links: 0, inner: 0, deepest: 0 });
  const open: Level[] = [];
  let level = fresh();
  for (const [token] of text.matchAll(TOKEN)) {
    if (token.startsWith('"')) continue;
    if (/^[)\]}]$/.test(token)) {
      const { deepest } = level;
      level = open.pop() ?? fresh();
      level.inner = Math.max(level.inner, deepest);
    } else if (/^(?:,|&&|\|\|)$/.test(token)) level = { ...fresh(), deepest: level.deepest };
    else if (token.startsWith(' ')) level = { ...level, operators: level.operators + 1, links: 0 };
    else level.links++;
    level.deepest = Math.max(level.deepest, level.operators + level.links + level.inner);
    if (/[([{]$/.test(token)) {
      open.push(level);
      level = fresh();
    }
  }
  return level.deepest;
}

/** The expressions in a field, and the text between them. */
function piecesOf(field: string): { texts: string[]; expressions: string[] } {
  const [texts, expressions]: [string[], string[]] = [[], []];
  let from = 0;
  for (let start = field.indexOf('${'); start >= 0; start = field.indexOf('${', from)) {
    const braces = /"(?:[^"\\]|\\.)*"|[{}]/g;
    braces.lastIndex = start + 1;
    let depth = 0;
    for (let match = braces.exec(field); match; match = depth > 0 ? braces.exec(field) : null) {
      depth += Number(match[0] === '{') - Number(match[0] === '}');
    }
    texts.push(field.slice(from, start));
    from = braces.lastIndex || field.length;
    expressions.push(field.slice(start + 2, from - 1));
  }
  return { texts: [...texts, field.slice(from)], expressions };
}

function objection(field: string): [problem: string, fix: string] | undefined {
  const { texts, expressions } = piecesOf(field);
  // kro makes one expression of a whole field, with the text as literals.
  const whole = [...texts.map((text) => JSON.stringify(text)), ...expressions.map((each) => `(${each})`)].join(' + ');
  if (whole.length > MOST_CODE_POINTS && [...whole].length > MOST_CODE_POINTS) {
    return [
      `is an expression of ${whole.length} characters, and kro allows ${MOST_CODE_POINTS}`,
      'Move long text into an object of its own, away from computed values, optional keys and the text ${.',
    ];
  }
  const depth = whole.length > MOST_LEVELS ? depthOf(whole) : 0;
  if (depth <= MOST_LEVELS) return undefined;
  return [
    `nests about ${depth} levels deep, and kro allows 250`,
    'Collect the values in a list, and use `join` or `Math.max(...items)`.',
  ];
}

/** Refuses a part of a definition that has an expression which is too long or too deep. */
export function checkSize(value: Json | undefined, id: string | undefined, site: Site, path: Path = []): void {
  if (typeof value === 'object' && value !== null) {
    for (const [key, inner] of Object.entries(value))
      checkSize(inner, id, site, [...path, Array.isArray(value) ? Number(key) : key]);
  }
  const [problem, fix] = (typeof value === 'string' && value.includes('${') && objection(value)) || [];
  if (problem && fix) throw new TrivetError('unsupported', `${formatPath(path)} ${problem}.`, { fix, id, site });
}
