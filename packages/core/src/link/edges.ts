import { children, type Expr, type Field, isConstant, type Path, type Read, type Ready } from '@trivet/tracking';
import type { Declaration, Edge, Frame, Graph } from '../model.js';

const inputOf = (frame: Frame): Expr => (frame.kind === 'when' ? frame.test : frame.list);

/** A declaration's conditions, lists and template. */
export const inputsOf = ({ frames, template }: Declaration): Expr[] =>
  frames.length === 0 ? [template] : [...frames.map(inputOf), template];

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
const referencesOf = (declaration: Declaration): Edge[] => inputsOf(declaration).flatMap((expr) => referencesIn(expr));

/** The ids that `exprs` refer to, and then `others`, each once. */
export function sourcesIn(exprs: readonly Expr[], others: readonly string[] = []): readonly string[] {
  if (exprs.every(isConstant)) return others;
  const found: (Read | Ready)[] = [];
  const seen = new Set<Expr>();
  for (const expr of exprs) search(expr, found, seen);
  if (found.length === 0) return others;
  const sources = new Set<string>();
  for (const node of found) {
    if (node.kind === 'read') sources.add(node.source);
    else for (const source of node.sources) sources.add(source);
  }
  for (const source of others) sources.add(source);
  return [...sources];
}

/** The ids that a declaration refers to or depends on. */
export const sourcesOf = (declaration: Declaration): readonly string[] =>
  sourcesIn(inputsOf(declaration), declaration.dependsOn);

/** The edges of a declaration: what it waits for once it is linked, and the declared values that it was written with. */
function explain(written: Declaration, linked: Declaration, prerequisites: readonly Edge[]): Edge[] {
  const ordering = written.dependsOn.map((source): Edge => ({ source, cause: 'dependsOn', path: [], field: [] }));
  const waits = [...referencesOf(linked), ...ordering, ...prerequisites];
  const sources = new Set([written.id, ...waits.map(({ source }) => source)]);
  const settled = referencesOf(written).filter(({ source }) => !sources.has(source));
  return [...waits, ...settled.map((edge): Edge => ({ ...edge, cause: 'declared' }))];
}

/** Few callers ask why a declaration waits, so its edges are found when one does. */
export function lazyEdges(
  written: Graph['declarations'],
  linked: Graph['declarations'],
  prerequisitesOf: (declaration: Declaration) => readonly Edge[],
): Graph['edgesOf'] {
  const edges = new Map<string, Edge[]>();
  return (id) => {
    const [before, after] = [written.get(id), linked.get(id)];
    if (before && after && !edges.has(id)) edges.set(id, explain(before, after, prerequisitesOf(after)));
    return edges.get(id) ?? [];
  };
}
