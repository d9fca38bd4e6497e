import { expect, it } from 'vitest';
import { releasedCases } from '../../../test/kro-cases.js';
import { root } from '../../../test/project.js';
import { emitFile } from '../src/index.js';

/** The fields of a status, and whether each has a type in the CRD: kro refuses an update that changes either. */
function shapeOf(status) {
  if (typeof status === 'string') return status.startsWith('${dyn(') ? 'untyped' : 'typed';
  return Object.fromEntries(Object.entries(status).map(([key, field]) => [key, shapeOf(field)]));
}

/** All that a cluster keeps of an RGD: its name, its CRD, and in each object's labels the id. */
function stored({ metadata, spec: { schema, resources } }) {
  const kinds = resources.map(({ id, template, externalRef }) => [id, (template ?? externalRef).kind]);
  return { metadata, ...schema, status: shapeOf(schema.status ?? {}), ids: Object.fromEntries(kinds) };
}

it.each(releasedCases)('keeps the ids and the schema that version 0.1.0 gave $name', async ({ file, released }) => {
  const before = stored(released);
  // For `put(s.host ? 'public' : 'private')` it wrote two resources, of which `configMap` now makes both objects.
  // `test/kro-cases.cluster.test.ts` shows that the object of the other keeps its UID.
  const { private: _, ...ids } = before.ids;
  expect(stored(await emitFile(file, { fallback: root }))).toEqual({ ...before, ids });
});
