import { readFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { GenMapping, maybeAddMapping, toEncodedMap } from '@jridgewell/gen-mapping';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { type Loader, transform } from 'esbuild';
import type { SourceFile } from '../lift/context.js';
import { type Lifted, lift } from '../lift/lift.js';

const LOADERS: Readonly<Record<string, Loader>> = {
  '.ts': 'ts',
  '.mts': 'ts',
  '.cts': 'ts',
  '.tsx': 'tsx',
  '.jsx': 'jsx',
};

/** Returns the function from an offset in `text` to its line, from 1, and its column. */
function positionsIn(text: string): (offset: number) => { line: number; column: number } {
  const starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  return (offset) => {
    let [low, high] = [0, starts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle - 1;
    }
    return { line: low + 1, column: offset - (starts[low] ?? 0) };
  };
}

/** Thrown for a package that only works where it is installed. */
export class Unliftable extends Error {}

interface Stripped {
  readonly lifted: Lifted;
  /** The JavaScript that was lifted, and the map from it to the file if it is not the file itself. */
  readonly code: string;
  readonly map?: TraceMap;
}

async function liftText(text: string, path: string, file: SourceFile): Promise<Stripped> {
  const loader = LOADERS[extname(path)];
  try {
    if (!loader) return { lifted: lift(text, file), code: text };
  } catch (error) {
    // esbuild knows newer syntax, and words the error if it is one.
    if (!(error instanceof SyntaxError)) throw error;
  }
  const settings = { sourcefile: path, sourcemap: 'external', sourcesContent: false, target: 'node20.19' } as const;
  const { code, map } = await transform(text, { ...settings, loader: loader ?? 'js' });
  return { lifted: lift(code, file), code, map: new TraceMap(map) };
}

/** A file as lifted JavaScript, with a source map that leads back to its own lines. */
export async function liftFile(path: string, file: SourceFile): Promise<string> {
  const { lifted, code, map: before } = await liftText(await readFile(path, 'utf8'), path, file);
  if (file.isPackage && lifted.loadsUnknownModules) throw new Unliftable();

  const [inLifted, inStripped] = [positionsIn(lifted.code), positionsIn(code)];
  const source = pathToFileURL(path).href;
  const after = new GenMapping();
  for (const [to, from] of lifted.marks) {
    const { line, column } = before ? originalPositionFor(before, inStripped(from)) : inStripped(from);
    if (line !== null) maybeAddMapping(after, { generated: inLifted(to), source, original: { line, column } });
  }
  const map = Buffer.from(JSON.stringify(toEncodedMap(after))).toString('base64');
  return `${lifted.code}\n//# sourceMappingURL=data:application/json;base64,${map}\n`;
}
