// Run in a package's folder, after tsc has checked it and written its declarations. Writes its JavaScript as a few files
// instead of one for each source file: Node takes about a millisecond to load a module, however small it is.
import { readFileSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const sourceOf = (built) => built.replace('./dist/', './src/').replace(/\.js$/, '.ts');

rmSync('dist/chunks', { recursive: true, force: true });
await build({
  entryPoints: Object.values(exports).map((entry) => sourceOf(entry.default)),
  outbase: 'src',
  outdir: 'dist',
  chunkNames: 'chunks/[name]-[hash]',
  bundle: true,
  splitting: true,
  packages: 'external',
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  sourcemap: true,
  logLevel: 'warning',
});
