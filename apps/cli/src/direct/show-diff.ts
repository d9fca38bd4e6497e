import type { Diff } from '@trivet/direct';
import { type Line, linesOfEntry, tallyOf } from './diff-lines.js';
import type { Colour, Paint } from './style.js';

const COLOURS: Readonly<Record<string, Colour>> = { '+': 'green', '-': 'red', '!': 'red', ' ': 'dim' };

function showLine({ sign, text, colour }: Line, paint: Paint): string {
  if (colour) return paint('bold', paint(colour, `${sign} ${text}`));
  const line = `  ${sign} ${text}`;
  const ofSign = COLOURS[sign];
  return ofSign ? paint(ofSign, line) : line;
}

export const showLines = (lines: readonly Line[], paint: Paint): string =>
  lines.map((line) => `${showLine(line, paint)}\n`).join('');

export function showDiff({ entries }: Diff, paint: Paint): string {
  const changing = entries.filter(({ action }) => action !== 'unchanged');
  const blocks = changing.map((entry) => showLines(linesOfEntry(entry), paint));
  return [...blocks, `Plan: ${tallyOf(entries) || 'no objects'}.\n`].join('\n');
}
