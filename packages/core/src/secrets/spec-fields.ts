import { isPending, isPlainObject, type Path } from '@trivet/tracking';
import { fieldSchema, type JsonSchema } from '../schema/json-schema.js';
import { isSecretName, secretMarkOf } from '../schema/standard.js';

/** One text or number in a spec. */
export interface SpecField {
  readonly path: Path;
  readonly value: string | number;
  /** What its schema says, or else its name. Absent if neither tells. */
  readonly isSecret: boolean | undefined;
}

/** A schema, and the members of its unions and intersections. */
function withMembers(schema: JsonSchema): JsonSchema[] {
  const members = [schema.anyOf, schema.oneOf, schema.allOf as JsonSchema[] | undefined].flatMap((list) => list ?? []);
  return [schema, ...members.flatMap(withMembers)];
}

function markOf(schemas: readonly JsonSchema[]): boolean | undefined {
  const marks = schemas.map(secretMarkOf);
  return marks.includes(true) || marks.find((mark) => mark !== undefined);
}

function fieldsBelow(given: readonly JsonSchema[], value: unknown, path: Path, above?: boolean): SpecField[] {
  if (isPending(value)) return [];
  const schemas = given.flatMap(withMembers);
  const mark = markOf(schemas) ?? above;
  if (typeof value === 'number') return [{ path, value, isSecret: mark }];
  if (typeof value === 'string') {
    const name = String(path.findLast((step) => typeof step === 'string'));
    const isChoice = schemas.some((schema) => schema.enum);
    return [{ path, value, isSecret: mark ?? ((isSecretName(name) && !isChoice) || undefined) }];
  }
  if (Array.isArray(value)) {
    const items = schemas.map((schema): JsonSchema => schema.items ?? {});
    return value.flatMap((item, index) => fieldsBelow(items, item, [...path, index], mark));
  }
  if (!isPlainObject(value)) return [];
  return Object.entries(value).flatMap(([key, field]) => {
    const inner = schemas.map((schema): JsonSchema => fieldSchema(schema, key) ?? {});
    return fieldsBelow(inner, field, [...path, key], mark);
  });
}

/** Every text and number in a spec. A mark on a map or a list holds for all that is in it. */
export const fieldsOfSpec = (schema: JsonSchema, spec: unknown): SpecField[] => fieldsBelow([schema], spec, []);

export const secretsAmong = (fields: readonly SpecField[]): string[] =>
  fields.flatMap(({ value, isSecret }) => (isSecret && value !== '' ? String(value) : []));

/** The values of a spec that are secret by their schema or their name. */
export const secretsOfSpec = (schema: JsonSchema, spec: unknown): string[] => secretsAmong(fieldsOfSpec(schema, spec));
