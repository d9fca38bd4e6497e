import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { toYaml, toYamlDocuments } from '@trivet/manifests';
import { expect, onTestFinished, test } from 'vitest';
import { crd, object, text, xrd } from '../../../packages/codegen/test/definitions.js';
import { project, typeErrors } from './project.js';
import { trivet } from './trivet.js';

const read = (...path) => readFileSync(join(...path), 'utf8');
const bucket = (group) => crd('Bucket', group, { v1: { spec: object({ [group]: text }) } });

const spec = object(
  {
    port: { 'x-kubernetes-int-or-string': true, anyOf: [{ type: 'integer' }, { type: 'string' }] },
    mode: { ...text, enum: ['fast', 'safe'], default: 'safe' },
    size: { type: 'integer', description: 'How large.' },
    note: { ...text, nullable: true },
    anything: { 'x-kubernetes-preserve-unknown-fields': true },
    partly: object({ known: text }, { 'x-kubernetes-preserve-unknown-fields': true }),
    rules: { type: 'array', items: { type: 'object', additionalProperties: object({ allow: { type: 'boolean' } }) } },
  },
  { required: ['mode', 'size'] },
);
const widget = crd('Widget', 'example.com', {
  v1beta1: { spec: object({ old: text }), deprecated: true },
  v2alpha1: { served: false },
  v1: { spec, status: object({ url: text }) },
});

test('imported kinds are typed like the built-in ones', async () => {
  const definitions = [widget, bucket('a.io'), bucket('b.io'), crd('Object', 'a.io', { v1: {} }, 'Cluster')];
  const cwd = project({
    'crds/all.yaml': toYamlDocuments([...definitions, { apiVersion: 'v1', kind: 'Namespace' }]),
    'crds/xrds.json':
      JSON.stringify(xrd('v2', 'Cache')) +
      JSON.stringify(xrd('v1', 'XQueue', { claimNames: { kind: 'Queue', plural: 'queues' } })),
    'use.ts': `
      import type { PendingValue } from '@trivet/core';
      import { widgetV1beta1 } from './generated/example.com/widget.js';
      import { aIoBucket, bIoBucket, cache, object, queue, widget, xQueue } from './generated/index.js';
      const rules = [{ get: { allow: true } }];
      const one = widget('a', { spec: { size: 1, port: 'http', note: null, anything: [1], partly: { more: 1 }, rules } });
      export const url: PendingValue<string> = widget.external('b', { name: one.metadata.name }).status.url;
      widgetV1beta1('c', { spec: { old: url } });
      aIoBucket('d', { spec: { 'a.io': url } });
      bIoBucket('e', { spec: { 'b.io': object('f', {}).metadata.uid } });
      cache('g', { spec: { size: 's', crossplane: { compositionRef: { name: 'small' } } } }).status.conditions;
      xQueue('h', { spec: { compositionRef: queue('i', {}).spec.resourceRef.name && { name: 'small' } } });
      // @ts-expect-error
      widget('j', { spec: { size: 1, prot: 80 } });
      // @ts-expect-error
      widget('k', { spec: { size: 1, mode: 'quick' } });
      // @ts-expect-error
      widget('l', { spec: {} });
      // @ts-expect-error
      one.status.ulr;`,
  });
  const { code, stderr } = await trivet(['import', 'crds'], { cwd });
  expect({ code, stderr }).toEqual({
    code: 0,
    stderr: 'Imported 7 kinds. generated/index.ts exports the factories.\n',
  });
  expect(typeErrors(cwd)).toBe('');
  const module = read(cwd, 'generated/example.com/widget.ts');
  expect(module).toContain('/** How large. */\n  size: number;');
  expect(module).not.toContain('v2alpha1');

  const kinds = await import(join(cwd, 'generated/index.ts'));
  const clusterScoped = Object.keys(kinds).filter((name) => !kinds[name].info.namespaced);
  expect(clusterScoped.sort()).toEqual(['object', 'xQueue']);
  expect(kinds.widget.info.apiVersion).toBe('example.com/v1');
  expect(kinds.widget.info.schema().properties).toMatchObject({
    metadata: { properties: { name: text } },
    spec: { properties: { size: { type: 'integer' }, port: { 'x-kubernetes-int-or-string': true } } },
  });
});

test('text from a CRD stays text', async () => {
  const awkward = [
    "*/ throw new Error('ran'); /*",
    "'; throw 1; '",
    '`${x}`',
    '\\',
    '\u2028throw 2',
    '@ts-expect-error',
    '__proto__',
    '',
  ];
  const fields = Object.fromEntries(
    awkward.map((each) => [each, object({ [each]: { ...text, description: each, enum: awkward } })]),
  );
  const cwd = project();
  await trivet(['import', '-'], { cwd, input: toYaml(crd('Odd', 'example.com', { v1: { spec: object(fields) } })) });
  expect(typeErrors(cwd)).toBe('');
  const { odd } = await import(join(cwd, 'generated/index.ts'));
  expect(Object.keys(odd.info.schema().properties.spec.properties)).toEqual(awkward.toSorted());
});

test('a URL gives what a file gives, and a later import keeps the earlier kinds', async () => {
  const server = createServer(({ url }, response) => {
    if (url === '/page') response.setHeader('content-type', 'text/html');
    response.writeHead(url.startsWith('/absent') ? 404 : 200).end(toYaml(widget));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const base = `http://127.0.0.1:${server.address().port}`;
  const cwd = project({ 'all.yaml': toYamlDocuments([widget, bucket('a.io'), bucket('b.io')]) });

  await trivet(['import', 'all.yaml', '--group', '*.com', '--group', 'a.io', '--out', 'once'], { cwd });
  await trivet(['import', `${base}/widget.yaml`, '--out', 'twice'], { cwd });
  await trivet(['import', 'all.yaml', '--group', 'a.io', '--out', 'twice'], { cwd });
  expect(readdirSync(join(cwd, 'once')).sort()).toEqual(['a.io', 'example.com', 'index.ts', 'object-meta.ts']);
  for (const file of ['index.ts', 'example.com/widget.ts'])
    expect(read(cwd, 'twice', file)).toBe(read(cwd, 'once', file));

  expect((await trivet(['import', `${base}/absent?token=t`], { cwd })).stderr).toContain(`${base}/absent: 404`);
  expect((await trivet(['import', `${base}/page`], { cwd })).stderr).toContain('it is a web page');
});

test.each([
  ['a missing file', ['absent.yaml'], 'absent.yaml does not exist'],
  ['no definition', ['widget.yaml', 'other.yaml'], 'other.yaml has no CRD or XRD'],
  ['an unknown group', ['widget.yaml', '--group', 'exmaple.com'], 'Choose from: example.com'],
  ['a bad definition', ['widget.yaml', 'bad.yaml'], 'bad.yaml:1: spec.group is not valid'],
  ["a file of the user's own", ['widget.yaml', '--out', '.'], 'index.ts exists'],
])('refuses %s, and writes nothing', async (_, args, message) => {
  const cwd = project({
    'widget.yaml': toYaml(widget),
    'other.yaml': 'apiVersion: v1\nkind: Namespace',
    'bad.yaml': toYaml(bucket('../up')),
    'index.ts': 'mine',
  });
  expect(await trivet(['import', ...args], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(message),
  });
  expect(['generated', 'example.com'].filter((name) => existsSync(join(cwd, name)))).toEqual([]);
  expect(read(cwd, 'index.ts')).toBe('mine');
});
