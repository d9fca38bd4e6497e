// biome-ignore-all lint/suspicious/noControlCharactersInRegex: finding them is this file's job

/** Colours and cursor movements; titles, links and the clipboard; and the shorter commands, such as a reset. */
const SEQUENCES =
  /(?:\x1b\[|\x9b)[0-?]*[ -/]*[@-~]|(?:\x1b[\]PX^_]|\x9d)[^\x07\x1b\x9c\n]*(?:\x07|\x1b\\|\x9c)|\x1b[ -/]*[0-~]/g;
const CONTROLS = /[^\P{Cc}\n\t]/gu;

/**
 * Text without anything that would steer a terminal. Line breaks and tabs stay.
 *
 * @example
 * ```ts
 * import { printable } from '@trivet/tracking';
 *
 * console.log(printable('\x1b[2Jall is well')); // 'all is well'
 * ```
 */
export function printable(text: string): string {
  return text
    .replace(SEQUENCES, '')
    .replace(/\r(?!\n)/g, ' ')
    .replace(CONTROLS, '');
}
