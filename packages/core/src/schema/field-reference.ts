// A schema as a flat list of its fields, for people who use the API.
import { formatPath } from '@trivet/tracking';
import { renamesIn } from './former-fields.js';
import { isKubernetesType, type JsonSchema } from './json-schema.js';

export interface FieldReference {
  /** Such as `queues[].name`. `*` stands for any key of a map. */
  readonly path: string;
  /** Such as `list of string`, or `"a" or "b"`. */
  readonly type: string;
  /** Wherever the object around it is given. */
  readonly isRequired: boolean;
  readonly default: unknown;
  readonly description: string | undefined;
  /** Its bounds, its pattern and its former names, each as a phrase. */
  readonly rules: readonly string[];
}

const membersOf = (schema: JsonSchema): readonly JsonSchema[] | undefined => schema.anyOf ?? schema.oneOf;

function valuesOf({ properties, additionalProperties: values }: JsonSchema): JsonSchema | undefined {
  return !properties && typeof values === 'object' ? values : undefined;
}

function typesOf(schema: JsonSchema): string[] {
  if (schema.nullable) return [...typesOf({ ...schema, nullable: false }), 'null'];
  if (isKubernetesType(schema)) return [String(schema.title)];
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value));
  const inner = schema.items ?? valuesOf(schema);
  if (!inner) return [...new Set(membersOf(schema)?.flatMap(typesOf) ?? [schema.type ?? 'any'].flat())];
  const types = typesOf(inner);
  return [`${schema.items ? 'list' : 'map'} of ${types.length > 1 ? `(${types.join(' or ')})` : types}`];
}

const PHRASES: Readonly<Record<string, (limit: unknown, schema: JsonSchema) => string | false>> = {
  minimum: (limit, schema) => `${schema.exclusiveMinimum === true ? 'above' : 'at least'} ${limit}`,
  maximum: (limit, schema) => `${schema.exclusiveMaximum === true ? 'below' : 'at most'} ${limit}`,
  exclusiveMinimum: (limit) => typeof limit === 'number' && `above ${limit}`,
  exclusiveMaximum: (limit) => typeof limit === 'number' && `below ${limit}`,
  multipleOf: (step) => `a multiple of ${step}`,
  minLength: (limit) => `a length of at least ${limit}`,
  maxLength: (limit) => `a length of at most ${limit}`,
  minItems: (limit) => `a length of at least ${limit}`,
  maxItems: (limit) => `a length of at most ${limit}`,
  format: (format) => `format ${format}`,
  // A format's own pattern is long, and says no more than its name.
  pattern: (pattern, { format }) => !format && `matches ${pattern}`,
};

function rulesOf(schema: JsonSchema): string[] {
  const own = Object.entries(PHRASES).flatMap(
    ([keyword, phrase]) => (keyword in schema && phrase(schema[keyword], schema)) || [],
  );
  const inner = schema.items ?? valuesOf(schema);
  return [...own, ...(inner ? rulesOf(inner).map((rule) => `each: ${rule}`) : [])];
}

/** Such as `where type is "s3"`, for the fields of one member of a union. */
function conditionOf({ properties = {} }: JsonSchema): [tag: string, phrase: string] | undefined {
  const [tag, schema] = Object.entries(properties).find(([, field]) => field.enum?.length === 1) ?? [];
  return tag && schema ? [tag, `where ${tag} is ${typesOf(schema)}`] : undefined;
}

function fieldsOfMember(member: JsonSchema, path: string): FieldReference[] {
  const [tag, phrase] = conditionOf(member) ?? [];
  const isTag = (field: FieldReference): boolean => field.path === `${path}.${tag}`;
  return fieldsOf(member, path).map((field) =>
    !phrase || isTag(field) ? field : { ...field, rules: [phrase, ...field.rules] },
  );
}

/**
 * Every field of a schema, each before those inside it. A type of Kubernetes is one field.
 *
 * @example
 * ```ts
 * import type { Composition } from '@trivet/core';
 * import { fieldsOf, specSchemaOf } from '@trivet/core/schema';
 *
 * export const undocumented = (app: Composition) => fieldsOf(specSchemaOf(app.definition)).filter((each) => !each.description);
 * ```
 */
export function fieldsOf(schema: JsonSchema, path = ''): FieldReference[] {
  if (isKubernetesType(schema) && path !== '') return [];
  const members = membersOf(schema);
  if (members) return members.flatMap((member) => fieldsOfMember(member, path));
  if (schema.items) return fieldsOf(schema.items, `${path}[]`);
  const values = valuesOf(schema);
  if (values) return fieldsOf(values, `${path}.*`);

  return Object.entries(schema.properties ?? {}).flatMap(([key, field]) => {
    const former = renamesIn(schema).find(({ current }) => current === key)?.former ?? [];
    const own: FieldReference = {
      path: formatPath([key], path),
      type: typesOf(field).join(' or '),
      isRequired: (schema.required?.includes(key) ?? false) && field.default === undefined,
      default: field.default,
      description: field.description,
      rules: [...rulesOf(field), ...former.map((name) => `formerly ${name}`)],
    };
    return [own, ...fieldsOf(field, own.path)];
  });
}
