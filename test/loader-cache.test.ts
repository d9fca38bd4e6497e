import { existsSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { compileModule } from '@trivet/compiler';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { load, project } from './project.js';

afterEach(() => vi.unstubAllEnvs());

/** Compiles until the cache answers, which it does not for files that were written in the same instant. */
async function cached(file) {
  const writtenAt = async () => statSync(await compileModule(file), { bigint: true }).ctimeNs;
  await expect.poll(async () => new Set([await writtenAt(), await writtenAt()]).size).toBe(1);
}

const compiled = async (file) => (await import(await compileModule(file))).n;

function point(folder, link, target) {
  rmSync(join(folder, link), { force: true });
  symlinkSync(join(folder, target), join(folder, link));
}

const VERSIONS = { 'one/n.ts': 'export const n = 1;', 'two/n.ts': 'export const n = 2;' };
const alias = (target) => JSON.stringify({ compilerOptions: { paths: { alias: [target] } } });
const library = (folder, n) => ({
  [`${folder}/package.json`]: '{ "name": "library", "type": "module", "exports": "./index.js" }',
  [`${folder}/index.js`]: `export const n = ${n};`,
});

describe('compiled code is not reused after', () => {
  it.each([
    ['a link to a file', './n', {}, 'n.ts', 'one/n.ts', 'two/n.ts'],
    ['a link to a folder', './current/n', {}, 'current', 'one', 'two'],
    ['a link behind an alias', 'alias', { 'tsconfig.json': alias('./current/n.ts') }, 'current', 'one', 'two'],
    [
      'the link to an installed package',
      'library',
      {
        ...library('node_modules/.pnpm/a/node_modules/library', 1),
        ...library('node_modules/.pnpm/b/node_modules/library', 2),
      },
      'node_modules/library',
      'node_modules/.pnpm/a/node_modules/library',
      'node_modules/.pnpm/b/node_modules/library',
    ],
  ])('%s is repointed', async (_, specifier, files, link, before, after) => {
    const file = project({ 'main.ts': `export { n } from '${specifier}';`, ...VERSIONS, ...files });
    point(dirname(file), link, before);
    await cached(file);
    expect(await compiled(file)).toBe(1);
    point(dirname(file), link, after);
    expect(await compiled(file)).toBe(2);
  });

  it.each([
    ['a file', '"./settings/base"', 'settings/base.json', '..'],
    ['a list, by way of another', '[\n"./settings/middle.json" // shared\n]', 'settings/base.json', '..'],
    ['a package', '"settings"', 'node_modules/settings/tsconfig.json', '../..'],
  ])('paths change in a tsconfig that is extended as %s', async (_, parent, base, up) => {
    const file = project({
      'main.ts': "export { n } from 'alias';",
      'tsconfig.json': `{ "extends": ${parent} }`,
      'settings/middle.json': '{ "extends": "./base.json" }',
      [base]: alias(`${up}/one/n.ts`),
      ...VERSIONS,
    });
    await cached(file);
    expect(await compiled(file)).toBe(1);
    writeFileSync(join(dirname(file), base), alias(`${up}/two/n.ts`));
    expect(await compiled(file)).toBe(2);
  });

  it('a package is installed nearer to the file', async () => {
    const file = project({
      'a/b/main.ts': "export { n } from 'library';",
      ...library('node_modules/library', 1),
    });
    await cached(file);
    project(library('node_modules/library', 2), dirname(dirname(file)));
    expect(await compiled(file)).toBe(2);
  });

  it('the stored file is emptied', async () => {
    const file = project({ 'main.ts': 'export const n = 41 + 1;' });
    await cached(file);
    writeFileSync(await compileModule(file), '');
    expect(readFileSync(await compileModule(file), 'utf8')).toContain('41');
  });
});

it.each(['', 'relative'])('keeps its cache in the home folder when XDG_CACHE_HOME is "%s"', async (value) => {
  const file = project({ 'main.ts': 'export const n = 1;' });
  vi.stubEnv('HOME', dirname(file));
  vi.stubEnv('TRIVET_CACHE_DIR', '');
  vi.stubEnv('XDG_CACHE_HOME', value);
  expect(await compileModule(file)).toContain(join(dirname(file), '.cache/trivet/'));
  expect(existsSync(join(value, 'trivet'))).toBe(false);
});

it('resolves with require.resolve from the file that asks', async () => {
  const file = project({
    'main.ts': "export { default as inner } from './lib/inner.cjs'; export const outer = require.resolve('./x');",
    'x.json': '1',
    'lib/inner.cjs': "module.exports = require.resolve('./x');",
    'lib/x.js': '',
  });
  const folder = dirname(file);
  expect(await load(file)).toMatchObject({ outer: join(folder, 'x.json'), inner: join(folder, 'lib/x.js') });
});
