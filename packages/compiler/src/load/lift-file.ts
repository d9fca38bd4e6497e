import { readFile } from 'node:fs/promises';
import { dirname, extname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { GenMapping, maybeAddMapping, toEncodedMap } from '@jridgewell/gen-mapping';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { type Loader, transform } from 'esbuild';
import { lift } from '../lift/lift.js';

const LOADERS: Readonly<Record<string, Loader>> = {
  '.ts': 'ts',
  '.mts': 'ts',
  '.cts': 'ts',
  '.tsx': 'tsx',
  '.jsx': 'jsx',
};

const RESOLVE = '$trivetResolve';

/** The bundle's own `require` would look for files beside the bundle. */
function resolverFor(place: string): string {
  const ownRequire = `process.getBuiltinModule('node:module').createRequire(${JSON.stringify(place)})`;
  return `function ${RESOLVE}(...request) { return ${ownRequire}.resolve(...request); }\n`;
}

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

/**
 * A file as lifted JavaScript, with a source map that leads back to its own lines.
 *
 * @param place The path that the code takes for its own.
 */
export async function liftFile(path: string, place: string = path): Promise<string> {
  const file = JSON.stringify(place);
  const folder = JSON.stringify(dirname(place));
  const stripped = await transform(await readFile(path), {
    loader: LOADERS[extname(path)] ?? 'js',
    sourcefile: path,
    sourcemap: 'external',
    sourcesContent: false,
    target: 'node20.19',
    // The file will be part of a bundle elsewhere, and must still find what lies beside it.
    define: {
      'import.meta.url': JSON.stringify(pathToFileURL(place).href),
      'import.meta.filename': file,
      'import.meta.dirname': folder,
      __filename: file,
      __dirname: folder,
      'require.resolve': RESOLVE,
    },
  });
  const { code, marks } = lift(stripped.code);
  const [inLifted, inStripped] = [positionsIn(code), positionsIn(stripped.code)];
  const before = new TraceMap(stripped.map);
  const after = new GenMapping();
  for (const [to, from] of marks) {
    const { line, column } = originalPositionFor(before, inStripped(from));
    if (line !== null)
      maybeAddMapping(after, { generated: inLifted(to), source: pathToFileURL(path).href, original: { line, column } });
  }
  const map = Buffer.from(JSON.stringify(toEncodedMap(after))).toString('base64');
  const resolver = code.includes(RESOLVE) ? resolverFor(place) : '';
  return `${code}\n${resolver}//# sourceMappingURL=data:application/json;base64,${map}\n`;
}
