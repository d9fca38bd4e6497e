import { TrivetError } from '@trivet/core';
import { formatPath } from '@trivet/core/data';
import { type Expr, toExpr } from '@trivet/core/tracing';

function pendingAt(expr: Expr, path: (string | number)[]): (string | number)[] | undefined {
  if (expr.kind === 'literal') return undefined;
  if (expr.kind !== 'array' && expr.kind !== 'object') return path;
  for (const [key, value] of expr.kind === 'array' ? expr.items.entries() : expr.fields) {
    const found = typeof key === 'object' ? path : pendingAt(value, [...path, key]);
    if (found) return found;
  }
  return undefined;
}

/** Files are read and charts rendered while the body runs, so nothing that decides them can come later. */
export function requireKnown(fields: object, id: string, fix: (field: string) => string): void {
  const path = pendingAt(toExpr(fields), []);
  if (!path) return;
  const problem = `${formatPath(path)} is not known while the body runs. For kro, nothing about the instance is.`;
  throw new TrivetError('pending-misuse', problem, { fix: fix(String(path[0])), id });
}
