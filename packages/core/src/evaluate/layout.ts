import {
  type Expr,
  type Field,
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

class Filler implements Layout {
  readonly unknown: Path[] = [];
  readonly sensitive: Path[] = [];
  private readonly path: (string | number)[] = [];
  readonly value: Json | undefined;

  constructor(
    template: Expr,
    private readonly evaluation: Evaluation,
    private readonly isSecret: (expr: Expr) => boolean,
    private readonly whole: boolean,
  ) {
    this.value = this.fill(template);
  }

  private below(key: string | number, expr: Expr): Json | undefined {
    if (expr.kind === 'literal' && typeof expr.value === 'string') return expr.value;
    this.path.push(key);
    const value = this.fill(expr);
    this.path.pop();
    return value;
  }

  private fill(expr: Expr): Json | undefined {
    if (expr.kind === 'literal') return clean(expr.value, this.path);
    if (expr.kind === 'object' && expr.hasKnownKeys) return this.object(expr.fields);
    if (expr.kind === 'array' && !this.whole) return this.list(expr.items);
    if (this.isSecret(expr)) this.sensitive.push(this.path.slice());
    const value = this.evaluation.of(expr);
    if (!isMissing(value)) return clean(value, this.path);
    this.unknown.push(this.path.slice());
    return undefined;
  }

  private object(fields: readonly Field[]): Json | undefined {
    const object: JsonObject = {};
    for (let index = 0; index < fields.length; index++) {
      const { 0: key, 1: field } = fields[index] as Field;
      const value = this.below(key as string, field);
      if (value !== undefined) setField(object, key as string, value);
    }
    return this.whole && fields.length > 0 && Object.keys(object).length === 0 ? undefined : object;
  }

  private list(exprs: readonly Expr[]): Json {
    const items: Json[] = [];
    for (const item of exprs) {
      const gaps = this.unknown.length;
      const value = this.below(items.length, item);
      if (value !== undefined || this.unknown.length > gaps) items.push(value ?? null);
    }
    return items;
  }
}

/**
 * Fills in as much of `template` as can be. With `whole`, a list that has a gap is left out altogether, and so is an
 * object of nothing but gaps, so that what remains is true as it stands.
 */
export const layOut = (
  template: Expr,
  evaluation: Evaluation,
  isSecret: (expr: Expr) => boolean,
  whole = false,
): Layout => new Filler(template, evaluation, isSecret, whole);
