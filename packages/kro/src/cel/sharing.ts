// A translation may need its operand twice, and a value may be used by many others. Written out each time, the text would
// grow exponentially. So long text is set aside, and a placeholder stands for it:
//
//     size(‹a›) > 3 ? ‹a› : ‹b›    becomes    cel.bind(part_1, …a…, size(part_1) > 3 ? part_1 : …b…)
//
// When an expression is complete, a placeholder that it holds once gets its text back, and one that it holds more often
// gets a name. `cel.bind` evaluates lazily, so a name that is bound outside its condition cannot fail there.
import { createHash } from 'node:crypto';
import { type Code, joined, WIDTH } from './code.js';

// No literal holds these two characters, since `quote` escapes them.
const ASIDE = '\u0001';
const NAME = '\u0002';
const PLACEHOLDER = new RegExp(`${ASIDE}[\\da-f]+ *${ASIDE}`, 'g');
const NAMED = new RegExp(`(?<![\\w\\])])\\((${NAME}[\\da-f]+${NAME})\\)|(${NAME}[\\da-f]+${NAME})`, 'g');

/** `code`, with a placeholder for its text if that is longer than a line. Equal texts get equal placeholders. */
export function setAside<Piece extends Code>(code: Piece): Piece {
  if (code.text.length <= WIDTH || code.aside.has(code.text)) return code;
  const digest = createHash('sha256').update(code.text).digest('hex').slice(0, 24);
  // It is as long as a line, so that a list which holds it is broken into lines as the text itself would make it.
  const text = `${ASIDE}${digest.padEnd(WIDTH)}${ASIDE}`;
  return { ...code, text, aside: new Map([[text, code]]) };
}

const nameFor = (placeholder: string): string => `${NAME}${placeholder.slice(1, -1).trim()}${NAME}`;

function marginAt(text: string, offset: number): string {
  const line = text.slice(text.lastIndexOf('\n', offset) + 1, offset);
  return /^ */.exec(line)?.[0] ?? '';
}

/** `code` without the placeholders whose text `belongsHere`. The others are left for an expression around it. */
function resolved(code: Code, belongsHere: (text: Code) => boolean): Code {
  const uses = new Map<string, number>();
  /** Each text after those that it holds. */
  const texts = new Map<string, Code>();
  const left = new Map<string, Code>();
  const visit = (piece: Code): void => {
    for (const [placeholder] of piece.text.matchAll(PLACEHOLDER)) {
      const text = piece.aside.get(placeholder) as Code;
      if (!belongsHere(text)) {
        left.set(placeholder, text);
        continue;
      }
      uses.set(placeholder, (uses.get(placeholder) ?? 0) + 1);
      if (texts.has(placeholder)) continue;
      visit(text);
      texts.set(placeholder, text);
    }
  };
  visit(code);

  const written = ({ text }: Code): string =>
    text.replace(PLACEHOLDER, (placeholder, offset: number) => {
      const inner = texts.get(placeholder);
      if (!inner) return placeholder;
      if (uses.get(placeholder) !== 1) return nameFor(placeholder);
      return written(inner).replaceAll('\n', `\n${marginAt(text, offset)}`);
    });
  const bound = [...texts].filter(([placeholder]) => uses.get(placeholder) !== 1);
  const openings = bound.map(([placeholder, text]) => `cel.bind(${nameFor(placeholder)}, ${written(text)},\n`);
  return { text: `${openings.join('')}${written(code)}${')'.repeat(bound.length)}`, names: code.names, aside: left };
}

/** The body of a loop in CEL. Text that names one of its `variables` must be named inside it. */
export const closedOver = (variables: readonly string[], body: Code): Code =>
  body.aside.size === 0 ? body : resolved(body, ({ names }) => variables.some((variable) => names.has(variable)));

/** The text of a whole expression. No id of kro's has an underscore, so these names shadow none. */
export function finished(code: Code): string {
  const numbers = new Map<string, number>();
  return resolved(joined([code]), () => true).text.replace(NAMED, (_, inParentheses?: string, bare?: string) => {
    const name = inParentheses ?? bare ?? '';
    if (!numbers.has(name)) numbers.set(name, numbers.size + 1);
    return `part_${numbers.get(name)}`;
  });
}
