import { children, type Expr, type Field, isConstant, type Path, type Read, type Ready } from '@trivet/tracking';
import type { Declaration, Edge, Frame } from '../model.js';

export const inputOf = (frame: Frame): Expr => (frame.kind === 'when' ? frame.test : frame.list);

/** Adds the nodes of `expr` that name a declaration to `found`. A shared computation is searched once. */
function search(expr: Expr, found: (Read | Ready)[], seen: Set<Expr>): (Read | Ready)[] {
  if (expr.kind === 'read' || expr.kind === 'ready') {
    found.push(expr);
  } else if (expr.kind === 'object' && expr.hasKnownKeys) {
    if (expr.isConstant) return found;
    for (let index = 0; index < expr.fields.length; index++) search((expr.fields[index] as Field)[1], found, seen);
  } else if (expr.kind === 'member') {
    search(expr.object, found, seen);
  } else if (!isConstant(expr) && expr.kind !== 'variable' && !seen.has(expr)) {
    if (expr.kind !== 'array' && expr.kind !== 'template') seen.add(expr);
    for (const child of children(expr)) search(child, found, seen);
  }
  return found;
}

/** Every reference in `expr` to a declaration, with the field that holds it. */
export function referencesIn(expr: Expr, field: Path = []): Edge[] {
  if (isConstant(expr)) return [];
  if (expr.kind === 'array') return expr.items.flatMap((item, index) => referencesIn(item, [...field, index]));
  if (expr.kind === 'object' && expr.hasKnownKeys) {
    return expr.fields.flatMap(([key, value]) => referencesIn(value, [...field, key as string]));
  }
  return search(expr, [], new Set()).flatMap((node): Edge[] =>
    node.kind === 'read'
      ? [{ source: node.source, cause: 'read', path: node.path, field }]
      : node.sources.map((source) => ({ source, cause: 'readiness', path: [], field })),
  );
}

/** The references in a declaration's conditions, lists and template. */
export const referencesOf = ({ frames, template }: Declaration): Edge[] =>
  [...frames.map(inputOf), template].flatMap((expr) => referencesIn(expr));

/** The ids that those references name and those that it depends on, each once. */
export function sourcesOf({ frames, template, dependsOn }: Declaration): readonly string[] {
  if (frames.length === 0 && isConstant(template)) return dependsOn;
  const found: (Read | Ready)[] = [];
  const seen = new Set<Expr>();
  for (const frame of frames) search(inputOf(frame), found, seen);
  if (search(template, found, seen).length === 0) return dependsOn;
  const sources = new Set<string>();
  for (const node of found) {
    if (node.kind === 'read') sources.add(node.source);
    else for (const source of node.sources) sources.add(source);
  }
  for (const source of dependsOn) sources.add(source);
  return [...sources];
}
