import type { Path } from '@trivet/core';

interface Comment {
  readonly text: string;
  /** In the input. A gap between two lines is kept. */
  readonly line: number;
  isTaken: boolean;
}

/** A comment that starts like this would speak to the compiler, a linter or a formatter. */
const DIRECTIVE = /^\s*(?:[@#]\s*sourceM|@ts-|@jsx|(?:biome|prettier|eslint|oxlint)-)/;

export const pathKey = (path: Path): string => JSON.stringify(path);

/** One line of a comment, without its mark. Nothing in it can end the line. */
function oneLine(text: string): string {
  const visible = text.replace(/[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}]/gu, ' ').trimEnd();
  const inert = DIRECTIVE.test(visible) ? ` \\${visible.trimStart()}` : visible;
  return /^\S/.test(inert) ? ` ${inert}` : inert;
}

/** A comment on a line of its own. */
export const remark = (text: string): string => `\n//${oneLine(text)}\n`;

/**
 * The comments of one object. Each is handed out once. A writer takes those of a value's parts first, and then all that
 * is left in the value, so a comment whose field is not written ends up above the nearest one that is.
 */
export class Comments {
  /** Each comment is listed under its path, and under every path that leads there. */
  readonly #within = new Map<string, Comment[]>();

  add(path: Path, text: string, line: number): void {
    const comment = { text, line, isTaken: false };
    for (let length = 0; length <= path.length; length++) {
      const key = pathKey(path.slice(0, length));
      const list = this.#within.get(key) ?? [];
      list.push(comment);
      this.#within.set(key, list);
    }
  }

  /** The comments at `path` and below it, on lines of their own that start with `mark`. */
  take(path: Path = [], mark = '//'): string {
    const comments = this.#within.get(pathKey(path))?.filter(({ isTaken }) => !isTaken) ?? [];
    const lines = comments.map((comment, index) => {
      comment.isTaken = true;
      const isAfterGap = comment.line > (comments[index - 1]?.line ?? comment.line) + 1;
      return `${isAfterGap ? '\n' : ''}${mark}${oneLine(comment.text)}\n`;
    });
    return lines.length === 0 ? '' : `\n${lines.join('')}`;
  }
}
