import { type Expr, formatPath, type Path } from '@trivet/tracking';
import { suggest } from '../suggest.js';
import { isClosed, type JsonSchema, schemaAt } from './json-schema.js';

function typeOf(expr: Expr): string | undefined {
  if (expr.kind === 'object' || expr.kind === 'array') return expr.kind;
  if (expr.kind === 'template') return 'string';
  if (expr.kind !== 'literal' || expr.value === undefined || expr.value === null) return undefined;
  return Number.isInteger(expr.value) ? 'integer' : typeof expr.value;
}

function fits(type: string, schema: JsonSchema): boolean {
  if (schema['x-kubernetes-int-or-string']) return type !== 'object' && type !== 'array' && type !== 'boolean';
  return schema.type === undefined || schema.type === type || (schema.type === 'number' && type === 'integer');
}

/** The unknown fields and wrong types in the known part of `expr`, each as a sentence. */
export function misfits(expr: Expr, schema: JsonSchema | undefined, path: Path = [], found: string[] = []): string[] {
  if (!schema) return found;
  const type = typeOf(expr);
  if (type && !fits(type, schema)) {
    found.push(`${formatPath(path)} must be of type ${schema.type ?? 'integer or string'}, not ${type}.`);
  } else if (expr.kind === 'group') {
    misfits(expr.value, schema, path, found);
  } else if (expr.kind === 'conditional') {
    misfits(expr.yes, schema, path, found);
    misfits(expr.no, schema, path, found);
  } else if (expr.kind === 'array') {
    for (const [index, item] of expr.items.entries()) misfits(item, schema.items, [...path, index], found);
  } else if (expr.kind === 'object') {
    for (const [key, value] of expr.fields) {
      if (typeof key !== 'string' || (value.kind === 'literal' && value.value === undefined)) continue;
      const field = schemaAt(schema, [key]);
      if (field || !isClosed(schema)) misfits(value, field, [...path, key], found);
      else
        found.push(
          `${formatPath([...path, key])} is not a field. ${suggest(key, Object.keys(schema.properties ?? {}))}`,
        );
    }
  }
  return found;
}
