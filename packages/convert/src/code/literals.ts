// Whatever comes from the input reaches the code through this file, so that it stays text.
import type { Path } from '@trivet/core';
import { isPlainObject } from '@trivet/core/data';
import type { Comments } from './comments.js';

/** A piece of a template string: text, or an expression. */
export type Piece = string | { readonly code: string };

/** What an editor would hide, or change when it saves the file. */
const INVISIBLE = /(?![\n\t ])[\p{C}\p{Z}]|[\t ](?=\n)/gu;

const IDENTIFIER = /^[A-Za-z_$][\w$]*$/;

function escapeInvisible(text: string): string {
  return text.replace(INVISIBLE, (character) => {
    const code = (character.codePointAt(0) ?? 0).toString(16);
    if (character === '\r') return '\\r';
    return code.length <= 2 ? `\\x${code.padStart(2, '0')}` : `\\u{${code}}`;
  });
}

const quoted = (text: string): string => escapeInvisible(JSON.stringify(text));

export function templateOf(pieces: readonly Piece[]): string {
  const parts = pieces.map((piece) =>
    typeof piece === 'string' ? escapeInvisible(piece.replace(/\\|`|\$(?=\{)/g, '\\$&')) : `\${${piece.code}}`,
  );
  return `\`${parts.join('')}\``;
}

/** Text of several lines keeps them. Linters take `${…}` in quotes for a mistake. */
export function textOf(text: string): string {
  return /\n.|\$\{/s.test(text) ? templateOf([text]) : quoted(text);
}

export function fieldOf(key: string, code: string): string {
  // Written plainly, this key would set the object's prototype.
  if (key === '__proto__') return `[${quoted(key)}]: ${code}`;
  if (!IDENTIFIER.test(key)) return `${quoted(key)}: ${code}`;
  const isVariable = key === code && !['null', 'true', 'false'].includes(key);
  return isVariable ? key : `${key}: ${code}`;
}

/** The formatter lays it out. */
export const objectOf = (fields: readonly string[]): string => `{${fields.join(',')}}`;

export interface LiteralOptions {
  readonly comments?: Comments;
  /** Code to stand in the place of a value. */
  readonly substitute?: (path: Path, value: unknown) => string | undefined;
}

/** A JSON value as an expression. Fields that are `undefined` are left out. */
export function literalOf(value: unknown, options: LiteralOptions = {}, path: Path = []): string {
  const { comments, substitute } = options;
  const code = substitute?.(path, value);
  if (code !== undefined) return code;
  if (typeof value === 'string') return textOf(value);

  const partOf = (key: string | number, part: unknown): string => {
    const inner = literalOf(part, options, [...path, key]);
    const above = comments?.take([...path, key]) ?? '';
    return above + (typeof key === 'number' ? inner : fieldOf(key, inner));
  };
  if (Array.isArray(value)) return `[${value.map((item, index) => partOf(index, item)).join(',')}]`;
  if (!isPlainObject(value)) return JSON.stringify(value);
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  return objectOf(fields.map(([key, field]) => partOf(key, field)));
}

export function importOf(names: Iterable<string>, module: string): string {
  const sorted = [...new Set(names)].sort();
  return sorted.length === 0 ? '' : `import { ${sorted.join(', ')} } from ${quoted(module)};\n`;
}
