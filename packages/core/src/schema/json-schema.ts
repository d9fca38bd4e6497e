import type { Path } from '@trivet/tracking';

/** The part of JSON Schema and OpenAPI that Trivet reads. */
export interface JsonSchema {
  readonly type?: string | undefined;
  readonly format?: string | undefined;
  readonly description?: string | undefined;
  readonly properties?: Readonly<Record<string, JsonSchema>> | undefined;
  readonly additionalProperties?: boolean | JsonSchema | undefined;
  readonly required?: readonly string[] | undefined;
  readonly items?: JsonSchema | undefined;
  readonly default?: unknown;
  readonly enum?: readonly unknown[] | undefined;
  readonly anyOf?: readonly JsonSchema[] | undefined;
  readonly oneOf?: readonly JsonSchema[] | undefined;
  readonly [keyword: string]: unknown;
}

/** Whether an object of this schema has only the fields that it lists. */
export const isClosed = (schema: JsonSchema): boolean =>
  schema.properties !== undefined && !schema.additionalProperties && !schema['x-kubernetes-preserve-unknown-fields'];

export const isScalarSchema = (schema: JsonSchema): boolean =>
  schema['x-kubernetes-int-or-string'] === true || /^(?:string|integer|number|boolean)$/.test(schema.type ?? '');

/** The schema of the field at `path`, if it is known. */
export function schemaAt(root: JsonSchema | undefined, path: Path): JsonSchema | undefined {
  let schema = root;
  for (const key of path) {
    if (!schema) return undefined;
    const { type, items, properties, additionalProperties } = schema;
    if (key === 'length' && (type === 'array' || type === 'string')) schema = { type: 'integer' };
    else if (type === 'array') schema = typeof key === 'number' ? items : undefined;
    else if (properties && Object.hasOwn(properties, key)) schema = properties[key];
    else schema = typeof additionalProperties === 'object' ? additionalProperties : undefined;
  }
  return schema;
}
