import { type Expr, locate, type Site, TrivetError, within } from '@trivet/tracking';
import type { Recipe } from '../recipe.js';
import { noteSpec, withoutSecretsOfRun } from '../secrets/traced.js';
import { createSelf } from './self.js';
import type { Tracer } from './tracer.js';
import { announceUserCode } from './user-code.js';

/** Calls user code that must have finished when it returns. */
export function synchronously<Result>(what: string, site: Site | undefined, fn: () => Result): Result {
  const result = fn();
  if (!(result instanceof Promise)) return result;
  result.catch(() => {});
  throw new TrivetError('async-function', `${what} is asynchronous, so what it does after an await would be lost.`, {
    fix: 'Make it synchronous. Pass what it needs in the spec, or use step on the direct back end.',
    site,
  });
}

/** Calls a body, with a `self` named `name`. */
export function callBody({ body, site, definition }: Recipe, tracer: Tracer, spec: unknown, name: Expr): unknown {
  const self = createSelf(tracer, name);
  announceUserCode();
  if (!tracer.symbolic) noteSpec(tracer, definition.spec, spec);
  const outerRules = tracer.kindRules;
  // Whoever uses a composition has the last word.
  if (definition.readiness) tracer.kindRules = { ...definition.readiness, ...outerRules };
  try {
    return synchronously(`The body of ${definition.kind}`, site, () => body(spec as never, self as never));
  } finally {
    tracer.kindRules = outerRules;
  }
}

/** What the user's code threw, as an error at their line, or else at `site`. */
export function asRefusal(cause: unknown, what: string, site: Site | undefined, id?: string): TrivetError {
  if (cause instanceof TrivetError) {
    const source = cause.source ?? locate(site);
    return cause.source && (cause.id || !id)
      ? cause
      : new TrivetError(cause.code, cause.problem, { ...cause, id: cause.id ?? id, source, cause: cause.cause });
  }
  const source = (cause instanceof Error && locate(cause)) || locate(site);
  return new TrivetError('threw', `${what} threw ${String(cause)}`, {
    fix: 'Correct the code, or its input.',
    source,
    id,
    cause,
  });
}

/** Runs the outermost body and returns its status. */
export function runBody(recipe: Recipe, tracer: Tracer, spec: unknown): Expr {
  try {
    return within(tracer.run, () => tracer.capture(callBody(recipe, tracer, spec, tracer.self.name)));
  } catch (cause) {
    throw withoutSecretsOfRun(asRefusal(cause, `The body of ${recipe.definition.kind}`, recipe.site), tracer);
  }
}
