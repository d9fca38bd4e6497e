// Builds the package in the current folder into one module for each export, and one that they share.
// Node takes about a millisecond for each module, which is too much for the packages that every program imports.
// With --compact the white space goes too, which is quicker to parse. Names stay; hints for tree shaking do not.
import { execSync } from 'node:child_process';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { build, transformSync } from 'esbuild';

/** esbuild repeats an import for each source file, and Node resolves every one of them. */
function mergeImports(code) {
  const names = new Map();
  const rest = code.replace(/^import \{([^}]+)\} from ("[^"]+");\n/gm, (_, list, source) => {
    names.set(source, [...(names.get(source) ?? []), list.trim()]);
    return '';
  });
  return [...names].map(([source, lists]) => `import { ${lists.join(', ')} } from ${source};\n`).join('') + rest;
}

rmSync('dist', { recursive: true, force: true });
try {
  execSync('tsc --emitDeclarationOnly', { stdio: 'inherit' });
} catch {
  process.exit(1);
}

const { exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const { outputFiles } = await build({
  entryPoints: Object.values(exports).map((entry) => entry.default.replace(/^\.\/dist\/(.*)\.js$/, 'src/$1.ts')),
  outdir: 'dist',
  bundle: true,
  splitting: true,
  packages: 'external',
  platform: 'node',
  format: 'esm',
  target: 'node20.19',
  write: false,
});
const finish = (code) =>
  process.argv.includes('--compact') ? transformSync(code, { minifyWhitespace: true, lineLimit: 120 }).code : code;
for (const { path, text } of outputFiles) writeFileSync(path, finish(mergeImports(text)));
