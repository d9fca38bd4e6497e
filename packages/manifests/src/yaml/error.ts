import { TrivetError } from '@trivet/core';

/** A place in a YAML file. */
export interface Place {
  readonly file: string;
  readonly line?: number;
}

/** Never quotes the file, which may hold secrets. */
export function yamlError({ file, line }: Place, problem: string, fix: string): TrivetError {
  if (line === undefined) return new TrivetError('bad-yaml', `${file}: ${problem}`, { fix, source: undefined });
  return new TrivetError('bad-yaml', problem, { fix, source: { file, line } });
}

/** Gives the line of each offset in a text whose first line is `firstLine`. Fast while the offsets grow. */
export function lineCounter(text: string, firstLine = 1): (offset: number) => number {
  let line = firstLine;
  let lineStart = 0;
  let lineEnd = text.indexOf('\n');
  return (offset) => {
    if (offset < lineStart) [line, lineStart, lineEnd] = [firstLine, 0, text.indexOf('\n')];
    for (; lineEnd !== -1 && lineEnd < offset; line++) {
      lineStart = lineEnd + 1;
      lineEnd = text.indexOf('\n', lineStart);
    }
    return line;
  };
}
