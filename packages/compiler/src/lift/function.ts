import { refuse } from '@trivet/tracking';
import { $trivet } from '../runtime/index.js';
import { trusted } from '../runtime/origin.js';
import { RUNTIME } from './code.js';
import { type Lifted, lift } from './lift.js';

type Fn = (...args: never[]) => unknown;

/**
 * Whether `fn` has been through the lifting pass, as far as its own source shows.
 *
 * @example
 * ```ts
 * import { isLifted, liftFunction } from '@trivet/compiler/lift';
 *
 * const double = (count: number) => count * 2;
 * console.log(isLifted(double), isLifted(liftFunction(double))); // false true
 * ```
 */
export const isLifted = (fn: Fn): boolean => Function.prototype.toString.call(fn).includes(RUNTIME);

const GLOBALS = `undefined NaN Infinity Math JSON Object Array String Number Boolean Buffer Error TypeError Set Map atob
  btoa parseInt parseFloat encodeURIComponent isNaN isFinite RegExp URL structuredClone __name`.split(/\s+/);

/** Any use of the runtime but for a function's mark and a template string, which a proxy follows by itself. */
const COMPUTES = /\$trivet\.(?!\$user_|text\()/;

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

/**
 * `fn` with its operators lifted. A function from a file that was not lifted is rebuilt from its source, which
 * loses its closure: so it is refused if it has free variables.
 *
 * @example
 * ```ts
 * import { liftFunction } from '@trivet/compiler/lift';
 *
 * const isLarge = liftFunction((count: number) => count > 10);
 * console.log(String(isLarge).includes('$trivet.binary(">", count, 10)')); // true
 * ```
 */
export function liftFunction(fn: Fn): Fn {
  if (isLifted(fn)) return fn;
  const lifted = liftExpression(Function.prototype.toString.call(fn));
  // Only JavaScript's own functions have no source, and the runtime knows those.
  if (!lifted) return trusted($trivet.fn(fn, fn.name));
  if (!COMPUTES.test(lifted.code)) return trusted(fn);
  const free = lifted.free().filter((name) => !GLOBALS.includes(name));
  if (free.length > 0) {
    refuse(
      'untraceable',
      `This function uses ${free.join(', ')} from outside itself, and its file was not loaded through Trivet's compiler.`,
      'Pass those values as inputs, or load the file with the command line or loadComposition.',
    );
  }
  // Some loaders wrap inner functions in __name(fn, "name").
  const build = new Function(RUNTIME, '__name', `'use strict'; return ${lifted.code}`);
  return build($trivet, (inner: Fn) => inner);
}
