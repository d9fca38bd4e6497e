import {
  firstDifference,
  formatPath,
  isPending,
  isPlainObject,
  type Path,
  setField,
  TrivetError,
} from '@trivet/tracking';
import { suggest } from '../suggest.js';
import { isClosed, type JsonSchema, schemaAt } from './json-schema.js';
import { jsonSchemaOf, type Problem, type Schema, validate } from './standard.js';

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

export function invalidSpec(kind: string, problems: readonly Problem[], id?: string): TrivetError {
  const lines = problems.map(({ path, message }) => `  ${formatPath(['spec', ...path])}: ${message}`);
  const fix = `Correct ${problems.length === 1 ? 'this field' : 'these fields'}.`;
  const details = id === undefined ? { fix, source: undefined } : { fix, id };
  return new TrivetError('invalid-spec', `The spec of ${kind} is not valid:\n${lines.join('\n')}`, details);
}

/** `given` with its defaults, or one error that lists every problem. */
export function parseSpec(definition: { kind: string; spec: Schema }, given: unknown, id?: string): unknown {
  const unknown: Problem[] = [];
  const spec = withDefaults(jsonSchemaOf(definition.spec), given ?? {}, [], unknown);
  const { output, problems } = validate(definition.spec, spec);
  if (unknown.length + problems.length > 0) throw invalidSpec(definition.kind, [...unknown, ...problems], id);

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
