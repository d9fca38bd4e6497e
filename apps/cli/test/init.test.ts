import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { emptyFolder, project, root } from './project.js';
import { trivet } from './trivet.js';

// That the project installs, compiles, passes its test and deploys is shown by the repository's install test.

const read = (...path) => readFileSync(join(...path), 'utf8');

test('a new project uses the packages of the command line that made it', async () => {
  const cwd = emptyFolder();
  expect((await trivet(['init', 'My Shop'], { cwd })).code).toBe(0);
  expect(JSON.parse(read(cwd, 'My Shop/package.json'))).toMatchObject({
    name: 'my-shop',
    dependencies: { '@trivet/core': `file:${join(root, 'packages/core')}` },
    devDependencies: { '@trivet/cli': `file:${join(root, 'apps/cli')}` },
  });
});

test('an existing project keeps its settings, and gains only what it lacks', async () => {
  const own = { name: 'mine', scripts: { test: 'jest' }, devDependencies: { zod: '4.3.0' } };
  const cwd = project({ 'package.json': JSON.stringify(own), 'tsconfig.json': '{}' });
  await trivet(['init'], { cwd });
  const after = JSON.parse(read(cwd, 'package.json'));
  expect(after).toMatchObject({ ...own, scripts: { test: 'jest', typecheck: 'tsc' } });
  expect(after.dependencies).toEqual({});
  expect(read(cwd, 'tsconfig.json')).toBe('{}');
});

test.each([
  ['values.yaml', 'values.yaml exists'],
  ['package.json', 'package.json is not a JSON object'],
])('refuses to touch %s, and writes nothing', async (name, message) => {
  const cwd = project({ [name]: 'mine' });
  expect((await trivet(['init'], { cwd })).stderr).toContain(message);
  expect([read(cwd, name), existsSync(join(cwd, 'app.ts'))]).toEqual(['mine', false]);
});
