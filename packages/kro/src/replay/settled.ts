import type { Declaration, Evaluator, Graph } from '@trivet/core/backend';
import { type Expr, type Field, TrivetError } from '@trivet/tracking';

/** Whether `traced` has the structure of the constant `plain`, and at each leaf its value. */
function matches(traced: Expr, plain: Expr, evaluator: Evaluator): boolean {
  if (plain.kind === 'literal')
    return plain.value === (traced.kind === 'literal' ? traced.value : evaluator.value(traced));
  if (plain.kind === 'array' && traced.kind === 'array') {
    const { items } = traced;
    return (
      items.length === plain.items.length && plain.items.every((item, i) => matches(items[i] as Expr, item, evaluator))
    );
  }
  if (plain.kind !== 'object' || traced.kind !== 'object' || plain.fields.length !== traced.fields.length) return false;
  for (let index = 0; index < plain.fields.length; index++) {
    const ours = traced.fields[index] as Field;
    const theirs = plain.fields[index] as Field;
    if (ours[0] !== theirs[0] || !matches(ours[1], theirs[1], evaluator)) return false;
  }
  return true;
}

function agree(traced: Declaration, plain: Declaration | undefined, evaluator: Evaluator): boolean {
  if (plain?.role !== traced.role || plain.frames.length + traced.frames.length > 0) return false;
  try {
    return matches(traced.template, plain.template, evaluator);
  } catch (error) {
    if (error instanceof TrivetError) return false;
    throw error;
  }
}

/**
 * The ids that both graphs declare without a condition, and with templates that agree leaf by leaf. Their objects are
 * equal, so neither need be built. That is most of a large composition.
 */
export function settledIn(traced: Graph, plain: Graph, evaluator: Evaluator): Set<string> {
  const settled = new Set<string>();
  traced.declarations.forEach((declaration, id) => {
    if (agree(declaration, plain.declarations.get(id), evaluator)) settled.add(id);
  });
  return settled;
}
