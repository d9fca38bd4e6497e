import { lineCounter, yamlError } from './error.js';
import { MAX_BYTES } from './limits.js';

/** The text of one document. */
export interface Chunk {
  readonly text: string;
  readonly file: string;
  readonly firstLine: number;
  readonly json: boolean;
}

export function checkSize(bytes: number, file: string): void {
  if (bytes <= MAX_BYTES) return;
  throw yamlError({ file }, `the file is larger than ${MAX_BYTES / 2 ** 20} MiB`, 'Split it into several files.');
}

function decode(bytes: Uint8Array, file: string): string {
  const mark = Buffer.from(bytes.subarray(0, 2)).toString('hex');
  const encoding = mark === 'fffe' ? 'utf-16le' : mark === 'feff' ? 'utf-16be' : 'utf-8';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    const line = lineCounter(text)(text.indexOf('\uFFFD'));
    throw yamlError({ file, line }, `this is not valid ${encoding.toUpperCase()}`, 'Save the file as UTF-8.');
  }
}

/** Where each object of a stream of JSON objects ends, or nothing if the text is not such a stream. */
function jsonEnds(text: string): number[] | undefined {
  if (!/^\s*\{/.test(text)) return undefined;
  const ends: number[] = [];
  let depth = 0;
  let quoted = false;
  for (const { 0: token, index } of text.matchAll(/\\.|["{}]/g)) {
    if (token === '"') quoted = !quoted;
    else if (!quoted && token === '{') depth++;
    else if (!quoted && token === '}' && --depth === 0) ends.push(index + 1);
  }
  try {
    for (const [index, end] of ends.entries()) JSON.parse(text.slice(ends[index - 1] ?? 0, end));
  } catch {
    return undefined;
  }
  return text.slice(ends.at(-1)).trim() === '' ? ends : undefined;
}

/** Cuts a file into documents before parsing, as kubectl does, so that anchors never reach across them. */
export function split(input: string | Uint8Array, file: string): Chunk[] {
  checkSize(input.length, file);
  const decoded = typeof input === 'string' ? input : decode(input, file);
  // Files joined with `cat` keep the byte order mark of each.
  const whole = decoded.replace(/\r\n?/g, '\n').replace(/(^|\n---[^\n]*\n|\n(?=\uFEFF---))\uFEFF/g, '$1');
  const lineAt = lineCounter(whole);
  if (whole.includes('\0')) {
    const place = { file, line: lineAt(whole.indexOf('\0')) };
    throw yamlError(place, 'this is binary data, or UTF-16 without a byte order mark', 'Save the file as UTF-8.');
  }
  const objects = jsonEnds(whole);
  const separators = (): number[] => Array.from(whole.matchAll(/\n(?=---(?:[\s#]|$))/g), ({ index }) => index + 1);
  return (objects ?? [...separators(), whole.length]).map((end, index, ends) => {
    const start = ends[index - 1] ?? 0;
    const text = whole.slice(start, end).replace(/^---#/, '--- #');
    const lines = objects ? text : text.replaceAll('\x85', '\n');
    // kubectl ends the last line, which matters to a block of text there.
    return { text: lines.endsWith('\n') ? lines : `${lines}\n`, file, firstLine: lineAt(start), json: !!objects };
  });
}
