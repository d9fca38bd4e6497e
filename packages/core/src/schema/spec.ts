import {
  firstDifference,
  formatPath,
  isPending,
  isPlainObject,
  type Path,
  setField,
  TrivetError,
} from '@trivet/tracking';
import { Masker } from '../evaluate/mask.js';
import { secretsOfSpec } from '../secrets/spec-fields.js';
import { suggest } from '../suggest.js';
import { type SpecDefinition, storedSchemaOf, withCurrentNames } from './former-fields.js';
import { fieldSchema, isClosed, type JsonSchema, schemaAt } from './json-schema.js';
import { jsonSchemaOf, type Problem, validate } from './standard.js';

/** The one member of a union that `value` can be, going by its type and its constant fields. */
function narrow(schema: JsonSchema, value: Record<string, unknown>): JsonSchema {
  const candidates = (schema.anyOf ?? schema.oneOf ?? []).filter(
    ({ type, properties = {}, required = [] }) =>
      type === 'object' &&
      required.every((key) => key in value) &&
      Object.entries(properties).every(([key, field]) => !(key in value) || (field.enum?.includes(value[key]) ?? true)),
  );
  return (candidates.length === 1 && candidates[0]) || schema;
}

/** A copy of `given` with defaults filled in as the API server would. Unknown keys are added to `problems`. */
export function withDefaults(schema: JsonSchema | undefined, given: unknown, path: Path, problems: Problem[]): unknown {
  const value = given === undefined ? schema?.default : given;
  if (isPending(value)) return value;
  if (Array.isArray(value)) {
    return value.map((item, index) => withDefaults(schema?.items, item, [...path, index], problems));
  }
  if (!isPlainObject(value)) return value;

  const shape = schema && narrow(schema, value);
  const known = Object.keys(shape?.properties ?? {});
  const result: Record<string, unknown> = {};
  // Sorted, because a cluster stores a spec that way: a body that lists a map's keys sees one order everywhere.
  for (const key of [...new Set([...Object.keys(value), ...known])].sort()) {
    const field = Object.hasOwn(value, key) ? value[key] : undefined;
    if (shape && isClosed(shape) && !known.includes(key)) {
      if (field !== undefined)
        problems.push({ path: [...path, key], message: `Unknown field. ${suggest(key, known)}` });
      continue;
    }
    const filled = withDefaults(schemaAt(shape, [key]), field, [...path, key], problems);
    if (filled !== undefined) setField(result, key, filled);
  }
  return result;
}

/** The schemas that a value may have: a union's members, or else the schema itself. */
const alternativesOf = (schema: JsonSchema): JsonSchema[] =>
  (schema.anyOf ?? schema.oneOf)?.flatMap(alternativesOf) ?? [schema];

function prune(schemas: readonly JsonSchema[], value: unknown, path: Path, unknown: Path[]): unknown {
  const isList = Array.isArray(value);
  if (!isList && !isPlainObject(value)) return value;
  const shapes = schemas
    .flatMap((schema) => alternativesOf(isList ? schema : narrow(schema, value)))
    .filter(({ type }) => type === undefined || type === (isList ? 'array' : 'object'));
  if (shapes.length === 0) return value;
  if (isList) {
    const items = shapes.map((shape): JsonSchema => shape.items ?? {});
    return value.map((item, index) => prune(items, item, [...path, index], unknown));
  }

  const kept: Record<string, unknown> = {};
  for (const [key, field] of Object.entries(value)) {
    const allowing = shapes.filter((shape) => !isClosed(shape) || fieldSchema(shape, key));
    const fields = allowing.map((shape): JsonSchema => fieldSchema(shape, key) ?? {});
    if (fields.length === 0) unknown.push([...path, key]);
    else setField(kept, key, prune(fields, field, [...path, key], unknown));
  }
  return kept;
}

/** `given` without the fields, at any depth, that the spec has no place for, and the paths of those. */
export function withoutUnknownFields(definition: SpecDefinition, given: unknown): { spec: unknown; unknown: Path[] } {
  const unknown: Path[] = [];
  const spec = prune([storedSchemaOf(definition)], given, [], unknown);
  return { spec, unknown };
}

export function invalidSpec(kind: string, problems: readonly Problem[], id?: string): TrivetError {
  const lines = problems.map(({ path, message }) => `  ${formatPath(['spec', ...path])}: ${message}`);
  const fix = `Correct ${problems.length === 1 ? 'this field' : 'these fields'}.`;
  const details = id === undefined ? { fix, source: undefined } : { fix, id };
  return new TrivetError('invalid-spec', `The spec of ${kind} is not valid:\n${lines.join('\n')}`, details);
}

/** `given` with its defaults and its fields' current names, or one error that lists every problem. */
export function parseSpec(definition: SpecDefinition & { kind: string }, given: unknown, id?: string): unknown {
  const unknown: Problem[] = [];
  const renamed = withCurrentNames(definition, given ?? {}, unknown);
  const spec = withDefaults(jsonSchemaOf(definition.spec), renamed, [], unknown);
  const { output, problems } = validate(definition.spec, spec);
  if (unknown.length + problems.length > 0) {
    // The message of a custom check may quote the value.
    const masker = new Masker();
    masker.conceal(secretsOfSpec(jsonSchemaOf(definition.spec), spec));
    const masked = problems.map(({ path, message }) => ({ path, message: masker.mask(message) }));
    throw invalidSpec(definition.kind, [...unknown, ...masked], id);
  }

  const changed = firstDifference(spec, output);
  if (changed) {
    const field = formatPath(['spec', ...changed]);
    throw new TrivetError('invalid-schema', `The schema changes the value of ${field}, which a cluster would not do.`, {
      fix: 'Take the transform, coercion or catch out of the schema, and do it in the body.',
      id,
    });
  }
  return spec;
}
