import type { JsonSchema, Schema } from '@trivet/core';
import { firstDifference, formatPath } from '@trivet/core/data';
import { jsonSchemaOf } from '@trivet/core/schema';
import { isExpressed } from './zod.js';

const BOUNDS = ['minimum', 'maximum', 'multipleOf', 'minLength', 'maxLength', 'minItems', 'maxItems'];

/** What decides which values a schema takes and stores, in a form that is the same for an XRD's and for zod's. */
function essenceOf(schema: JsonSchema = {}): object {
  const { properties = {}, required = [], additionalProperties, items } = schema;
  const choices = schema.enum?.filter((value) => value !== null);
  if (choices) return { choices, default: schema.default };
  if (schema['x-kubernetes-int-or-string'] || (schema.anyOf && !schema.type)) return { default: schema.default };

  const fields = Object.entries(properties).map(([key, field]) => {
    const isRequired = required.includes(key) && field?.default === undefined;
    return [key, { ...essenceOf(field ?? {}), isRequired }];
  });
  const hasPattern = schema.pattern !== undefined && isExpressed(schema, 'pattern');
  return {
    type: schema.type ?? (schema.properties && 'object'),
    default: schema.default,
    pattern: hasPattern ? new RegExp(String(schema.pattern)).source : undefined,
    ...Object.fromEntries(BOUNDS.map((bound) => [bound, boundOf(schema[bound])])),
    fields: Object.fromEntries(fields),
    items: items && essenceOf(items),
    values: isOpen(schema)
      ? essenceOf(typeof additionalProperties === 'object' ? additionalProperties : {})
      : undefined,
  };
}

/** No integer in JavaScript is beyond these, so zod says nothing of them. */
const boundOf = (bound: unknown): unknown => (Math.abs(Number(bound)) < Number.MAX_SAFE_INTEGER ? bound : undefined);

function isOpen(schema: JsonSchema): boolean {
  const isObject = schema.type === 'object' || schema.properties !== undefined;
  return isObject && Boolean(schema.additionalProperties || schema['x-kubernetes-preserve-unknown-fields']);
}

/** The first place at which the spec that was written is not the XRD's. */
export function differenceOfSpecs(original: JsonSchema, written: Schema): string | undefined {
  const expected = essenceOf({ ...original, type: 'object', default: undefined });
  const path = firstDifference(expected, essenceOf(jsonSchemaOf(written)));
  const steps = path?.filter((step) => step !== 'fields');
  return steps && `The schema would differ in ${formatPath(steps, 'spec')}.`;
}
