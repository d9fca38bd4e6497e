import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findTool } from '@trivet/testing';
import { expect, onTestFinished, test } from 'vitest';
import { connect } from '../../../packages/crossplane/test/grpc.js';
import { emptyFolder, project, root } from './project.js';
import { startTrivet, trivet } from './trivet.js';

const composition = (imports, body) => `import { compose } from '@trivet/core';
import { configMap } from '@trivet/kinds';
import { kustomize, manifests } from '@trivet/manifests';
import { z } from 'zod';
${imports}
export default compose({ apiVersion: 'example.com/v1', kind: 'App', spec: z.object({ note: z.string().optional() }) }, (spec) => {
  ${body}
});`;

const yaml = (name) => `apiVersion: v1\nkind: ConfigMap\nmetadata: { name: ${name} }\n`;

const installed = (folder, text) => ({
  [`${folder}/package.json`]: '{ "name": "any" }',
  [`${folder}/index.js`]: text,
});

const files = {
  'index.ts': composition(
    "import { join } from 'node:path'; import { here, check } from './lib é#/where.js'; import a from 'a'; import b from 'b';",
    `manifests('url', new URL('./k8s/', import.meta.url));
    manifests('joined', [join(import.meta.dirname, 'k8s') + '/../other.yaml']);
    configMap('data', { data: { here, url: import.meta.url, versions: a + b } });
    check(spec.note);`,
  ),
  'lib é#/where.ts': `export const here: string = import.meta.filename;
    export const check = (note) => { if (note === 'throw') throw new Error('No.'); };`,
  'k8s/one.yaml': yaml('one'),
  'other.yaml': yaml('other'),
  ...installed('node_modules/a', "module.exports = require('shared');"),
  ...installed('node_modules/b', "module.exports = require('shared');"),
  ...installed('node_modules/a/node_modules/shared', "module.exports = '1';"),
  ...installed('node_modules/b/node_modules/shared', "module.exports = '2';"),
};

/** A function that calls the server once it has logged its port. */
async function callerOf(child) {
  onTestFinished(async () => {
    child.kill();
    await once(child, 'close');
  });
  const [line] = await once(child.stderr, 'data');
  const client = connect(JSON.parse(line).port);
  onTestFinished(() => client.close());
  const composite = { apiVersion: 'example.com/v1', kind: 'App', metadata: { name: 'a' } };
  return (spec) => client.run({ observed: { composite: { resource: { ...composite, spec } } } });
}

const LOOPBACK = ['--insecure', '--address=127.0.0.1:0'];

async function packageAndStart(cwd, env?) {
  const out = emptyFolder();
  expect(await trivet(['crossplane', 'package', 'index.ts', '--out', out], { cwd, env })).toMatchObject({ code: 0 });
  const child = spawn(process.execPath, ['--enable-source-maps', 'function.mjs', ...LOOPBACK], { cwd: out });
  return { out, call: await callerOf(child) };
}

const resourcesOf = ({ desired }) => Object.values(desired.resources).map(({ resource }) => resource);

test('the same sources give the same readable files, from any folder and under any umask', async () => {
  const first = project(files);
  const second = join(emptyFolder(), 'some/where else');
  cpSync(first, second, { recursive: true });

  await trivet(['crossplane', 'package', 'index.ts'], { cwd: first });
  const umask = process.umask(0o027);
  const packaging = trivet(['crossplane', 'package', 'index.ts'], { cwd: second });
  process.umask(umask);
  expect(await packaging).toMatchObject({ code: 0 });

  expect(statSync(join(second, 'function')).mode & 0o777).toBe(0o755);
  for (const name of readdirSync(join(first, 'function'))) {
    const [one, other] = [first, second].map((folder) => join(folder, 'function', name));
    expect(readFileSync(one).equals(readFileSync(other)), name).toBe(true);
    expect(statSync(other).mode & 0o777).toBe(0o644);
  }

  const code = readFileSync(join(first, 'function/function.mjs'), 'utf8');
  const { sources } = JSON.parse(atob(code.slice(code.lastIndexOf('base64,') + 'base64,'.length)));
  expect([code.includes(first), code.includes(root)]).toEqual([false, false]);
  expect(sources.filter((source) => !/^(node_modules\/|trivet:)/.test(source)).sort()).toEqual([
    'index.ts',
    'lib%20%C3%A9%23/where.ts',
  ]);
});

test('in a bundle, the project lies under /function, and its files and lines are still found', async () => {
  const { out, call } = await packageAndStart(project(files));
  const resources = resourcesOf(await call({}));
  expect(resources.map(({ metadata }) => metadata.name).sort()).toEqual(['a-data', 'one', 'other']);
  expect(resources.find(({ data }) => data).data).toEqual({
    here: '/function/lib é#/where.ts',
    url: 'file:///function/index.ts',
    versions: '12',
  });
  expect((await call({ note: 'throw' })).results[0].message).toContain(`${out}/lib é#/where.ts:2: `);
});

test('a bundle finds manifests whose absolute path is written out', async () => {
  const cwd = project({ 'one.yaml': yaml('one') });
  writeFileSync(join(cwd, 'index.ts'), composition('', `manifests('yaml', ${JSON.stringify(cwd)} + '/one.yaml');`));
  const { call } = await packageAndStart(cwd);
  expect(resourcesOf(await call({}))).toMatchObject([{ metadata: { name: 'one' } }]);
});

test('a bundle holds what each kustomization builds, and needs no Kustomize', async () => {
  const overlay = (name) => ({ [`${name}/kustomization.yaml`]: `resources: [../base]\nnamePrefix: ${name}-` });
  const cwd = project({
    'index.ts': composition('', "kustomize('shop', spec.note === undefined ? './plain' : './noted');"),
    'base/kustomization.yaml': 'resources: [one.yaml]',
    'base/one.yaml': yaml('one'),
    ...overlay('plain'),
    ...overlay('noted'),
  });
  const { out, call } = await packageAndStart(cwd, { TRIVET_KUSTOMIZE: await findTool('kustomize') });
  expect(resourcesOf(await call({}))).toMatchObject([{ metadata: { name: 'plain-one' } }]);
  expect(resourcesOf(await call({ note: 'a' }))).toMatchObject([{ metadata: { name: 'noted-one' } }]);
  expect(readFileSync(join(out, 'function.mjs'), 'utf8')).not.toContain(cwd);
});

test('package names the line of what Crossplane cannot do, with its fix', async () => {
  const cwd = project({ 'index.ts': composition('', "configMap('a', {}, { keep: true });") });
  const { stderr } = await trivet(['crossplane', 'package', 'index.ts'], { cwd });
  expect(stderr).toMatch(/^error \[unsupported\]: \S*index\.ts:7: a: .*keep.*\n\S/);
});

test('a worker that starts later runs the code that the server started with', async () => {
  const saying = (word) =>
    composition('', `if (spec.note === 'exit') process.exit(1); configMap('a', { data: { word: '${word}' } });`);
  const cwd = project({ 'index.ts': saying('old') });
  const call = await callerOf(startTrivet(['crossplane', 'serve', 'index.ts', ...LOOPBACK], { cwd }).child);

  writeFileSync(join(cwd, 'index.ts'), saying('new'));
  for (let round = 0; round < 3; round++) {
    expect((await call({ note: 'exit' })).results[0].message).toContain('ended its process');
  }
  expect(resourcesOf(await call({}))).toMatchObject([{ data: { word: 'old' } }]);
});
