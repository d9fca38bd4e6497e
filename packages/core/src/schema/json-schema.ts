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

/** A type of Kubernetes that a spec has taken whole, as from `builtIn`. Its title says so. */
export const isKubernetesType = ({ title }: JsonSchema): boolean => /^Kubernetes [A-Z]\w+$/.test(String(title));

/** The schema of the field `key` of an object, if it is known. */
export function fieldSchema(schema: JsonSchema, key: string | number): JsonSchema | undefined {
  const { properties } = schema;
  if (properties && Object.hasOwn(properties, key)) return properties[key];
  return typeof schema.additionalProperties === 'object' ? schema.additionalProperties : undefined;
}

function stepInto(schema: JsonSchema | undefined, key: string | number): JsonSchema | undefined {
  const type = schema?.type;
  if (key === 'length' && (type === 'array' || type === 'string')) return { type: 'integer' };
  if (type === 'array') return typeof key === 'number' ? schema?.items : undefined;
  return schema && fieldSchema(schema, key);
}

/** The schema of the value at `path`, if it is known. */
export const schemaAt = (root: JsonSchema | undefined, path: Path): JsonSchema | undefined =>
  path.reduce(stepInto, root);
