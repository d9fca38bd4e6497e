// SimpleSchema has no type for a field that is a number or a text, such as the port of a probe. Its only loose type is
// `object`. So the object around such a field is stored free-form, and a guard checks the names and types of its fields.
import type { JsonSchema } from '@trivet/core';
import { type Expr, literal, member, type Path, toExpr } from '@trivet/tracking';
import { lambda, not, op, SYMBOLIC, variableOf } from '../expr/operations.js';
import { type Check, isAbsent, type Lowered, nameOf, plain } from './lowered.js';

/** What `typeof` gives for each type. */
const TYPES: Readonly<Record<string, string>> = {
  string: 'string',
  integer: 'number',
  number: 'number',
  boolean: 'boolean',
  array: 'object',
  object: 'object',
};

const SHAPE = ['type', 'anyOf', 'properties', 'required', 'additionalProperties', 'items', 'description', 'title'];

const isScalarUnion = ({ anyOf }: JsonSchema): boolean =>
  anyOf?.every(({ type = '' }) => Object.hasOwn(TYPES, type) && TYPES[type] !== 'object') ?? false;

/** Whether a schema has no bounds, patterns or defaults, which a free-form object would lose. */
function isOnlyShape(schema: JsonSchema): boolean {
  const { type = '', anyOf = [], items = [], properties = {}, additionalProperties } = schema;
  const isTyped = Object.hasOwn(TYPES, type) || isScalarUnion(schema);
  const parts = [anyOf, items, Object.values(properties)].flat();
  const hasRules = Object.keys(schema).some((keyword) => !SHAPE.includes(keyword));
  return isTyped && !hasRules && !additionalProperties && parts.every(isOnlyShape);
}

function checksOf({ properties = {}, required = [] }: JsonSchema, object: Expr, path: Path): Check[] {
  // A guard is repeated on every resource, so one test covers all fields: it looks each up as `port: number`.
  const allowed = Object.entries(properties).flatMap(([key, field]) =>
    (field.anyOf ?? [field]).map(({ type = '' }) => `${key}: ${TYPES[type]}`),
  );
  const variable = `${SYMBOLIC}key of ${nameOf(path)}`;
  const key = variableOf(variable, { type: 'string' });
  const found = op('+', op('+', key, literal(': ')), op('typeof', op('entry', object, key)));
  const isStray = not(op('.includes', toExpr(allowed), found));
  return [
    {
      fails: op('.some', op('Object.keys', object), lambda(variable, isStray)),
      message: `${nameOf(path)} may have only ${allowed.join(', ')}`,
    },
    ...required.map((name) => ({
      fails: isAbsent(member(object, name)),
      message: `${nameOf([...path, name])} is required`,
    })),
  ];
}

/** Nothing, if the object has no such field, or has rules that would be lost. */
export function lowerFreeForm(schema: JsonSchema, path: Path): Lowered | undefined {
  const { default: _default, ...shape } = schema;
  const { properties = {}, required: _required, ...rest } = schema;
  if (path.length === 0 || !Object.values(properties).some(isScalarUnion) || !isOnlyShape(shape)) return undefined;
  return plain({ ...rest, additionalProperties: {} }, (stored) => checksOf(schema, stored, path));
}
