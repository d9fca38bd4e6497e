// Helm has no way to replace one of its template functions. So the calls are replaced, in a copy of the chart:
//
//   {{ randAlphaNum 16 | b64enc }}   becomes   {{ list 16 | include "trivet.text" | b64enc }}
//
// `list` collects the arguments, also one that is piped in, and a helper template gets them. For that it takes no parser,
// only the end of the call: the next `|`, `)` or `}}` that is not in a string or in parentheses of its own.

export type Replacement =
  /** For a function without arguments. */
  | { readonly expression: string }
  /** The pipeline that is given the list of arguments. */
  | { readonly pipeline: string };

/** Is asked about each function or chain of fields, in the order of the text. */
export type Rewriter = (name: string) => Replacement | undefined;

const COMMENT = /\/\*[\s\S]*?\*\//;
const TEXT = /"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)*'/;
const END = /(?:\s-)?\}\}/;
const WORD = /[\w.$]+/;
const TOKEN = new RegExp(
  `${COMMENT.source}|${TEXT.source}|(?<end>${END.source})|(?<word>${WORD.source})|[\\s\\S]`,
  'y',
);

interface Action {
  readonly text: string;
  /** Where it ends in the template. */
  readonly end: number;
}

/** Gives nothing if the action never ends. */
function rewriteAction(template: string, start: number, rewriter: Rewriter): Action | undefined {
  let text = '';
  /** What is to follow the call that is open, within each pair of parentheses. */
  const closers = [''];
  TOKEN.lastIndex = start;
  for (let match = TOKEN.exec(template); match; match = TOKEN.exec(template)) {
    const [token] = match;
    const { end, word } = match.groups ?? {};
    if (end || token === '|' || token === ')') text += closers.pop() ?? '';
    if (token === '|' || token === '(') closers.push('');
    if (end) return { text: text + token, end: match.index + token.length };

    const isFieldOfResult = template[match.index - 1] === ')';
    // Of `now.Year`, the function is `now`.
    const name = word && !isFieldOfResult ? word.replace(/^(\w+)\..*/, '$1') : undefined;
    const replacement = name ? rewriter(name) : undefined;
    if (!name || !replacement) {
      text += token;
    } else if ('expression' in replacement) {
      text += `(${replacement.expression})${token.slice(name.length)}`;
    } else {
      text += 'list';
      closers.splice(-1, 1, ` | ${replacement.pipeline} `);
    }
  }
  return undefined;
}

export function rewriteCalls(template: string, rewriter: Rewriter): string {
  let result = '';
  let position = 0;
  for (let start = template.indexOf('{{'); start >= 0; start = template.indexOf('{{', position)) {
    const action = rewriteAction(template, start, rewriter);
    if (!action) break;
    result += template.slice(position, start) + action.text;
    position = action.end;
  }
  return result + template.slice(position);
}

/** A value as an expression of Go's templates. Unlike JSON that is parsed there, whole numbers stay integers. */
export function goExpression(value: unknown): string {
  if (value === null || value === undefined) return 'nil';
  if (Array.isArray(value)) return `(list ${value.map(goExpression).join(' ')})`;
  if (typeof value !== 'object') return JSON.stringify(value);
  return `(dict ${Object.entries(value).flat().map(goExpression).join(' ')})`;
}
