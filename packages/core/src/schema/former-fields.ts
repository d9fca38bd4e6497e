// A renamed field has two lives. The body and the author's schema know only its current name. A cluster must go on
// storing it under its former names too, or it would prune the value from every instance that has not been rewritten:
//
//   the author's schema   { cidr: string = '10.0.0.0/16' }
//   the stored schema     { cidr?: string, cidrBlock?: string }
//
// The stored schema has no default for either. The server would fill in `cidr`, and that would hide `cidrBlock`.
import { isDeepStrictEqual } from 'node:util';
import { formatPath, isPlainObject, type Path, setField, TrivetError, valueAt } from '@trivet/tracking';
import { suggest } from '../suggest.js';
import { fieldSchema, type JsonSchema } from './json-schema.js';
import { copyOf, isSecretName, jsonSchemaOf, type Problem, type Schema } from './standard.js';

/** The former names of fields of the spec, by their current names. A nested field is written `network.cidr`. */
export type FormerFields = Readonly<Record<string, string | readonly string[]>>;

export interface SpecDefinition {
  readonly spec: Schema;
  readonly formerFields?: FormerFields | undefined;
}

/** One renamed field of an object. */
export interface Rename {
  readonly current: string;
  readonly former: readonly string[];
}

/** The renamed fields of an object, in a schema from `specSchemaOf`. */
export const renamesIn = (schema: JsonSchema): readonly Rename[] => (schema.renames as Rename[] | undefined) ?? [];

function refuse(field: string, problem: string, fix: string): never {
  throw new TrivetError('invalid-composition', `formerFields has "${field}", ${problem}.`, { fix });
}

/** Adds one entry of `formerFields` to the object that has the field. `steps` are what is left of the way there. */
function withRename(schema: JsonSchema, steps: readonly string[], field: string, former: string[]): JsonSchema {
  if (schema.items) return copyOf(schema, { items: withRename(schema.items, steps, field, former) });
  const { properties = {} } = schema;
  const [step = '', ...rest] = steps;
  if (!Object.hasOwn(properties, step)) {
    const fix = `Write it as { newName: 'oldName' }, outside unions and maps. ${suggest(step, Object.keys(properties))}`;
    refuse(field, 'which is no field of the spec', fix);
  }
  if (rest.length > 0) {
    const below = withRename(properties[step] as JsonSchema, rest, field, former);
    return copyOf(schema, { properties: { ...properties, [step]: below } });
  }
  const inUse = [...Object.keys(properties), ...renamesIn(schema).flatMap((rename) => rename.former)];
  const clash = former.find((name) => inUse.includes(name));
  if (clash) refuse(field, `whose former name "${clash}" is still in use`, 'Give each name to one field.');
  return copyOf(schema, { renames: [...renamesIn(schema), { current: step, former }] });
}

/** The last step of each former path. */
function formerNames(field: string, given: unknown): string[] {
  const parent = field.slice(0, field.lastIndexOf('.') + 1);
  return [given].flat().map((path) => {
    const name = typeof path === 'string' && path.startsWith(parent) ? path.slice(parent.length) : '';
    if (name !== '' && !name.includes('.')) return name;
    const fix = `A field can be renamed only within its object: write { '${field}': '${parent}oldName' }.`;
    return refuse(field, `which cannot have been ${JSON.stringify(path)}`, fix);
  });
}

const annotated = new WeakMap<SpecDefinition, JsonSchema>();

/** The JSON Schema of the spec, in which each object with renamed fields lists them. See `renamesIn`. */
export function specSchemaOf(definition: SpecDefinition): JsonSchema {
  let schema = annotated.get(definition);
  if (schema) return schema;
  schema = jsonSchemaOf(definition.spec);
  for (const [field, given] of Object.entries(definition.formerFields ?? {})) {
    schema = withRename(schema, field.split('.'), field, formerNames(field, given));
  }
  annotated.set(definition, schema);
  return schema;
}

