import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseManifests } from '@trivet/manifests/yaml';
import { afterAll, describe, test } from 'vitest';
import { trivet } from './trivet.js';

const site = (...args) => trivet(['render', 'fixtures/site.ts', ...args], { input: 'port: 8080\n' });
const folder = mkdtempSync(join(tmpdir(), 'trivet-render-'));
afterAll(() => rmSync(folder, { recursive: true }));

describe.concurrent('render', () => {
  test('fails on unresolved values, listing them, and prints nothing', async ({ expect }) => {
    expect(await site()).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringContaining('clients waits for svc.spec.clusterIP'),
    });
  });

  test('--partial prints the rest, for the instance that the flags describe', async ({ expect }) => {
    const { code, stdout, stderr } = await site(...'--partial --name shop -n prod -f - --set tag=1.10'.split(' '));
    expect({ code, stderr }).toEqual({ code: 0, stderr: expect.stringMatching(/^Left out:\n {2}clients /) });
    expect(parseManifests(stdout).map(({ manifest }) => manifest)).toEqual([
      {
        apiVersion: 'v1',
        kind: 'Service',
        metadata: { name: 'shop-svc', namespace: 'prod', labels: { tag: '1.10' } },
        spec: { ports: [{ port: 8080 }] },
      },
    ]);
  });

  test('--observed resolves values, and JSON is a List', async ({ expect }) => {
    const { stdout } = await site('--observed', 'fixtures/site-live.yaml', '-o', 'json');
    expect(JSON.parse(stdout)).toMatchObject({ kind: 'List', items: [{}, { data: { url: 'http://10.0.0.1' } }] });
  });

  test.for([
    [['--set', 'prot=1'], /spec\.prot: Unknown field.*port/],
    [['--set', 'note=misuse'], /site\.ts:14: /],
    [['-f', 'absent.yaml'], /absent\.yaml/],
  ])('%j is refused', async ([args, message], { expect }) => {
    const { code, stdout, stderr } = await site(...args);
    expect({ code, stdout, stderr }).toEqual({ code: 1, stdout: '', stderr: expect.stringMatching(message) });
    expect(stderr).not.toMatch(/^\s+at /m);
  });

  const head = `import { compose } from '@trivet/core';
    const spec = { '~standard': { validate: (value) => ({ value }), jsonSchema: { input: () => ({ type: 'object' }) } } };`;

  test.for([
    ['missing', undefined, 'does not exist'],
    ['unnamed', 'export const a = 1;', 'no default export'],
    ['other', 'export default {};', 'is not a composition'],
    ['broken', 'export default {', 'broken.ts:1'],
    [
      'async',
      `${head} export default compose({ apiVersion: 'a.b/v1', kind: 'A', spec }, async () => {});`,
      'asynchronous',
    ],
  ])('a file that is %s gets one message', async ([name, text, message], { expect }) => {
    if (text) writeFileSync(join(folder, `${name}.ts`), text);
    const { code, stderr } = await trivet(['render', `${name}.ts`], { cwd: folder });
    expect({ code, stderr }).toEqual({ code: 1, stderr: expect.stringContaining(message) });
    expect(stderr.trimEnd().split('\n')).toHaveLength(2);
  });
});
