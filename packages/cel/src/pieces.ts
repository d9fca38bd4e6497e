import { TrivetError } from '@trivet/core';

/** The start of a raw string, a triple-quoted one or a comment; a whole string; or a quote that is never closed. */
const LITERAL = /\b[rR]["']|"""|'''|\/\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|["']/g;

const REQUOTED: Readonly<Record<string, string>> = { "\\'": "'", '"': '\\"' };

function doubleQuoted(token: string): string {
  const refusal = (problem: string, fix: string): TrivetError => new TrivetError('invalid-cel', problem, { fix });
  if (token === '//') throw refusal('A cel expression cannot hold a comment.', 'Put the comment outside it.');
  if (token.length === 1) {
    throw refusal(
      'A string in this cel expression is not closed, or has a value inside it.',
      'Join them: "http://" + ${host}.',
    );
  }
  if (/^[rR]|^("""|''')$/.test(token)) {
    throw refusal('kro cannot read raw or triple-quoted strings.', 'Use an ordinary string in double quotes.');
  }
  if (token.startsWith('"')) return token;
  // Every escape is matched, so that the second backslash of a pair never starts one.
  const content = token.slice(1, -1).replace(/\\.|"/g, (match) => REQUOTED[match] ?? match);
  return `"${content}"`;
}

/** The text around the values, with every string in double quotes, the only kind that kro's scanner knows. */
export const piecesOf = (raw: readonly string[]): string[] => raw.map((piece) => piece.replace(LITERAL, doubleQuoted));
