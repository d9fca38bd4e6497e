import { refuse } from '@trivet/tracking';
import { $trivet } from '../runtime/index.js';
import { RUNTIME } from './code.js';
import { type Lifted, lift } from './lift.js';

type Fn = (...args: never[]) => unknown;

/** Whether `fn` has been through the lifting pass, as far as its own source shows. */
export const isLifted = (fn: Fn): boolean => Function.prototype.toString.call(fn).includes(RUNTIME);

const GLOBALS = new Set(
  'undefined NaN Infinity Math JSON Object Array String Number Boolean Buffer Error TypeError Set Map atob btoa parseInt parseFloat encodeURIComponent'.split(
    ' ',
  ),
);

/** The source of a function, a method or an accessor as an expression. */
function liftExpression(source: string): Lifted | undefined {
  for (const wrapped of [`(${source})`, `Object.values({ ${source} })[0]`]) {
    try {
      return lift(wrapped);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  return undefined;
}

const bySource = new Map<string, Fn | null>();
const CACHE_LIMIT = 1000;

/**
 * `fn` with its operators lifted. A function from a file that was not lifted is rebuilt from its source, which
 * loses its closure: so it is refused if it has free variables.
 */
export function liftFunction(fn: Fn): Fn {
  if (isLifted(fn)) return fn;
  const source = Function.prototype.toString.call(fn);
  const known = bySource.get(source);
  if (known !== undefined) return known ?? fn;

  const lifted = liftExpression(source);
  // Only JavaScript's own functions have no source, and the runtime knows those.
  if (!lifted) return (input) => $trivet.fn(fn, fn.name)(input);
  const free = lifted.free().filter((name) => !GLOBALS.has(name) && name !== '__name');
  const hasOperators = lifted.code.includes(RUNTIME);
  if (hasOperators && free.length > 0) {
    refuse(
      'untraceable',
      `This function uses ${free.join(', ')} from outside itself, and its file was not loaded through Trivet's compiler.`,
      'Pass those values as inputs, or load the file with the command line or loadComposition.',
    );
  }
  // Some loaders wrap inner functions in __name(fn, "name").
  const rebuilt = hasOperators
    ? new Function(RUNTIME, '__name', `'use strict'; return ${lifted.code}`)($trivet, (inner: Fn) => inner)
    : null;
  if (bySource.size >= CACHE_LIMIT) bySource.clear();
  bySource.set(source, rebuilt);
  return rebuilt ?? fn;
}
