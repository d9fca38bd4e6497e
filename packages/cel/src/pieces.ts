import { TrivetError } from '@trivet/core';

const LITERAL = /\b[rR]["']|"""|'''|\/\/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|["']/g;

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
  return `"${token.slice(1, -1).replace(/\\.|"/g, (match) => (match === "\\'" ? "'" : match === '"' ? '\\"' : match))}"`;
}

/** The text around the values, with every string in double quotes, the only kind that kro's scanner knows. */
export const piecesOf = (raw: readonly string[]): string[] => raw.map((piece) => piece.replace(LITERAL, doubleQuoted));
