import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { published } from '../scripts/published.mjs';
import { indexPage, referencePage } from './api-reference.js';
import { declarationOf, exportsOf, isGenerated, keyOf, usedBy } from './declarations.js';

/** Every exported declaration, and then those that are not exported but are part of a signature. */
function signaturesOf(entries) {
  const shown = new Map();
  const sections = entries.map(({ specifier, types }) => {
    const lines = exportsOf(types).map((name) => {
      const declaration = declarationOf(types, name);
      const isRepeated = declaration.file && shown.has(keyOf(declaration));
      shown.set(keyOf(declaration), declaration);
      if (isRepeated || isGenerated(declaration)) return name;
      return declaration.name === name ? declaration.text : `${name} = ${declaration.text}`;
    });
    return [`## ${specifier}`, ...lines].join('\n');
  });

  const inner = [];
  // A Map's iterator also visits what is added on the way.
  for (const declaration of shown.values()) {
    if (isGenerated(declaration)) continue;
    for (const used of usedBy(declaration)) {
      if (shown.has(keyOf(used)) || isGenerated(used)) continue;
      shown.set(keyOf(used), used);
      inner.push(used.text);
    }
  }
  if (inner.length > 0) sections.push(['## Not exported, but part of the above', ...inner.sort()].join('\n'));
  return `${sections.join('\n\n')}\n`;
}

/** The lists in `exports/released` have each entry point, and under it its names. They are never updated. */
function releasedNames(file) {
  const sections = readFileSync(file, 'utf8').trim().split('\n\n');
  return sections.flatMap((section) => {
    const [specifier, ...names] = section.split('\n');
    return names.map((name) => `${specifier}: ${name.trim()}`);
  });
}

const libraries = published.filter(({ manifest }) => manifest.exports['.']);

test('the reference lists every library', () =>
  expect(indexPage(libraries)).toMatchFileSnapshot('../docs/api/README.md'));

describe.each(libraries)('$name', ({ name, folder, manifest }) => {
  const entries = Object.entries(manifest.exports)
    .filter(([, entry]) => entry.types)
    .map(([path, entry]) => ({
      specifier: join(manifest.name, path),
      types: join(folder, entry.types),
      code: join(folder, entry.default),
    }));

  test('has the signatures that it promised', async () => {
    for (const { types, code } of entries) {
      expect(exportsOf(types)).toEqual(expect.arrayContaining(Object.keys(await import(code))));
    }
    await expect(signaturesOf(entries)).toMatchFileSnapshot(`exports/${name}.txt`);
  });

  test('has its doc comments in the reference', () =>
    expect(referencePage(manifest, entries)).toMatchFileSnapshot(`../docs/api/${name}.md`));

  const released = join(import.meta.dirname, `exports/released/${name}.txt`);
  if (!existsSync(released)) return;

  test('still exports all that was released', async () => {
    const today = [];
    for (const { specifier, types, code } of entries) {
      today.push(...exportsOf(types).map((each) => `${specifier}: type ${each}`));
      today.push(...Object.keys(await import(code)).map((each) => `${specifier}: ${each}`));
    }
    expect(releasedNames(released).filter((each) => !today.includes(each))).toEqual([]);
  });
});
