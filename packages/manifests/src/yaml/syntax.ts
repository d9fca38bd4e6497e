import { type Event, parseEvents, YAMLException } from 'js-yaml';
import { yamlError } from './error.js';
import { type Budget, MAX_DEPTH } from './limits.js';
import type { Chunk } from './split.js';

/** `near` is the line of the error and the one before it. */
function fixFor(reason: string, near: string): string {
  if (/^ *\t/m.test(near)) return 'Indent with spaces, not tabs.';
  if (/^```/m.test(near)) return 'Remove the Markdown fence (```) around the text.';
  if (/^ *\/\//m.test(near)) return 'Start comments with #, not //.';
  if (near.includes('\xa0')) return 'Replace the no-break space (U+00A0) here with an ordinary one.';
  if (near.includes('{{')) return 'If this is a template, render it first. Otherwise quote the value.';
  if (reason.includes('maxDepth')) return `Nest at most ${MAX_DEPTH} levels.`;
  return 'Check the indentation, quotes and brackets on this line and the one before it.';
}

/**
 * Parses one document into events, which point into the returned text.
 *
 * kubectl lets a line inside brackets or quotes start in any column, and people do put a closing bracket under its
 * key. js-yaml follows the standard and stops there. Blanks mean nothing in that place, so the line gets more of them.
 */
export function parseSyntax(chunk: Chunk, budget: Budget): { text: string; events: Event[] } {
  let { text } = chunk;
  let padded: { from: number; to: number } | undefined;
  for (;;) {
    try {
      return { text, events: parseEvents(text, { maxDepth: MAX_DEPTH + 2 }) };
    } catch (error) {
      if (!(error instanceof YAMLException) || !error.mark) throw error;
      const { reason, mark } = error;
      const lines = text.split('\n');
      const line = lines[mark.line] ?? '';
      const shallow = reason === 'deficient indentation' && line.trim() !== '';
      budget.reparsed -= text.length;
      if (shallow && budget.reparsed > 0) {
        const column = (before: string): number => before.search(/[^-?: ]|$/);
        const width = lines.slice(0, mark.line).reduce((most, before) => Math.max(most, column(before)), 0);
        const follows = padded?.to === mark.line - 1;
        const padding = ' '.repeat(follows ? width : width + 1);
        text = lines.with(mark.line, padding + (padded?.to === mark.line ? line : line.trimStart())).join('\n');
        padded = { from: padded && follows ? padded.from : mark.line, to: mark.line };
        continue;
      }
      // An open bracket or quote swallows the lines after it, so point to where that began.
      const swallowed = padded && mark.line <= padded.to + 1 ? padded.from : undefined;
      if (reason === 'deficient indentation' || swallowed !== undefined) {
        const place = { file: chunk.file, line: chunk.firstLine + (swallowed ?? mark.line) - 1 };
        throw yamlError(place, 'a bracket or quote is still open after this line', 'Close it.');
      }
      const fix = fixFor(reason, `${lines[mark.line - 1] ?? ''}\n${line}`);
      throw yamlError({ file: chunk.file, line: chunk.firstLine + mark.line }, reason, fix);
    }
  }
}
