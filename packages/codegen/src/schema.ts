/** The part of an OpenAPI v3 schema that types and run-time checks are made from. */
export interface Schema {
  /** The name of a shared definition. */
  $ref?: string;
  type?: string;
  format?: string;
  description?: string;
  enum?: unknown[];
  nullable?: boolean;
  required?: string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema;
  items?: Schema;
  'x-kubernetes-int-or-string'?: true;
  'x-kubernetes-preserve-unknown-fields'?: true;
}

export type Fields = Readonly<Record<string, unknown>>;

/** Input is untrusted, so whatever has the wrong type reads as empty. */
export const fieldsOf = (value: unknown): Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value) ? (value as Fields) : {};
export const itemsOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

export const byText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0);

function mapFields<From, To>(fields: Record<string, From>, to: (value: From) => To): Record<string, To> {
  const sorted = Object.entries(fields).sort(([a], [b]) => byText(a, b));
  return Object.fromEntries(sorted.map(([name, value]) => [name, to(value)]));
}

export const TEXT: Schema = { type: 'string' };
export const object = (properties: Record<string, Schema>, required?: string[]): Schema => ({
  type: 'object',
  properties,
  required,
});
export const listOf = (items: Schema): Schema => ({ type: 'array', items });
export const mapOf = (additionalProperties: Schema): Schema => ({ type: 'object', additionalProperties });
export const ANYTHING: Schema = { 'x-kubernetes-preserve-unknown-fields': true };

/**
 * Reduces a published schema to a {@link Schema} with sorted fields. The two origins differ: a built-in type gives
 * every required field a meaningless default, and leaves free-form objects unmarked.
 */
export function normalise(input: unknown, origin: 'built-in' | 'custom'): Schema {
  const raw = fieldsOf(input);
  const description = textOf(raw.description);
  const reference = textOf(raw.$ref) ?? textOf(fieldsOf(itemsOf(raw.allOf)[0]).$ref);
  if (reference && origin === 'built-in') return { $ref: reference.replace(/.*\//, ''), description };

  const common = { description, nullable: raw.nullable === true || undefined };
  const choices = itemsOf(raw.oneOf).map((choice) => fieldsOf(choice).type);
  if (raw['x-kubernetes-int-or-string'] === true || (origin === 'built-in' && choices.includes('string'))) {
    return { ...common, 'x-kubernetes-int-or-string': true };
  }
  const type = textOf(raw.type) ?? (raw.properties ? 'object' : undefined);
  if (type === undefined) return { ...common, ...ANYTHING };
  if (type === 'array') return { ...common, type, items: normalise(raw.items, origin) };
  if (type !== 'object') {
    return { ...common, type, format: textOf(raw.format), enum: Array.isArray(raw.enum) ? raw.enum : undefined };
  }

  const declared = fieldsOf(raw.properties);
  const properties = mapFields(declared, (property) => normalise(property, origin));
  if (raw['x-kubernetes-embedded-resource'] === true) {
    Object.assign(properties, { apiVersion: TEXT, kind: TEXT, metadata: { type: 'object', ...ANYTHING } });
  }
  const required = itemsOf(raw.required)
    .map(String)
    .filter((name) => origin === 'built-in' || fieldsOf(declared[name]).default === undefined);
  const values = raw.additionalProperties;
  const empty = Object.keys(properties).length === 0;
  if (empty && typeof values === 'object') return { ...common, ...mapOf(normalise(values, origin)) };
  const open = raw['x-kubernetes-preserve-unknown-fields'] === true || !!values || (empty && origin === 'built-in');
  return {
    ...common,
    type,
    properties: empty && open ? undefined : properties,
    required: required.length > 0 ? required.sort() : undefined,
    ...(open && ANYTHING),
  };
}

/** The schema without what only the types need. */
export function forRunTime({ description, enum: _, nullable, ...schema }: Schema): Schema {
  const { properties, additionalProperties, items } = schema;
  return {
    ...schema,
    properties: properties && mapFields(properties, forRunTime),
    additionalProperties: additionalProperties && forRunTime(additionalProperties),
    items: items && forRunTime(items),
  };
}
