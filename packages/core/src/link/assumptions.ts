// A chart is rendered while the body runs, and may be given what the body has declared by then, such as a name. The rest
// of the body can still change that. So each such value is noted, and checked once all is declared.
import { describe, type Expr, find, type Site, TrivetError } from '@trivet/tracking';
import { type Context, Evaluation } from '../evaluate/expression.js';
import type { Assumption } from '../model.js';
import type { Resolver } from './resolve.js';

const NEEDS_MORE: ReadonlySet<Expr['kind']> = new Set(['read', 'ready', 'variable', 'excluded']);

const WITHOUT_SOURCES: Context = {
  patient: true,
  read: () => undefined,
  isReady: () => false,
  tolerating: (fn) => fn(),
  computed: () => {},
  failed(_call, error) {
    throw error;
  },
};

/** The value of `expr`, if declarations alone decide it. */
export function declaredValueOf(expr: Expr, resolver: Resolver, site: Site): { value: unknown } | undefined {
  const resolved = resolver.status(expr, site);
  if (find(resolved, ({ kind }) => NEEDS_MORE.has(kind))) return undefined;
  return { value: new Evaluation(WITHOUT_SOURCES, new Map()).of(resolved) };
}

export function checkAssumptions(assumptions: readonly Assumption[], resolver: Resolver): void {
  for (const { expr, value, site } of assumptions) {
    const final = declaredValueOf(expr, resolver, site);
    if (final && JSON.stringify(final.value) === JSON.stringify(value)) continue;
    const problem = `The chart was given ${describe(expr)}, which is changed afterwards.`;
    const fix = 'Give that field its final value before the chart is declared.';
    throw new TrivetError('pending-misuse', problem, { fix, site });
  }
}
