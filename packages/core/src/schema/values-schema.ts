// The schema of a values file, for editors. It differs from the spec's own: a file may give only a part of the spec, as
// others merge over it, and `null` takes out what an earlier one gave. A list is replaced whole, so its items are complete.
import type { Definition } from '../definition.js';
import { storedSchemaOf } from './former-fields.js';
import { isClosed, type JsonSchema } from './json-schema.js';

/** OpenAPI 3.0 marks an exclusive bound with a flag, where JSON Schema has a number. */
function withNumericBounds(schema: JsonSchema): JsonSchema {
  const result: Record<string, unknown> = { ...schema };
  for (const [exclusive, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    if (result[exclusive] === true) result[exclusive] = result[bound];
    if (result[exclusive] === false) delete result[exclusive];
  }
  return result;
}

function orNull(schema: JsonSchema): object {
  const { type, anyOf } = schema;
  return {
    ...schema,
    ...(type && { type: [...new Set([type, 'null'].flat())] }),
    ...(schema.enum && { enum: [...new Set([...schema.enum, null])] }),
    ...(anyOf && { anyOf: [...anyOf, { type: 'null' }] }),
  };
}

/** `isPart` holds outside lists. */
function forEditors(given: JsonSchema, isPart: boolean): JsonSchema {
  const { nullable, required, anyOf, oneOf, renames: _, ...keywords } = withNumericBounds(given);
  const { properties, additionalProperties: values, items } = given;
  const field = (inner: JsonSchema): object => (isPart ? orNull(forEditors(inner, true)) : forEditors(inner, false));
  const schema: Record<string, unknown> = keywords;

  if (properties)
    schema.properties = Object.fromEntries(Object.entries(properties).map(([key, each]) => [key, field(each)]));
  if (isClosed(given)) schema.additionalProperties = false;
  if (typeof values === 'object') schema.additionalProperties = field(values);
  if (Array.isArray(items)) schema.items = items.map((item) => forEditors(item, false));
  else if (items) schema.items = forEditors(items, false);
  // Parts of several members of a union may look alike, so `oneOf` would refuse them.
  const members = anyOf ?? oneOf;
  if (members) schema.anyOf = members.map((member) => forEditors(member, isPart));
  if (required && !isPart) schema.required = required;
  return (nullable ? orNull(schema) : schema) as JsonSchema;
}

/**
 * The JSON Schema, in draft 7, that an editor can apply to a values file.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { valuesSchemaOf } from '@trivet/core/schema';
 *
 * export const asFile = (app: Composition) => JSON.stringify(valuesSchemaOf(app.definition), null, 2);
 * ```
 */
export function valuesSchemaOf(definition: Pick<Definition, 'kind' | 'spec' | 'formerFields'>): JsonSchema {
  const schema = forEditors(storedSchemaOf(definition), true);
  return { $schema: 'http://json-schema.org/draft-07/schema#', title: `Values of ${definition.kind}`, ...schema };
}
