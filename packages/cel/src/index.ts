import type { Pending } from '@trivet/core';
import { namedCall, OPERATIONS } from '@trivet/core/tracing';
import { evaluate } from './evaluate.js';
import { piecesOf } from './pieces.js';

/**
 * A CEL expression with values inside, Pending or not. A value always stays a value: its text is never read as CEL.
 *
 * kro gets the expression as it is. The direct and Crossplane back ends evaluate a tested subset, and refuse the rest
 * by name. `Result` is your claim, and is not checked.
 *
 * @example
 * ```ts
 * import { cel } from '@trivet/cel';
 * import { deployment } from '@trivet/kinds';
 *
 * export function isAvailable() {
 *   const web = deployment.external('web', { name: 'web' });
 *   return cel<boolean>`${web.status.conditions}.exists(c, c.type == "Available" && c.status == "True")`;
 * }
 * ```
 */
export function cel<Result = unknown>(text: TemplateStringsArray, ...values: unknown[]): Pending<Result> {
  return namedCall(OPERATIONS.cel, evaluate, [piecesOf(text.raw), ...values]) as Pending<Result>;
}
