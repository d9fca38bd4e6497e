import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { readValues } from '../src/frame/values.js';

const schema = z
  .object({
    tag: z.string(),
    size: z.int(),
    ratio: z.number(),
    on: z.boolean(),
    port: z.union([z.int(), z.string()]),
    ports: z.array(z.int()),
    names: z.array(z.string()),
    queues: z.array(z.object({ name: z.string(), workers: z.int() })),
    labels: z.record(z.string(), z.string()),
    free: z.unknown(),
  })
  ['~standard'].jsonSchema.input({ target: 'openapi-3.0' });

const read = (flags) => readValues({ values: [], set: [], setString: [], ...flags }, schema);

test.each([
  ['tag=1.10', { tag: '1.10' }],
  ['tag=true', { tag: 'true' }],
  ['tag=', { tag: '' }],
  ['tag=a=b', { tag: 'a=b' }],
  ['tag={"a":1,"b=":2}', { tag: '{"a":1,"b=":2}' }],
  ['tag=a,b', { tag: 'a,b' }],
  ['tag=a\\,b=c', { tag: 'a,b=c' }],
  ['size=0,on=false,ratio=1.50', { size: 0, on: false, ratio: 1.5 }],
  ['port=80', { port: 80 }],
  ['port=25%', { port: '25%' }],
  ['ports={80,443},tag=x', { ports: [80, 443], tag: 'x' }],
  ['ports=[80,443]', { ports: [80, 443] }],
  ['names={1,2}', { names: ['1', '2'] }],
  ['names={}', { names: [] }],
  ['queues[0].name=7,queues[0].workers=7', { queues: [{ name: '7', workers: 7 }] }],
  ['labels.example\\.com/tier=1', { labels: { 'example.com/tier': '1' } }],
  ['labels={"a":"b"}', { labels: { a: 'b' } }],
  ['free.a=1,free.b=1.10', { free: { a: 1, b: '1.10' } }],
  ['tag=x,tag=null,labels.a=null', {}],
])('--set %s', async (text, spec) => {
  expect(await read({ set: [text] })).toEqual(spec);
});

test.each([
  ['size', 'takes PATH=VALUE'],
  ['a..b=1', 'takes PATH=VALUE'],
  ['size=hunter2', '--set size needs a value of type integer.'],
  ['size=9007199254740993', 'type integer'],
  ['on=yes', 'type boolean'],
  ['ports={80,x}', '--set ports[1] needs'],
  ['ports[999999999]=1', 'gap'],
  ['tag=x,tag.a=1', 'not a map'],
])('--set %s is refused', async (text, message) => {
  await expect(read({ set: [text] })).rejects.toThrow(message);
});

test('--set-string takes its text as it is', async () => {
  expect(await read({ set: ['tag=x'], setString: ['tag=null,a=\\,'] })).toEqual({ tag: 'null,a=\\,' });
});

test('__proto__ is a key like any other', async () => {
  expect(JSON.stringify(await read({ set: ['labels.__proto__.a=b'] }))).toBe('{"labels":{"__proto__":{"a":"b"}}}');
  expect({}).not.toHaveProperty('a');
});

test('later files win: maps merge, lists replace, null removes; --set comes last', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'trivet-values-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const values = [
    'tag: a\nsize: 1\nports: [1, 2]\nlabels: {a: x, b: x}',
    'size: null\nports: [3]\nlabels: {b: z}',
    '# nothing\n',
  ].map((text, index) => {
    writeFileSync(join(folder, `${index}.yaml`), text);
    return join(folder, `${index}.yaml`);
  });
  expect(await read({ values, set: ['tag=b'] })).toEqual({ tag: 'b', ports: [3], labels: { a: 'x', b: 'z' } });
});
