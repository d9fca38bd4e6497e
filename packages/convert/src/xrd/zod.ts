// Writes the OpenAPI schema of an XRD with zod.
import type { JsonSchema, Path } from '@trivet/core';
import { formatPath } from '@trivet/core/data';
import { isPortablePattern } from '@trivet/core/schema';
import { type Comments, remark } from '../code/comments.js';
import { fieldOf, literalOf, objectOf, textOf } from '../code/literals.js';

const FREE_FORM = 'x-kubernetes-preserve-unknown-fields';
const INT_OR_STRING = 'x-kubernetes-int-or-string';

/** zod has no check for these. They reach the XRD that is emitted, so the API server goes on checking them. */
const FOR_THE_SERVER = ['format', 'minProperties', 'maxProperties', 'x-kubernetes-validations'];
const SERVED_FORMATS = ['byte', 'date', 'date-time', 'int32', 'int64', 'ipv4'];

const EXPRESSED = new Set([
  ...`type description default nullable enum pattern properties additionalProperties required items minimum maximum
  exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength minItems maxItems`.split(/\s+/),
  ...FOR_THE_SERVER,
  FREE_FORM,
  INT_OR_STRING,
]);

/** These say nothing about which values are valid. */
const REMARKS = ['example', 'title', 'externalDocs'];

/** Whether the emitted XRD will have this keyword of a schema. */
export function isExpressed(schema: JsonSchema, keyword: string): boolean {
  if (keyword === 'pattern') return isPortablePattern(String(schema.pattern), { asciiSpaces: true });
  if (keyword === 'format') return SERVED_FORMATS.includes(String(schema.format));
  return EXPRESSED.has(keyword);
}

/** A bound, or nothing if the schema has none. */
const call = (method: string, bound: unknown): string => (typeof bound === 'number' ? `.${method}(${bound})` : '');

function enumOf(values: readonly unknown[]): string {
  const choices = values.filter((value) => value !== null);
  const isText = choices.every((value) => typeof value === 'string');
  return `z.${isText ? 'enum' : 'literal'}(${literalOf(choices)})`;
}

function stringOf(schema: JsonSchema): string {
  const hasPattern = schema.pattern !== undefined && isExpressed(schema, 'pattern');
  const regex = hasPattern ? `.regex(${new RegExp(String(schema.pattern))})` : '';
  return `z.string()${call('min', schema.minLength)}${call('max', schema.maxLength)}${regex}`;
}

function numberOf(schema: JsonSchema): string {
  const lower = call(schema.exclusiveMinimum ? 'gt' : 'min', schema.minimum);
  const upper = call(schema.exclusiveMaximum ? 'lt' : 'max', schema.maximum);
  return `z.${schema.type === 'integer' ? 'int' : 'number'}()${lower}${upper}${call('multipleOf', schema.multipleOf)}`;
}

const hasFields = (schema: JsonSchema | undefined): boolean =>
  schema !== undefined && (schema.properties !== undefined || hasFields(schema.items) || hasFields(valuesOf(schema)));

const valuesOf = ({ additionalProperties }: JsonSchema): JsonSchema | undefined =>
  typeof additionalProperties === 'object' ? additionalProperties : undefined;

/** Where a schema is. */
interface Place {
  /** In the XRD. */
  readonly path: Path;
  /** In an instance, such as `spec.subnets[].zone`. */
  readonly field: string;
}

export class ZodWriter {
  /** The keywords that are left out. */
  readonly notes: string[] = [];
  /** Those that no field has above it yet. */
  #remarks: string[] = [];

  constructor(private readonly comments: Comments) {}

  /** The statement that declares the schema of `spec` or `status`. */
  declare(name: string, schema: JsonSchema, path: Path): string {
    const code = this.#write({ ...schema, type: 'object', default: undefined }, { path, field: name });
    if (schema.default !== undefined) this.#omit('default', schema, name);
    return `${this.#takeAbove(path)}const ${name} = ${code};`;
  }

  #write(schema: JsonSchema, place: Place): string {
    let code = this.#typeOf(schema, place);
    if (schema.nullable) code += '.nullable()';
    if (schema.description) code += `.describe(${textOf(schema.description)})`;
    const served = FOR_THE_SERVER.filter((keyword) => keyword in schema && isExpressed(schema, keyword));
    if (served.length > 0) {
      code += `.meta(${objectOf(served.map((keyword) => fieldOf(keyword, literalOf(schema[keyword]))))})`;
    }
    // The default of an object may leave out fields that have their own, which only `prefault` allows.
    const method = hasFields(schema) ? 'prefault' : 'default';
    if (schema.default !== undefined) code += `.${method}(${literalOf(schema.default)})`;
    this.#noteOmissions(schema, place);
    return code;
  }

  #typeOf(schema: JsonSchema, { path, field }: Place): string {
    const { type } = schema;
    if (schema.enum && type !== 'object' && type !== 'array') return enumOf(schema.enum);
    if (schema[INT_OR_STRING]) return `z.union([z.int(), ${stringOf(schema)}])`;
    if (type === 'string') return stringOf(schema);
    if (type === 'integer' || type === 'number') return numberOf(schema);
    if (type === 'boolean') return 'z.boolean()';
    if (type === 'array') {
      const items = this.#write(schema.items ?? {}, { path: [...path, 'items'], field: `${field}[]` });
      return `z.array(${items})${call('min', schema.minItems)}${call('max', schema.maxItems)}`;
    }
    return type === 'object' || schema.properties ? this.#objectOf(schema, { path, field }) : 'z.unknown()';
  }

  #objectOf(schema: JsonSchema, { path, field }: Place): string {
    const { properties = {}, required = [] } = schema;
    const isOpen = Boolean(schema[FREE_FORM] || schema.additionalProperties);
    if (isOpen && Object.keys(properties).length === 0) {
      const place = { path: [...path, 'additionalProperties'], field: `${field}.*` };
      return `z.record(z.string(), ${this.#write(valuesOf(schema) ?? {}, place)})`;
    }
    const fields = Object.entries(properties).map(([key, inner]) => {
      const place = { path: [...path, 'properties', key], field: formatPath([key], field) };
      const code = this.#write(inner ?? {}, place);
      const isOptional = !required.includes(key) && inner?.default === undefined;
      return this.#takeAbove(place.path) + fieldOf(key, isOptional ? `${code}.optional()` : code);
    });
    return `z.${isOpen ? 'looseObject' : 'object'}(${objectOf(fields)})`;
  }

  #noteOmissions(schema: JsonSchema, { field }: Place): void {
    const isImplied = (keyword: string): boolean => keyword === 'anyOf' && schema[INT_OR_STRING] === true;
    const omitted = Object.keys(schema).filter((keyword) => !isExpressed(schema, keyword) && !isImplied(keyword));
    for (const keyword of omitted) this.#omit(keyword, schema, field);
    if (schema.type === 'string' && schema.enum?.some((value) => value !== null && typeof value !== 'string')) {
      this.notes.push(`A choice of ${field} is no text. YAML reads an unquoted OFF, NO or 1.0 as another type.`);
    }
  }

  #omit(keyword: string, schema: JsonSchema, field: string): void {
    this.#remarks.push(`The XRD also had ${keyword}: ${JSON.stringify(schema[keyword])}`);
    if (!REMARKS.includes(keyword)) this.notes.push(`The ${keyword} of ${field} is left out, and stands in a comment.`);
  }

  #takeAbove(path: Path): string {
    const remarks = this.#remarks.splice(0).map(remark).join('');
    return (this.comments.take(path) + remarks).replaceAll('\n\n//', '\n//');
  }
}
