import {
  checkFence,
  currentRun,
  exprOf,
  type Host,
  holdsToken,
  isHandle,
  isPending,
  parseText,
} from '@trivet/tracking';
import { refusingHost } from './refusing-host.js';

/** Whether JavaScript's own operators would see a stand-in for `value`, and not the value. */
export const isOpaque = (value: unknown): boolean => (typeof value === 'string' ? holdsToken(value) : isPending(value));

export const host = (): Host => currentRun()?.host ?? refusingHost;

/** The id of the resource that `value` is the handle of. */
export function handleId(value: unknown): string | undefined {
  let expr = exprOf(value);
  if (!expr || !isHandle(expr)) return undefined;
  while (expr.kind === 'group') expr = expr.value;
  return expr.kind === 'read' ? expr.source : undefined;
}

/** Whether an opaque value is certainly there: a handle, or text. */
export const isPresent = (value: unknown): boolean => typeof value === 'string' || handleId(value) !== undefined;

/** Whether an opaque value is certainly truthy: a handle, or text with a known part. */
export function isTruthy(value: unknown): boolean {
  if (typeof value !== 'string') return isPresent(value);
  const text = parseText(value);
  return text.kind !== 'template' || text.parts.some(({ kind }) => kind === 'literal');
}

/** Which way a statement goes. */
export const test = (value: unknown): boolean =>
  isOpaque(value) ? isTruthy(value) || host().test(value) : Boolean(value);

export function willChange(target: unknown): void {
  if (typeof target !== 'object' || target === null) return;
  checkFence(target);
  currentRun()?.host?.willChange(target);
}
