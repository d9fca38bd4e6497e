import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { bundle, loadComposition } from '@trivet/compiler';
import { render } from '@trivet/core';
import { describe, expect, it } from 'vitest';
import { load, project, root } from './project.js';

const composition = (imports, body) => `import { compose } from '@trivet/core';
import { configMap, service } from '@trivet/kinds';
import { z } from 'zod';
${imports}
export default compose({ apiVersion: 'example.com/v1', kind: 'App', spec: z.object({}) }, () => {
  ${body}
});`;

describe('loading', () => {
  it('follows every usual kind of import, and leaves each file its own location', async () => {
    const file = project({
      'main.ts': `import { a } from './a'; import { b } from './lib/b.js'; import c from './c.cjs'; import d from './d.json';
        import { e } from '@/e'; import plain from 'plain';
        enum Level { High = 2 }
        export const all = [a, b, c, d, e, plain, Level.High, await Promise.resolve('late'), (await import('./a.js')).a];`,
      'a.ts': 'export const a: number = 1;',
      'lib/b.ts': 'export const b = import.meta.url;',
      'c.cjs': "module.exports = require('node:path').basename(__filename);",
      'd.json': '[4]',
      'lib/e.mts': 'export const e = 5;',
      'tsconfig.json': '{ "compilerOptions": { "paths": { "@/*": ["./lib/*.mts"] } } }',
      'node_modules/plain/package.json': '{ "name": "plain" }',
      'node_modules/plain/index.js': 'module.exports = String((a, b) => a + b);',
    });
    const b = `file://${dirname(file)}/lib/b.ts`;
    expect((await load(file)).all).toEqual([1, b, 'c.cjs', [4], 5, '(a, b) => a + b', 2, 'late', 1]);
  });

  it('reuses its output until a file changes', async () => {
    const file = project({ 'main.ts': "export { n } from './n';", 'n.ts': 'export const n = 1;' });
    const cache = join(process.env.TRIVET_CACHE_DIR, 'compiled');
    const stamps = () => readdirSync(cache, { recursive: true }).map((name) => statSync(join(cache, name)).mtimeMs);
    await expect.poll(async () => [stamps(), await load(file), stamps()]).toSatisfy(([a, , b]) => `${a}` === `${b}`);
    project({ 'n.ts': 'export const n = 2;' }, dirname(file));
    expect((await load(file)).n).toBe(2);
  });

  it.each([
    ['syntax', { 'main.ts': "import './bad';", 'bad.ts': '\nconst = 1;' }, 'bad.ts', 2],
    ['missing-import', { 'main.ts': "\n\nimport './gone';" }, 'main.ts', 3],
    ['threw', { 'main.ts': 'type A = 1;\n\n\nnull.x;' }, 'main.ts', 4],
  ])('reports %s at its line', async (code, files, name, line) => {
    const file = project(files);
    await expect(load(file)).rejects.toMatchObject({ code, source: { file: join(dirname(file), name), line } });
  });

  it('says so when the file or its default export is missing', async () => {
    await expect(loadComposition('nowhere.ts')).rejects.toMatchObject({ code: 'missing-file' });
    await expect(loadComposition(project({ 'a.ts': 'export const a = 1;' }))).rejects.toMatchObject({
      code: 'no-default-export',
    });
  });

  it('lifts an installed library that depends on Trivet', async () => {
    const file = project({
      'main.ts': composition("import { isHeadless } from 'library';", "isHeadless(service('svc', {}));"),
      'node_modules/library/package.json': '{ "name": "library", "peerDependencies": { "@trivet/core": "*" } }',
      'node_modules/library/index.js': 'exports.isHeadless=s=>s.spec.clusterIP==="None"',
    });
    const { default: app } = await load(file);
    expect(() => render(app, { name: 'a' })).toThrow(
      'node_modules/library/index.js:1: svc.spec.clusterIP is not known',
    );
  });

  it('gives each function the text that it was written with', async () => {
    const texts = [
      'function  f ( a = 1 ) { return a  +  1 }',
      "(a) => a ?? 'x'",
      'class A { static m() { return 1 } }',
    ];
    const file = project({
      'main.mjs': `const all = [${texts}];
        export const texts = [all.map(String), all.map((f) => f.toString()), all.map((f) => \`\${f}\`), all.map((f) => '' + f)];
        export const method = String(all[2].m);`,
    });
    expect({ ...(await load(file)) }).toEqual({ texts: [texts, texts, texts, texts], method: 'm() { return 1 }' });
  });

  it.each([
    ['loads by a computed name', "module.exports = require('./' + 'data' + '.js');"],
    [
      'tries for a package that is not there',
      "try { require('absent') } catch {} module.exports = require('./data.js');",
    ],
    ['is not strict', "with (require('./data.js')) module.exports = { n };"],
    ['sets an undeclared variable', "leaked = require('./data.js'); module.exports = leaked;"],
  ])('leaves a package as it is that %s', async (_, index) => {
    const file = project({
      'main.ts': "import odd from 'odd'; export const { n } = odd;",
      'node_modules/odd/package.json': '{ "name": "odd" }',
      'node_modules/odd/index.js': index,
      'node_modules/odd/data.js': 'exports.n = 7;',
    });
    expect((await load(file)).n).toBe(7);
  });

  it("knows Trivet's functions however they are imported", async () => {
    const file = project({
      'main.ts': composition(
        "import * as all from './all'; import { secret as hidden } from './some'; import old from './old.cjs';",
        "const data = { v: service('svc', {}).spec.clusterIP }; all.configMap('a', { data }); const { external } = hidden; external('b', { name: data.v }); old('c', data);",
      ),
      'all.ts': "export * from '@trivet/kinds';",
      'some.ts': "export { secret } from '@trivet/kinds';",
      'old.cjs': "module.exports = (id, data) => require('@trivet/kinds').configMap(id, { data });",
    });
    const observed = { svc: { spec: { clusterIP: 'x' } } };
    const { resources } = render((await load(file)).default, { name: 'x', observed });
    expect([resources.a.data, resources.c.data]).toEqual([{ v: 'x' }, { v: 'x' }]);
  });

  it('works with a second installed copy of core', async () => {
    const file = project({
      'main.ts': composition('', "configMap('a', { data: { v: `${service('svc', {}).metadata.name}!` } });"),
    });
    for (const name of ['core', 'tracking', 'graph']) {
      for (const part of ['dist', 'package.json']) {
        cpSync(join(root, 'packages', name, part), join(dirname(file), 'node_modules/@trivet', name, part), {
          recursive: true,
        });
      }
    }
    expect(render((await load(file)).default, { name: 'x' }).resources.a.data).toEqual({ v: 'x-svc!' });
  });
});

it('bundles a program into one file whose errors name the original line', async () => {
  const file = project({
    'main.ts':
      "import { render } from '@trivet/core'; import app from './app'; try { render(app, { name: 'a' }) } catch (error) { console.log(error.message) }",
    'app.ts': composition('', "if (service('svc', {}).spec.clusterIP) configMap('a', {});"),
  });
  const alone = project({ 'bundle.mjs': await bundle(file, { fallback: root }) });
  expect(String(execFileSync(process.execPath, ['--enable-source-maps', alone]))).toMatch(
    /\/app\.ts:6: svc\.spec\.clusterIP is not known/,
  );
});
