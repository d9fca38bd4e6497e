// Diffs as a comment on a pull request.
import type { DiffEntry } from '@trivet/direct';
import { type Line, linesOfEntry } from './diff-lines.js';
import { oneLine } from './style.js';

/** GitHub refuses a comment of over 65,536 characters. The rest is for what a workflow puts around it. */
const MOST_CHARACTERS = 60_000;
const MOST_IN_A_LINE = 300;
/** Enough for a heading, and for what goes wrong. */
const LEAST_FOR_A_SECTION = 3000;

/** One fold of a comment. Its texts are plain, and are escaped here. */
export interface Section {
  readonly heading: string;
  readonly text?: string | undefined;
  readonly blocks: readonly (readonly Line[])[];
  readonly isOpen?: boolean | undefined;
}

/** Text in which no character is markup, as HTML or as Markdown. */
const escaped = (text: string): string =>
  oneLine(text).replace(/[&<>"'`*_[\]\\|~@#$]/g, (character) => `&#${character.charCodeAt(0)};`);

/** A `diff` fence colours a line by its first character. */
function fenced({ sign, text, colour }: Line): string {
  const line = colour ? `@@ ${sign} ${text} @@` : `${sign} ${text}`;
  return line.length > MOST_IN_A_LINE && sign !== '!' ? `${line.slice(0, MOST_IN_A_LINE)}…` : line;
}

function fenceOf(blocks: Section['blocks'], room: number): string[] {
  const all = blocks.flatMap((lines, index) => [...(index > 0 ? [''] : []), ...lines.map(fenced)]);
  const shown: string[] = [];
  let left = room;
  for (const line of all) {
    left -= line.length + 1;
    if (left < 0) break;
    shown.push(line);
  }
  if (shown.length < all.length) shown.push(`# ${all.length - shown.length} more lines are left out`);
  // No line can close the fence, as each starts with its sign or is empty. But one sign is a space.
  const longest = shown.reduce((most, line) => Math.max(most, /^ *(`*)/.exec(line)?.[1]?.length ?? 0), 2);
  const fence = '`'.repeat(longest + 1);
  return shown.length > 0 ? [`${fence}diff`, ...shown, fence, ''] : [];
}

function showSection({ heading, text, blocks, isOpen }: Section, room: number): string {
  const opening = [`<details${isOpen ? ' open' : ''}><summary>${escaped(heading)}</summary>`, ''];
  if (text) opening.push(escaped(text), '');
  return [...opening, ...fenceOf(blocks, room - opening.join('\n').length), '</details>', ''].join('\n');
}

/** The changes of one instance. */
export function sectionOfDiff(heading: string, entries: readonly DiffEntry[]): Section {
  const changing = entries.filter(({ action }) => action !== 'unchanged');
  const isOpen = changing.some(({ action, refusal }) => refusal || action === 'prune' || action === 'replace');
  return { heading, blocks: changing.map(linesOfEntry), isOpen };
}

/** A comment that GitHub accepts. What does not fit is cut from the end of each section, and then whole sections. */
export function fitMarkdown(title: string, sections: readonly Section[]): string {
  const parts = [`### ${escaped(title)}\n`];
  let left = MOST_CHARACTERS;
  for (const [index, section] of sections.entries()) {
    const remaining = sections.length - index;
    if (left < LEAST_FOR_A_SECTION) {
      parts.push(`${remaining} more are left out. The text and the JSON have them all.\n`);
      break;
    }
    const part = showSection(section, Math.max(left / remaining, LEAST_FOR_A_SECTION));
    parts.push(part);
    left -= part.length + 1;
  }
  return parts.join('\n');
}
