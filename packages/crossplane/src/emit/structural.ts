import type { JsonSchema } from '@trivet/core';
import { isPortablePattern, withFormerFields } from '@trivet/core/schema';
import { renameRules } from './rename-rules.js';

const ANYTHING = { 'x-kubernetes-preserve-unknown-fields': true };
const NOTES = ['description', 'nullable'];
const RULES = `default enum required minimum maximum multipleOf minLength maxLength minItems maxItems minProperties
  maxProperties x-kubernetes-validations`.split(/\s+/);
/** Those that the API server and schema libraries agree on. */
const FORMATS = ['byte', 'date', 'date-time', 'int32', 'int64', 'ipv4'];

interface Options {
  readonly rules: boolean;
  readonly isInList?: boolean;
}

function withRules(schema: JsonSchema, added: readonly object[]): JsonSchema {
  if (added.length === 0) return schema;
  const own = (schema['x-kubernetes-validations'] ?? []) as object[];
  return { ...schema, 'x-kubernetes-validations': [...own, ...added] };
}

/**
 * A structural schema, as a CRD needs, that accepts all that `schema` does. What Kubernetes cannot check is left to the
 * function, which validates every spec in full. Without `rules` only the types remain, as suits a status that is
 * filled in bit by bit.
 */
export function structural(given: JsonSchema, { rules, isInList = false }: Options): JsonSchema {
  // The server cannot bound the cost of a rule in a list, and would refuse the whole CRD.
  const schema = withRules(withFormerFields(given), isInList ? [] : renameRules(given));
  const { type, properties, additionalProperties: rest, items } = schema;
  const common = pick(schema, rules ? [...NOTES, ...RULES] : NOTES);
  const below = { rules, isInList: isInList || type === 'array' };
  const convert = (inner: unknown): JsonSchema =>
    typeof inner === 'object' && !Array.isArray(inner) ? structural(inner as JsonSchema, below) : { ...ANYTHING };

  const members =
    schema.anyOf ?? schema.oneOf ?? (Array.isArray(type) ? type.map((one) => ({ type: one })) : undefined);
  if (members) return { ...union(members, convert), ...common };
  if (type === 'array') return { type, ...common, items: convert(items) };
  if (type === 'object') {
    if (!properties)
      return { type, ...common, ...(isTyped(rest) ? { additionalProperties: convert(rest) } : ANYTHING) };
    const fields = Object.entries(properties).map(([key, field]) => [key, convert(field)]);
    return { type, ...common, properties: Object.fromEntries(fields), ...(rest ? ANYTHING : {}) };
  }
  if (type === undefined || type === 'null') return { ...ANYTHING, nullable: true, ...common };
  return { type, ...common, ...(rules ? scalarRules(schema) : {}) };
}

const isTyped = (schema: unknown): boolean => typeof schema === 'object' && Object.keys(schema ?? {}).length > 0;

function pick(schema: JsonSchema, keywords: readonly string[]): JsonSchema {
  return Object.fromEntries(Object.entries(schema).filter(([keyword]) => keywords.includes(keyword)));
}

function scalarRules(schema: JsonSchema): JsonSchema {
  const { format, pattern } = schema;
  const result: Record<string, unknown> = {};
  if (format && FORMATS.includes(format)) result.format = format;
  if (typeof pattern === 'string' && isPortablePattern(pattern, { asciiSpaces: true })) result.pattern = pattern;
  for (const [exclusive, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    if (typeof schema[exclusive] === 'number') result[bound] = schema[exclusive];
    if ((schema[exclusive] ?? false) !== false) result[exclusive] = true;
  }
  return result;
}

function union(all: readonly JsonSchema[], convert: (schema: JsonSchema) => JsonSchema): JsonSchema {
  const members = all
    .filter((member) => member.type !== 'null' && !member.enum?.every((value) => value === null))
    .map(convert);
  const nullable = members.length < all.length || members.some((member) => member.nullable) ? { nullable: true } : {};
  const types = [...new Set(members.map(({ type }) => type ?? 'any'))].sort().join();
  if (members.length === 1) return { ...members[0], ...nullable };
  if (types === 'integer,string') return { 'x-kubernetes-int-or-string': true, ...nullable };
  if (types === 'object') return { type: types, ...ANYTHING, ...nullable };
  if (!['string', 'integer', 'number', 'boolean'].includes(types)) return { ...ANYTHING, ...nullable };
  const values = members.every((member) => member.enum) ? { enum: members.flatMap((member) => member.enum) } : {};
  return { type: types, ...values, ...nullable };
}
