import { type Expr, type Field, formatPath, isAbsent } from '@trivet/tracking';
import { suggest } from '../suggest.js';
import { fieldSchema, isClosed, type JsonSchema } from './json-schema.js';

function typeOf(expr: Expr): string | undefined {
  const { kind } = expr;
  if (kind === 'object' || kind === 'array') return kind;
  if (kind !== 'literal') return kind === 'template' ? 'string' : undefined;
  const { value } = expr;
  if (typeof value === 'number' && Number.isInteger(value)) return 'integer';
  return value === undefined || value === null ? undefined : typeof value;
}

function fits(type: string, schema: JsonSchema): boolean {
  if (schema['x-kubernetes-int-or-string']) return type !== 'object' && type !== 'array' && type !== 'boolean';
  return schema.type === undefined || (schema.type === 'number' && type === 'integer');
}

/** The first `depth` keys of `path` lead to `expr`. */
function check(expr: Expr, schema: JsonSchema, path: (string | number)[], depth: number, found: string[]): void {
  const type = typeOf(expr);
  if (type && type !== schema.type && !fits(type, schema)) {
    const wanted = schema.type ?? 'integer or string';
    found.push(`${formatPath(path.slice(0, depth))} must be of type ${wanted}, not ${type}.`);
  } else if (expr.kind === 'object') {
    for (let index = 0; index < expr.fields.length; index++) {
      const { 0: key, 1: value } = expr.fields[index] as Field;
      if (typeof key !== 'string') continue;
      const field = fieldSchema(schema, key);
      path[depth] = key;
      if (field) check(value, field, path, depth + 1, found);
      else if (isClosed(schema) && !isAbsent(value)) {
        const advice = suggest(key, Object.keys(schema.properties ?? {}));
        found.push(`${formatPath(path.slice(0, depth + 1))} is not a field. ${advice}`);
      }
    }
  } else if (expr.kind === 'array') {
    for (let index = 0; schema.items && index < expr.items.length; index++) {
      path[depth] = index;
      check(expr.items[index] as Expr, schema.items, path, depth + 1, found);
    }
  } else if (expr.kind === 'conditional') {
    check(expr.yes, schema, path, depth, found);
    check(expr.no, schema, path, depth, found);
  } else if (expr.kind === 'group') {
    check(expr.value, schema, path, depth, found);
  }
}

/** The unknown fields and wrong types in the known part of `expr`, which stands at `path`, each as a sentence. */
export function misfits(expr: Expr, schema: JsonSchema | undefined, ...path: string[]): string[] {
  const found: string[] = [];
  if (schema) check(expr, schema, path, path.length, found);
  return found;
}
