import { type Expr, fromExpr, here, isConstant, type Path, setField } from '@trivet/tracking';
import { declaredValueOf } from '../link/assumptions.js';
import { linkDeclarations } from '../link/link.js';
import type { Resolver } from '../link/resolve.js';
import type { Tracer } from '../trace/tracer.js';

/**
 * `data` as plain data, with the values that the body has declared so far in the place of the Pendings that read them.
 * `unknown` supplies what stands for any other Pending.
 */
export function knownSoFar(tracer: Tracer, data: unknown, unknown: (path: Path) => unknown): unknown {
  let resolver: Resolver | undefined;

  function settle(expr: Expr, path: Path): unknown {
    if (isConstant(expr)) return fromExpr(expr);
    if (expr.kind === 'array') return expr.items.map((item, index) => settle(item, [...path, index]));
    if (expr.kind === 'object' && expr.hasKnownKeys) {
      const object = {};
      for (const [key, field] of expr.fields) setField(object, String(key), settle(field, [...path, String(key)]));
      return object;
    }
    // A symbolic trace merges what branches declare, so nothing is final in between.
    if (tracer.symbolic) return unknown(path);
    resolver ??= linkDeclarations(tracer).resolver;
    const site = here();
    const declared = declaredValueOf(expr, resolver, site);
    if (!declared) return unknown(path);
    tracer.assumptions.push({ expr, value: declared.value, site });
    return declared.value;
  }

  return settle(tracer.capture(data), []);
}
