import { type Expr, literal, template } from './expr.js';
import { type Run, refuse, shared } from './run.js';
import { describe } from './walk.js';

// A token stands for a Pending inside a string. Its mixed case, punctuation and non-ASCII brackets do not survive
// case changes, splitting and escaping, while its digits do: so a damaged token is recognised, and refused.
// The digits are the mark of the process, the nonce of the run, and the token's number in that run.
const TOKEN = /⟦Pending "(\d{12})(\d{12})(\d+)" \.,:\/-_@=⟧/g;

/** Whether `value` is text that holds a token of this process, whole or damaged. */
export const holdsToken = (value: unknown): value is string =>
  typeof value === 'string' && value.includes(shared.mark) && !shared.run?.isData?.(value);

export function tokenFor(expr: Expr): string {
  const { run, mark } = shared;
  if (!run) {
    refuse(
      'pending-escaped',
      `${describe(expr)} was turned into text after the body had run.`,
      'If this is a derive function, add the value to its inputs: derive([a, b], ([a, b]) => …).',
    );
  }
  run.tokens.push(run.host?.text(expr) ?? expr);
  return `⟦Pending "${mark}${run.nonce}${run.tokens.length - 1}" .,:/-_@=⟧`;
}

/** Reads text back into the template that made it. */
export function parseText(text: string): Expr {
  if (!holdsToken(text)) return literal(text);
  const parts: Expr[] = [];
  let from = 0;
  for (const match of text.matchAll(TOKEN)) {
    parts.push(plainText(text.slice(from, match.index)), meaningOf(match));
    from = match.index + match[0].length;
  }
  parts.push(plainText(text.slice(from)));
  return template(parts);
}

function meaningOf([token, mark, nonce, number]: RegExpExecArray): Expr {
  const { run } = shared;
  if (mark !== shared.mark) return literal(token);
  const expr = run && nonce === run.nonce && run.tokens[Number(number)];
  if (expr) return expr;
  if (run?.isData?.(token)) return literal(token);
  return refuse('pending-escaped', 'This text holds a Pending from another run.', 'Make the text inside the body.');
}

function plainText(text: string): Expr {
  if (holdsToken(text)) {
    refuse(
      'pending-misuse',
      'Text that holds a Pending was cut, escaped or otherwise changed before the value was known.',
      'Change the text in derive(`…${value}…`, (text) => …), which gets it once the value is there.',
    );
  }
  return literal(text);
}

/** A run's `isData` for the text in `json`. There is none unless some of that text looks like a token. */
export const dataTest = (json: string): Run['isData'] =>
  json.includes(shared.mark) ? (text) => json.includes(JSON.stringify(text).slice(1, -1)) : undefined;