/** The schema of a field under its former name. One that is secret by its current name stays so. */
export function deprecatedAs(field: JsonSchema, { current }: Rename): JsonSchema {
  const description = `Deprecated: use ${current}.`;
  return copyOf(field, { description }, isSecretName(current) || undefined);
}

/** One object of such a schema as a cluster stores it: with its former fields, and with neither defaults nor needs. */
export function withFormerFields(schema: JsonSchema): JsonSchema {
  const renames = renamesIn(schema);
  if (renames.length === 0) return schema;
  const properties = { ...schema.properties };
  for (const rename of renames) {
    const field = copyOf(properties[rename.current] as JsonSchema, { default: undefined });
    properties[rename.current] = field;
    for (const name of rename.former) setField(properties, name, deprecatedAs(field, rename));
  }
  const required = schema.required?.filter((key) => !renames.some(({ current }) => current === key));
  return copyOf(schema, { properties, required: required?.length ? required : undefined });
}

function stored(schema: JsonSchema): JsonSchema {
  if (schema.items && !Array.isArray(schema.items)) return copyOf(schema, { items: stored(schema.items) });
  if (!schema.properties) return schema;
  const fields = Object.entries(schema.properties).map(([key, field]) => [key, stored(field)]);
  return withFormerFields(copyOf(schema, { properties: Object.fromEntries(fields) }));
}

/** The JSON Schema of every spec that may be given or stored, whichever names it uses. */
export function storedSchemaOf(definition: SpecDefinition): JsonSchema {
  return definition.formerFields ? stored(specSchemaOf(definition)) : jsonSchemaOf(definition.spec);
}

type Visit = (object: Record<string, unknown>, rename: Rename, path: Path) => void;

/** A copy of `value` in which `visit` has had each object with each of its renames, outer ones first. */
function mapRenames(schema: JsonSchema | undefined, value: unknown, path: Path, visit: Visit): unknown {
  if (!schema) return value;
  if (Array.isArray(value)) return value.map((item, index) => mapRenames(schema.items, item, [...path, index], visit));
  if (!isPlainObject(value)) return value;
  const object = { ...value };
  for (const rename of renamesIn(schema)) visit(object, rename, path);
  for (const [key, field] of Object.entries(object)) {
    setField(object, key, mapRenames(fieldSchema(schema, key), field, [...path, key], visit));
  }
  return object;
}

/** A spec with each value under its current name. A field that has two different values is added to `problems`. */
export function withCurrentNames(definition: SpecDefinition, spec: unknown, problems: Problem[] = []): unknown {
  if (!definition.formerFields) return spec;
  return mapRenames(specSchemaOf(definition), spec, [], (object, { current, former }, path) => {
    for (const name of former) {
      const value = valueAt(object, [name]);
      delete object[name];
      if (value === undefined) continue;
      if (valueAt(object, [current]) === undefined) setField(object, current, value);
      if (isDeepStrictEqual(object[current], value)) continue;
      const message = `Is a former name of ${formatPath(['spec', ...path, current])}, which has another value. Set only that.`;
      problems.push({ path: [...path, name], message });
    }
  });
}

/**
 * A spec that can be applied over the `live` one. Nobody owns a default that the server once filled in, so it stays in
 * the former field, and would contradict a new value in the current one. It gets the new value too.
 */
export function overridingFormerFields(definition: SpecDefinition, spec: unknown, live: unknown): unknown {
  return mapRenames(specSchemaOf(definition), spec, [], (object, { current, former }, path) => {
    const wanted = valueAt(object, [current]);
    for (const name of former) {
      const present = valueAt(live, [...path, name]);
      const isInTheWay = wanted !== undefined && present !== undefined && !isDeepStrictEqual(present, wanted);
      if (isInTheWay && !Object.hasOwn(object, name)) setField(object, name, wanted);
    }
  });
}
