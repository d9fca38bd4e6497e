import { describe, type Expr, formatPath, refuse } from '@trivet/tracking';
import type { Declaration } from '../model.js';
import { isClosed, isScalarSchema, schemaAt } from '../schema/json-schema.js';
import { suggest } from '../suggest.js';

/** Refuses a field that the kind's schema lacks, which would otherwise be waited for for ever. */
export function checkRead(expr: Expr, declarations: ReadonlyMap<string, Declaration>): void {
  if (expr.kind === 'conditional') for (const branch of [expr.yes, expr.no]) checkRead(branch, declarations);
  const source = expr.kind === 'read' && declarations.get(expr.source);
  if (!source || source.role === 'extension' || !source.type.schema) return;
  const root = source.type.schema();
  const isList = source.role === 'external' && source.many;
  const parent = schemaAt(isList ? { type: 'array', items: root } : root, expr.path.slice(0, -1));
  const key = expr.path.at(-1);
  if (!parent || key === undefined || schemaAt(parent, [key])) return;
  if (isClosed(parent)) {
    const fix = suggest(String(key), Object.keys(parent.properties ?? {}));
    refuse('unknown-field', `${source.type.kind} has no field ${formatPath(expr.path)}.`, fix, source.id);
  }
  if (isScalarSchema(parent) || (parent.type === 'array' && typeof key === 'string')) {
    const value = describe({ ...expr, path: expr.path.slice(0, -1) });
    const fix = `Use derive(value, (v) => ${formatPath([key], 'v')}…).`;
    refuse('pending-misuse', `${value} is not known while the body runs, so it has no ${key}.`, fix);
  }
}
