import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join, relative, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { published } from '../scripts/published.mjs';

/** What each package may import. The command line may import all of them. */
const LAYERS = {
  tracking: [],
  graph: [],
  core: ['tracking', 'graph'],
  compiler: ['tracking'],
  kinds: ['core', 'tracking'],
  manifests: ['core'],
  cel: ['core'],
  client: [],
  direct: ['core', 'graph', 'client'],
  kro: ['core', 'tracking', 'compiler', 'kinds'],
  crossplane: ['core'],
  codegen: [],
  convert: ['core', 'compiler', 'kinds', 'manifests'],
  oci: [],
  fleet: ['core', 'client', 'direct'],
  'function-image': ['core', 'compiler', 'crossplane', 'manifests', 'oci'],
  project: ['core', 'graph', 'manifests', 'direct', 'fleet', 'oci'],
  alchemy: ['core', 'direct'],
  testing: ['core', 'client'],
};
const SELF_CONTAINED = ['tracking', 'graph', 'core'];

/** The parts of the CEL printer call each other, as the expressions that they print nest in each other. */
const RECURSIVE = /kro\/src\/cel\//;

const IMPORT = /(?:^(?:(?:import|export)\b[^'"`=(\n]*|\} )from |^import |\bimport\()'([^'$]+)'/gm;

const sourcesIn = (folder) =>
  readdirSync(join(folder, 'src'), { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => join(folder, 'src', file));

function importsOf(file) {
  // The generator's templates hold the imports of the code that it writes.
  const code = readFileSync(file, 'utf8').replace(/`\$\{HEADER\}[^`]*`/g, '');
  return [...code.matchAll(IMPORT)].map(([, name]) => name);
}

/** What the sources import: packages by name, and files by their path from the package's folder. */
function importsIn(folder) {
  return sourcesIn(folder).flatMap((file) =>
    importsOf(file).map((name) =>
      name.startsWith('.') ? `./${relative(folder, resolve(dirname(file), name))}` : /^(@[^/]+\/)?[^/]+/.exec(name)[0],
    ),
  );
}

/** A chain of the folder's own files in which the last imports the first. Imports of types count too. */
function findCircle(folder) {
  const cleared = new Set();
  const visit = (file, chain) => {
    if (chain.includes(file)) return chain.slice(chain.indexOf(file)).map((each) => relative(folder, each));
    if (cleared.has(file) || RECURSIVE.test(file)) return undefined;
    for (const name of importsOf(file).filter((each) => /^\..*\.js$/.test(each))) {
      const circle = visit(resolve(dirname(file), name.replace(/\.js$/, '.ts')), [...chain, file]);
      if (circle) return circle;
    }
    cleared.add(file);
    return undefined;
  };
  return sourcesIn(folder)
    .map((file) => visit(file, []))
    .find(Boolean);
}

test('every package has a row', () => {
  expect(published.map(({ name }) => name).sort()).toEqual([...Object.keys(LAYERS), 'cli'].sort());
});

describe.each(published)('$name', ({ name, folder, manifest }) => {
  const listed = Object.keys({
    ...manifest.dependencies,
    ...manifest.peerDependencies,
    ...manifest.optionalDependencies,
  });

  test('depends only on what its row allows', () => {
    const allowed = (LAYERS[name] ?? Object.keys(LAYERS)).map((each) => `@trivet/${each}`);
    const governed = listed.filter((each) => each.startsWith('@trivet/') || SELF_CONTAINED.includes(name));
    expect(governed.filter((each) => !allowed.includes(each))).toEqual([]);
  });

  test('has no circle of imports', () => {
    expect(findCircle(folder)).toBeUndefined();
  });

  test('imports only its own files and what it depends on', () => {
    const imports = importsIn(folder);
    expect(imports.length).toBeGreaterThan(0);
    const isAllowed = (each) =>
      each.startsWith('./') ? !each.startsWith('./..') : isBuiltin(each) || listed.includes(each);
    expect([...new Set(imports)].filter((each) => !isAllowed(each))).toEqual([]);
  });
});
