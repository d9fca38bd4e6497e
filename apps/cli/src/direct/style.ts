import { printable } from '@trivet/core/data';

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, cyan: 36 };

export type Colour = keyof typeof CODES;
export type Paint = (colour: Colour, text: string) => string;

/** Colours for a terminal, or wherever FORCE_COLOR asks for them. NO_COLOR turns them off. */
export function painter(stream: { readonly isTTY?: boolean }): Paint {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  const isOn = !NO_COLOR && (FORCE_COLOR ? FORCE_COLOR !== '0' : stream.isTTY && TERM !== 'dumb');
  return (colour, text) => (isOn && text ? `\x1b[${CODES[colour]}m${text}\x1b[0m` : text);
}

/** Text from a cluster as one line, with nothing in it that could steer the terminal. */
export const oneLine = (text: string): string => printable(text).replace(/[\n\t]+/g, ' ');

export const named = (object: { kind: string; name: string } | undefined): string =>
  object ? `${object.kind}/${object.name}` : '';

/** Aligned columns under a heading. */
export function table(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(oneLine));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0),
  );
  const lines = cells.map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  '));
  return lines.map((line) => `${line.trimEnd()}\n`).join('');
}

/** Such as `2 created, 1 unchanged`. */
export function tally(words: readonly string[]): string {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  return [...counts].map(([word, count]) => `${count} ${word}`).join(', ');
}
