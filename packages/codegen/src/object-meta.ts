import { ANYTHING, forRunTime, listOf, mapOf, object, type Schema, TEXT } from './schema.js';
import { HEADER, quote } from './text.js';
import { TypeWriter } from './type-writer.js';

const text = (description: string): Schema => ({ ...TEXT, description });
const TIME: Schema = { type: 'string', format: 'date-time' };
const INTEGER: Schema = { type: 'integer', format: 'int64' };
const FLAG: Schema = { type: 'boolean' };

/** A CRD says nothing about `metadata`, which is the same for every kind. */
const OBJECT_META = object({
  annotations: { ...mapOf(TEXT), description: 'Free-form notes for tools.' },
  creationTimestamp: TIME,
  deletionGracePeriodSeconds: INTEGER,
  deletionTimestamp: TIME,
  finalizers: listOf(TEXT),
  generateName: TEXT,
  generation: { ...INTEGER, description: 'Raised by the server whenever the desired state changes.' },
  labels: { ...mapOf(TEXT), description: 'What selectors match.' },
  managedFields: listOf({ type: 'object', ...ANYTHING }),
  name: text("Defaults to the instance's name and the resource's id."),
  namespace: text("Defaults to the instance's namespace, if the kind is namespaced."),
  ownerReferences: listOf(
    object({ apiVersion: TEXT, blockOwnerDeletion: FLAG, controller: FLAG, kind: TEXT, name: TEXT, uid: TEXT }, [
      'apiVersion',
      'kind',
      'name',
      'uid',
    ]),
  ),
  resourceVersion: TEXT,
  selfLink: TEXT,
  uid: text('Given by the server on creation.'),
});

/** The module that all imported kinds share. */
export function objectMetaModule(): string {
  const types = new TypeWriter(new Map());
  types.declare('ObjectMeta', OBJECT_META);
  return `${HEADER}
import type { JsonSchema } from '@trivet/core';

${types}
/** Parses the schema of a kind, and adds that of its metadata. */
export function withObjectMeta(json: string): JsonSchema {
  const schema = JSON.parse(json);
  schema.properties.metadata = JSON.parse(${quote(JSON.stringify(forRunTime(OBJECT_META)))});
  return schema;
}
`;
}
