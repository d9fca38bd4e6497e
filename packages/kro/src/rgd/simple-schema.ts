import type { Json, JsonObject, JsonSchema } from '@trivet/core';
import { isClosed, isPortablePattern } from '@trivet/core/schema';
import { formatPath, type Path, type Site, setField, TrivetError } from '@trivet/tracking';
import { capital } from './ids.js';

const SCALARS: Readonly<Record<string, string>> = {
  string: 'string',
  integer: 'integer',
  number: 'float',
  boolean: 'boolean',
};
const BOUNDS = ['minimum', 'maximum', 'minLength', 'maxLength', 'minItems', 'maxItems'];
const STRUCTURE = ['type', 'properties', 'required', 'items', 'additionalProperties'];
const HARMLESS = ['title', 'examples', 'example', 'deprecated', 'readOnly', 'id', '$id'];
const MARKED = [
  ...BOUNDS,
  'default',
  'description',
  'enum',
  'pattern',
  'uniqueItems',
  'exclusiveMinimum',
  'exclusiveMaximum',
  'immutable',
];

const quoted = (text: string): string => `"${text.replace(/["\\]/g, '\\$&')}"`;

/** A keyword that says nothing beyond what the others do. */
function isRedundant(schema: JsonSchema, keyword: string): boolean {
  if (keyword === 'propertyNames') return JSON.stringify(schema.propertyNames) === '{"type":"string"}';
  return keyword === 'format' && (schema.pattern !== undefined || schema.type !== 'string');
}

/** The bounds of a field as kro has them, which knows no exclusive ones. */
export function boundsOf(schema: JsonSchema): [keyword: string, bound: number][] {
  const limits: Record<string, unknown> = { ...schema };
  for (const [exclusive, bound, step] of [
    ['exclusiveMinimum', 'minimum', 1],
    ['exclusiveMaximum', 'maximum', -1],
  ] as const) {
    const limit = limits[exclusive] === true ? limits[bound] : limits[exclusive];
    if (typeof limit !== 'number') continue;
    limits[bound] = (step > 0 ? Math.floor(limit) : Math.ceil(limit)) + step;
  }
  const given = BOUNDS.filter((keyword) => limits[keyword] !== undefined);
  return given.map((keyword) => [keyword, Number(limits[keyword])]);
}

export const isRequired = ({ properties = {}, required = [] }: JsonSchema, key: string): boolean =>
  required.includes(key) && properties[key]?.default === undefined;

/** Writes a spec's JSON Schema in kro's SimpleSchema, with named types where markers need somewhere to stand. */
export class SimpleSchemaWriter {
  readonly types: JsonObject = {};

  constructor(
    private readonly site: Site,
    /** CEL rules for fields of the spec itself. */
    private readonly rules: ReadonlyMap<string, string>,
  ) {}

  private refuse(path: Path, problem: string, fix: string): never {
    throw new TrivetError(
      'unsupported-schema',
      `${formatPath(['spec', ...path])} ${problem}, which kro's schemas cannot express.`,
      { fix, site: this.site },
    );
  }

  private check(schema: JsonSchema, path: Path): void {
    if (schema.anyOf || schema.oneOf)
      this.refuse(path, 'is a union', 'Use one type, an enum, or a discriminated union of objects.');
    if (schema.nullable) this.refuse(path, 'may be null', 'Make it optional instead.');
    const known = [...STRUCTURE, ...HARMLESS, ...MARKED];
    const other = Object.keys(schema).find((keyword) => !known.includes(keyword) && !isRedundant(schema, keyword));
    if (other)
      this.refuse(path, `has the constraint ${other}`, 'Take it out, or say it with a pattern or with bounds.');
    if (schema.type === undefined)
      this.refuse(path, 'has no one type', 'Give it a type. For free-form data use z.record(z.string(), z.unknown()).');
    if (Array.isArray(schema.items)) this.refuse(path, 'is a tuple', 'Use an object.');
  }

  private markers(schema: JsonSchema, path: Path): string[] {
    const markers = boundsOf(schema).map(([keyword, bound]) => `${keyword}=${bound}`);
    if (schema.default !== undefined) {
      const json = JSON.stringify(schema.default);
      markers.unshift(`default=${typeof schema.default === 'string' ? quoted(json.slice(1, -1)) : json}`);
    }
    if (schema.enum) {
      const isListable = (each: unknown): boolean =>
        Number.isInteger(each) ||
        (typeof each === 'string' && each !== '' && each === each.trim() && !each.includes(','));
      if (!schema.enum.every(isListable))
        this.refuse(
          path,
          'has an enum with an empty member, a comma, or values other than text and integers',
          'Use other members, or a pattern.',
        );
      markers.push(`enum=${quoted(schema.enum.join(','))}`);
    }
    if (typeof schema.pattern === 'string') {
      if (!isPortablePattern(schema.pattern, { asciiSpaces: true }))
        this.refuse(
          path,
          'has a pattern with look-around, a back reference, a class beyond ASCII or over 1,000 nested repeats',
          'Use a plainer pattern.',
        );
      markers.push(`pattern=${quoted(schema.pattern)}`);
    }
    if (schema.uniqueItems) markers.push('uniqueItems=true');
    if (schema.immutable) markers.push('immutable=true');
    if (schema.description) markers.push(`description=${quoted(schema.description)}`);
    return markers;
  }

  private named(path: Path, definition: Json): string {
    const stem = `${path
      .flatMap((key) => String(key).match(/[A-Za-z][A-Za-z0-9]*/g) ?? ['Item'])
      .map(capital)
      .join('')}`;
    let name = stem;
    for (let count = 2; Object.hasOwn(this.types, name); count++) name = `${stem}${count}`;
    this.types[name] = definition;
    return name;
  }

  /** The type of an item or a map's value, which can carry markers only under a name. */
  private element(schema: JsonSchema, path: Path): string {
    const [type, markers] = [this.type(schema, path), this.markers(schema, path)];
    return markers.length === 0 ? type : this.named(path, `${type} | ${markers.join(' ')}`);
  }

  private type(schema: JsonSchema, path: Path): string {
    this.check(schema, path);
    const { type = '', items, properties, additionalProperties: values } = schema;
    if (type === 'array') return `[]${this.element(items ?? {}, [...path, 0])}`;
    if (type !== 'object') return SCALARS[type] ?? this.refuse(path, `is of type ${type}`, 'Use another type.');
    if (isClosed(schema)) return this.named(path, this.fields(schema, path));
    if (properties && Object.keys(properties).length > 0)
      this.refuse(path, 'has both named fields and free ones', 'Move the free ones into a field of their own.');
    return typeof values === 'object' && Object.keys(values).length > 0
      ? `map[string]${this.element(values, [...path, 0])}`
      : 'object';
  }

  fields(object: JsonSchema, path: Path = []): JsonObject {
    const fields: JsonObject = {};
    for (const [key, schema] of Object.entries(object.properties ?? {})) {
      const at = [...path, key];
      const rule = path.length === 0 ? this.rules.get(key) : undefined;
      const markers = [
        ...(isRequired(object, key) ? ['required=true'] : []),
        ...this.markers(schema, at),
        ...(rule ? [`validation=${quoted(rule)}`] : []),
      ];
      if (markers.length === 0 && isClosed(schema)) this.check(schema, at);
      setField(
        fields,
        key,
        markers.length > 0
          ? `${this.type(schema, at)} | ${markers.join(' ')}`
          : isClosed(schema)
            ? this.fields(schema, at)
            : this.type(schema, at),
      );
    }
    return fields;
  }
}
