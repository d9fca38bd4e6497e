import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { published } from '../scripts/published.mjs';

/** The names that a declaration file exports, types included. The compiler writes each export in one of these forms. */
function namesIn(file) {
  const text = readFileSync(file, 'utf8');
  const matches = (pattern) => [...text.matchAll(pattern)].map(([, found]) => found);
  return [
    ...matches(/^export (?:declare )?(?:abstract )?(?:class|const|function|interface|type) ([\w$]+)/gm),
    ...matches(/^export (default)\b/gm),
    ...matches(/^export (?:type )?\* as (\w+)/gm),
    ...matches(/^export (?:type )?\{([^}]*)\}/gm).flatMap((list) => list.match(/[\w$]+(?=\s*(,|$))/g) ?? []),
    ...matches(/^export (?:type )?\* from '(.*)\.js'/gm).flatMap((path) => namesIn(join(file, '..', `${path}.d.ts`))),
  ];
}

test.each(published.filter(({ manifest }) => manifest.exports['.']))(
  '$manifest.name exports what it promised',
  async ({ name, folder, manifest }) => {
    const sections = [];
    for (const [path, entry] of Object.entries(manifest.exports).filter(([, entry]) => entry.types)) {
      const values = Object.keys(await import(join(folder, entry.default)));
      const names = [...new Set(namesIn(join(folder, entry.types)))].sort();
      expect(names).toEqual(expect.arrayContaining(values));
      const lines = names.map((each) => `  ${values.includes(each) ? '' : 'type '}${each}\n`);
      sections.push(`${join(manifest.name, path)}\n${lines.join('')}`);
    }
    await expect(sections.join('\n')).toMatchFileSnapshot(`exports/${name}.txt`);
  },
);
