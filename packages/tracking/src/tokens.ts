import { type Expr, literal, template } from './expr.js';
import { type Run, refuse, shared } from './run.js';
import { describe } from './walk.js';

// A token stands for a Pending inside a string. Its mixed case, punctuation and non-ASCII brackets do not survive
// case changes, splitting and escaping, while its digits do: so a damaged token is recognised, and refused.
const TOKEN = /⟦Pending "(\d{12})(\d{12})(\d+)" \.,:\/-_@=⟧/g;

const MARK_LENGTH = 12;

/** Whether `value` is text that holds a token of this process, whole or damaged. */
export const holdsToken = (value: unknown): value is string =>
  typeof value === 'string' &&
  value.length >= MARK_LENGTH &&
  value.includes(shared.mark) &&
  !shared.run?.isData?.(value);

export function tokenFor(expr: Expr): string {
  const { run, mark } = shared;
  if (!run) {
    refuse(
      'pending-escaped',
      `${describe(expr)} was turned into text after the body had run.`,
      'If this is a derive function, add the value to its inputs: derive([a, b], ([a, b]) => …).',
    );
  }
  return `⟦Pending "${mark}${run.nonce}${run.tokens.push(run.host?.text(expr) ?? expr) - 1}" .,:/-_@=⟧`;
}

/** Reads text back into the template that made it. */
export function parseText(text: string): Expr {
  if (!holdsToken(text)) return literal(text);
  const parts: Expr[] = [];
  let from = 0;
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const { 0: token, 1: mark, 2: nonce, 3: number, index } = match;
    const expr = mark === shared.mark && nonce === shared.run?.nonce && shared.run?.tokens[Number(number)];
    if (!expr && !shared.run?.isData?.(token) && mark === shared.mark) {
      refuse('pending-escaped', 'This text holds a Pending from another run.', 'Make the text inside the body.');
    }
    parts.push(plainText(text.slice(from, index)), expr || literal(token));
    from = index + token.length;
  }
  parts.push(plainText(text.slice(from)));
  return template(parts);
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
