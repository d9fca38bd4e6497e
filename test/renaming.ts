// Pretends that a composition's fields have all been renamed, each from its name with `Was` at the end.
import { compose } from '@trivet/core';
import { jsonSchemaOf } from '@trivet/core/schema';
import { recipeOf } from '@trivet/core/tracing';

const fieldsOf = (schema) => Object.entries((schema.items ?? schema).properties ?? {});

function pathsIn(schema, above = '') {
  return fieldsOf(schema).flatMap(([key, field]) => [above + key, ...pathsIn(field, `${above}${key}.`)]);
}

export function withAllRenamed(composition) {
  const { definition, body } = recipeOf(composition);
  const renames = pathsIn(jsonSchemaOf(definition.spec)).map((path) => [path, `${path}Was`]);
  return compose({ ...definition, formerFields: Object.fromEntries(renames) }, body);
}

function renamed(schema, value) {
  if (Array.isArray(value)) return value.map((item) => renamed(schema.items ?? {}, item));
  if (!schema.properties) return value;
  return Object.fromEntries(
    Object.entries(value).map(([key, field]) => [`${key}Was`, renamed(schema.properties[key], field)]),
  );
}

export const underFormerNames = ({ definition }, spec) => renamed(jsonSchemaOf(definition.spec), spec);
