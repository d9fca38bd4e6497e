import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { join, relative, resolve } from 'node:path';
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
  oci: [],
  fleet: ['core', 'client', 'direct'],
  'function-image': ['core', 'compiler', 'crossplane', 'manifests', 'oci'],
  testing: ['core', 'client'],
};
const SELF_CONTAINED = ['tracking', 'graph', 'core'];

const IMPORT = /(?:^(?:(?:import|export)\b[^'"`=(\n]*|\} )from |^import |\bimport\()'([^'$]+)'/gm;

/** What the sources import: packages by name, and files by their path from the package's folder. */
function importsIn(folder) {
  const files = readdirSync(join(folder, 'src'), { recursive: true }).filter((file) => file.endsWith('.ts'));
  return files.flatMap((file) => {
    // The generator's templates hold the imports of the code that it writes.
    const code = readFileSync(join(folder, 'src', file), 'utf8').replace(/`\$\{HEADER\}[^`]*`/g, '');
    return [...code.matchAll(IMPORT)].map(([, name]) =>
      name.startsWith('.')
        ? `./${relative(folder, resolve(folder, 'src', file, '..', name))}`
        : /^(@[^/]+\/)?[^/]+/.exec(name)[0],
    );
  });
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

  test('imports only its own files and what it depends on', () => {
    const imports = importsIn(folder);
    expect(imports.length).toBeGreaterThan(0);
    const isAllowed = (each) =>
      each.startsWith('./') ? !each.startsWith('./..') : isBuiltin(each) || listed.includes(each);
    expect([...new Set(imports)].filter((each) => !isAllowed(each))).toEqual([]);
  });
});
