import type { Declaration, Values } from '@trivet/core/backend';
import { type Expr, type Field, TrivetError } from '@trivet/tracking';

function fieldsMatch(traced: readonly Field[], plain: readonly Field[], values: Values): boolean {
  for (let index = 0; index < plain.length; index++) {
    const ours = traced[index];
    const theirs = plain[index] as Field;
    if (ours?.[0] !== theirs[0] || !matches(ours[1], theirs[1], values)) return false;
  }
  return traced.length === plain.length;
}

function itemsMatch(traced: readonly Expr[], plain: readonly Expr[], values: Values): boolean {
  return traced.length === plain.length && plain.every((item, index) => matches(traced[index] as Expr, item, values));
}

/** Whether `traced` has the structure of the constant `plain`, and at each leaf its value. */
function matches(traced: Expr, plain: Expr, values: Values): boolean {
  if (plain.kind === 'literal') return plain.value === (traced.kind === 'literal' ? traced.value : values.of(traced));
  if (plain.kind === 'object') return traced.kind === 'object' && fieldsMatch(traced.fields, plain.fields, values);
  return plain.kind === 'array' && traced.kind === 'array' && itemsMatch(traced.items, plain.items, values);
}

/**
 * Whether two declarations, as they were written, have no condition and templates that agree leaf by leaf. Then their
 * objects are equal, and neither need be linked or built. That holds for most of a large composition.
 */
export function agree(traced: Declaration | undefined, plain: Declaration, values: Values): boolean {
  if (traced?.role !== 'resource' || plain.role !== 'resource') return false;
  if (plain.frames.length + traced.frames.length > 0 || plain.type.namespaced !== traced.type.namespaced) return false;
  try {
    return matches(traced.template, plain.template, values);
  } catch (error) {
    if (error instanceof TrivetError) return false;
    throw error;
  }
}
