import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { generateKinds } from '@trivet/codegen';
import { compileModule } from '@trivet/compiler';
import { definedKind } from '@trivet/core/backend';
import { expect, test } from 'vitest';
import { crd, fromFile, object, text } from '../packages/codegen/test/definitions.js';
import { load, project, root } from './project.js';

const awkward = object({ 'it\'s "é"\\n\n\u2028😀': text });

/** A project whose entry exports all of a large index. */
function imported(group) {
  const definitions = Array.from({ length: 30 }, (_, index) =>
    crd(`Thing${index}`, group, { v1beta1: {}, v1: { spec: awkward } }, index % 2 ? 'Cluster' : 'Namespaced'),
  );
  const generated = generateKinds(fromFile([...definitions, crd('Thing1', `other.${group}`, { v1: {} })]));
  return project({ 'main.ts': "export * from './index.js';", ...Object.fromEntries(generated) });
}

const describeKind = (info) => ({ ...info, schema: info.schema() });

test('a large index defines what its modules do, without lifting them', async () => {
  const main = imported('a.io');
  const kinds = await load(main);
  const older = describeKind(definedKind({ apiVersion: 'a.io/v1beta1', kind: 'Thing9' }));
  expect(readFileSync(await compileModule(main, { fallback: root }), 'utf8')).not.toContain('thing9V1beta1');
  expect(Object.keys(kinds)).toHaveLength(31);
  expect(kinds.otherAIoThing1.info.apiVersion).toBe('other.a.io/v1');

  const { thing9, thing9V1beta1 } = await load(join(dirname(main), 'a.io/thing9.ts'));
  expect(describeKind(kinds.thing9.info)).toEqual(describeKind(thing9.info));
  expect(older).toEqual(describeKind(thing9V1beta1.info));
});

test('an edit of a module below a large index takes effect', async () => {
  const main = imported('b.io');
  await load(main);
  const module = join(dirname(main), 'b.io/thing9.ts');
  writeFileSync(module, readFileSync(module, 'utf8').replace("plural: 'thing9s'", "plural: 'edited' + 's'"));
  expect((await load(main)).thing9.info.plural).toBe('editeds');
});
