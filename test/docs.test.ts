import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { published } from '../scripts/published.mjs';
import { project, root } from './project.js';

const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(root, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
  ...published.map(({ folder }) => relative(root, join(folder, 'README.md'))),
]
  .filter((page) => existsSync(join(root, page)))
  .map((page) => ({ page, text: readFileSync(join(root, page), 'utf8') }));

const sources = published.flatMap(({ folder }) =>
  readdirSync(join(folder, 'src'), { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .map((file) => join(folder, 'src', file))
    .map((file) => ({ page: relative(root, file), text: readFileSync(file, 'utf8') })),
);

/** Without the stars that begin the lines of a doc comment, its examples look like those of a page. */
const comments = sources.map(({ page, text }) => ({ page, text: text.replace(/^ +\* ?/gm, '') }));

test('every ts block, in a page or a doc comment, is a module that type-checks', () => {
  const blocks = [...pages, ...comments].flatMap(({ page, text }) =>
    // Blank lines in front make the compiler's line numbers those of the page.
    [...text.matchAll(/^```(?:ts|typescript)\n(.*?)^```/gms)].map(({ 1: code, index }) => [
      `${page}.${index}.ts`,
      '\n'.repeat(text.slice(0, index).split('\n').length) + code,
    ]),
  );
  expect(blocks.length).toBeGreaterThan(10);
  const tsconfig = {
    extends: join(root, 'tsconfig.base.json'),
    compilerOptions: { noEmit: true, rootDir: '.' },
    include: ['.'],
  };
  const folder = dirname(
    project({
      'tsconfig.json': JSON.stringify(tsconfig),
      'package.json': '{ "type": "module" }',
      ...Object.fromEntries(blocks),
    }),
  );
  symlinkSync(join(root, 'node_modules'), join(folder, 'node_modules'));
  const { stdout, status } = spawnSync(join(root, 'node_modules/.bin/tsc'), { cwd: folder, encoding: 'utf8' });
  expect({ stdout, status }).toEqual({ stdout: '', status: 0 });
});

test('the page of errors lists the codes in the sources', () => {
  const code = /(?:\w*Error|refuse|failure|refusal|super)\(\s*'([a-z]+(?:-[a-z]+)*)',|\bcode(?::| =) '([a-z-]+)'/g;
  const thrown = new Set(sources.flatMap(({ text }) => [...text.matchAll(code)].map((match) => match[1] ?? match[2])));
  const page = readFileSync(join(root, 'docs/errors.md'), 'utf8');
  expect(thrown.size).toBeGreaterThan(50);
  expect([...thrown].filter((each) => !page.includes(`\`${each}\``))).toEqual([]);
});

test('every link leads to a file and its heading, and none out of a package', () => {
  const anchorsOf = (file) =>
    Array.from(readFileSync(file, 'utf8').matchAll(/^#+ (.+)$/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^-\w ]/g, '')
        .replaceAll(' ', '-'),
    );
  const isSound = (page, link) => {
    const [path, anchor] = link.split('#');
    const file = path ? join(root, dirname(page), path) : join(root, page);
    const leavesPackage = /^(packages|apps)\//.test(page) && path !== '';
    return !leavesPackage && existsSync(file) && (!anchor || anchorsOf(file).includes(anchor));
  };
  const links = pages.flatMap(({ page, text }) =>
    Array.from(text.replace(/^```.*?^```/gms, '').matchAll(/\]\((?!https?:)([^)]+)\)/g), ([, link]) => [page, link]),
  );
  expect(links.length).toBeGreaterThan(50);
  expect(links.filter(([page, link]) => !isSound(page, link))).toEqual([]);
});
