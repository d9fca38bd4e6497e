// The formats of text and the bounds of numbers that SimpleSchema lacks.
import type { JsonSchema } from '@trivet/core';
import { isPortablePattern } from '@trivet/core/schema';
import { literal, type Path, toExpr } from '@trivet/tracking';
import { not, op } from '../expr/operations.js';
import { type Lowered, nameOf, plain } from './lowered.js';

const LABEL = '[A-Za-z0-9](?:[A-Za-z0-9-]*[A-Za-z0-9])?';
/** For the formats that libraries check by code, or by a pattern that Go cannot read. */
const FORMATS: Readonly<Record<string, string>> = {
  uri: '^[A-Za-z][A-Za-z0-9+.-]*:.+$',
  email: "^[\\w'+-]+(?:\\.[\\w'+-]+)*@(?:[A-Za-z0-9][A-Za-z0-9-]*\\.)+[A-Za-z]{2,}$",
  hostname: `^${LABEL}(?:\\.${LABEL})*\\.?$`,
};

export function lowerText(schema: JsonSchema): Lowered {
  const hasPattern = typeof schema.pattern === 'string' && isPortablePattern(schema.pattern, { asciiSpaces: true });
  const pattern = hasPattern ? undefined : FORMATS[schema.format ?? ''];
  return plain(pattern ? { ...schema, pattern } : schema);
}

export function lowerNumber(given: JsonSchema, path: Path): Lowered {
  const { multipleOf, ...rest } = given;
  const schema: Record<string, unknown> = Number.isInteger(multipleOf) ? rest : { ...given };
  const excluded: unknown[] = [];
  for (const [exclusive, bound] of [
    ['exclusiveMinimum', 'minimum'],
    ['exclusiveMaximum', 'maximum'],
  ] as const) {
    if (given.type === 'integer' || !(exclusive in schema)) continue;
    if (typeof schema[exclusive] === 'number') schema[bound] = schema[exclusive];
    if (schema[exclusive] !== false) excluded.push(schema[bound]);
    delete schema[exclusive];
  }
  return plain(schema, (stored) => [
    ...excluded.map((limit) => ({
      fails: op('===', stored, toExpr(limit)),
      message: `${nameOf(path)} may not be ${limit}`,
    })),
    ...(Number.isInteger(multipleOf) ? [multipleOf] : []).map((step) => ({
      fails: not(op('===', op('%', stored, toExpr(step)), literal(0))),
      message: `${nameOf(path)} must be a multiple of ${step}`,
    })),
  ]);
}
