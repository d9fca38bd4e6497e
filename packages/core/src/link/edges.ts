import { type Expr, find, type Path } from '@trivet/tracking';
import type { Declaration, Edge, Frame } from '../model.js';

const inputOf = (frame: Frame): Expr => (frame.kind === 'when' ? frame.test : frame.list);

/** Every reference in `expr` to a declaration, with the field that holds it. */
export function referencesIn(expr: Expr, field: Path = [], edges: Edge[] = []): Edge[] {
  if (expr.kind === 'literal') return edges;
  if (expr.kind === 'array') {
    for (const [index, item] of expr.items.entries()) referencesIn(item, [...field, index], edges);
  } else if (expr.kind === 'object' && expr.fields.every(([key]) => typeof key === 'string')) {
    for (const [key, value] of expr.fields)
      if (value.kind !== 'literal') referencesIn(value, [...field, key as string], edges);
  } else {
    find(expr, (node) => {
      if (node.kind === 'read') edges.push({ source: node.source, cause: 'read', path: node.path, field });
      if (node.kind === 'ready')
        for (const source of node.sources) edges.push({ source, cause: 'readiness', path: [], field });
      return false;
    });
  }
  return edges;
}

/** The references in a declaration's conditions, lists and template. */
export const referencesOf = ({ frames, template }: Declaration): Edge[] => [
  ...frames.flatMap((frame) => referencesIn(inputOf(frame))),
  ...referencesIn(template),
];
