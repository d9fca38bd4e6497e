import {
  type Expr,
  formatPath,
  isPlainObject,
  type Json,
  type JsonObject,
  type Path,
  setField,
  TrivetError,
} from '@trivet/tracking';
import { type Evaluation, isMissing } from './expression.js';

/** A template as data, with the places that could not be filled and those that hold secrets. */
export interface Layout {
  readonly value: Json | undefined;
  readonly unknown: Path[];
  readonly sensitive: Path[];
}

/** A copy of `value` as JSON: `undefined` is dropped from objects and lists, and a number must be finite. */
function clean(value: unknown, path: Path): Json | undefined {
  if (typeof value === 'number' && !Number.isFinite(value)) {
    const fix = 'Check the computation that gives it.';
    throw new TrivetError('invalid-value', `${formatPath(path)} is ${value}, which JSON cannot hold.`, {
      fix,
      source: undefined,
    });
  }
  if (Array.isArray(value))
    return value.filter((item) => item !== undefined).map((item, index) => clean(item, [...path, index]) as Json);
  if (!isPlainObject(value)) return value as Json | undefined;
  const object: JsonObject = {};
  for (const [key, field] of Object.entries(value))
    if (field !== undefined) setField(object, key, clean(field, [...path, key]));
  return object;
}

/**
 * Fills in as much of `template` as can be. With `whole`, a list that has a gap is left out altogether, and so is an
 * object of nothing but gaps, so that what remains is true as it stands.
 */
export function layOut(
  template: Expr,
  evaluation: Evaluation,
  isSecret: (expr: Expr) => boolean,
  whole = false,
): Layout {
  const unknown: Path[] = [];
  const sensitive: Path[] = [];
  const path: (string | number)[] = [];

  const below = (key: string | number, expr: Expr): Json | undefined => {
    path.push(key);
    const value = fill(expr);
    path.pop();
    return value;
  };

  const fill = (expr: Expr): Json | undefined => {
    if (expr.kind === 'literal') return clean(expr.value, path);
    if (expr.kind === 'object' && expr.fields.every(([key]) => typeof key === 'string')) {
      const object: JsonObject = {};
      for (const [key, field] of expr.fields) {
        const value = below(key as string, field);
        if (value !== undefined) setField(object, key as string, value);
      }
      return whole && expr.fields.length > 0 && Object.keys(object).length === 0 ? undefined : object;
    }
    if (expr.kind === 'array' && !whole) {
      const items: Json[] = [];
      for (const item of expr.items) {
        const gaps = unknown.length;
        const value = below(items.length, item);
        if (value !== undefined || unknown.length > gaps) items.push(value ?? null);
      }
      return items;
    }
    if (isSecret(expr)) sensitive.push([...path]);
    const value = evaluation.of(expr);
    if (!isMissing(value)) return clean(value, path);
    unknown.push([...path]);
    return undefined;
  };

  return { value: fill(template), unknown, sensitive };
}
