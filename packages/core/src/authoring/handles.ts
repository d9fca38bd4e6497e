import { describe, type Expr, exprOf, find, isAbsent, type Pending, refuse, runOf } from '@trivet/tracking';
import type { AnyObject } from '../any-object.js';
import type { Declaration } from '../model.js';
import { activeTracer, type Tracer, tracerOf } from '../trace/tracer.js';

/** A declared resource. Its fields are Pending. */
export type Handle<Live = AnyObject> = Pending<Live>;

export const handleFor = (tracer: Tracer, id: string): unknown =>
  tracer.produce({ kind: 'read', source: id, path: [] });

function idOf(expr: Expr | undefined): string | undefined {
  if (expr?.kind === 'group') return idOf(expr.value);
  if (expr?.kind === 'conditional' && isAbsent(expr.no)) return idOf(expr.yes);
  if (expr?.kind === 'conditional' && isAbsent(expr.yes)) return idOf(expr.no);
  return expr?.kind === 'read' && expr.path.length === 0 ? expr.source : undefined;
}

export function declarationOf(handle: unknown, call: string): Declaration {
  const expr = exprOf(handle);
  const id = idOf(expr);
  const declaration = id !== undefined && (tracerOf(runOf(handle)) ?? activeTracer(call)).declarations.get(id);
  if (declaration) return declaration;
  const given = expr ? describe(expr) : typeof handle;
  return refuse('not-a-handle', `${call} needs one resource, not ${given}.`, 'Pass what a resource factory returned.');
}

/** The ids of the declarations that `expr` stands for in `dependsOn` and `isReady`. */
export function standsFor(expr: Expr, call: string): string[] {
  switch (expr.kind) {
    case 'group':
      return [...expr.members];
    case 'array':
      return expr.items.flatMap((item) => standsFor(item, call));
    case 'object':
      return expr.fields.flatMap(([, value]) => standsFor(value, call));
    case 'conditional':
      return [...standsFor(expr.yes, call), ...standsFor(expr.no, call)];
    case 'excluded':
      return [];
  }
  const ids: string[] = [];
  find(expr, (node) => {
    if (node.kind === 'read') ids.push(node.source);
    if (node.kind === 'group') ids.push(...node.members);
    return false;
  });
  if (ids.length > 0 || expr.kind === 'member' || (expr.kind === 'literal' && !expr.value)) return ids;
  const fix = 'Pass handles, or what a composition, scope or each returned.';
  return refuse('not-a-handle', `${call} needs resources, not ${describe(expr)}.`, fix);
}
