import {
  checkFence,
  currentRun,
  exprOf,
  type Host,
  holdsToken,
  isHandle,
  isPending,
  isSpread,
  type Merger,
  parseText,
} from '@trivet/tracking';
import { refusingHost } from './refusing-host.js';

export type Fn = (...args: never[]) => unknown;

/** Whether JavaScript's own operators would see a stand-in for `value`, and not the value. */
export const isOpaque = (value: unknown): boolean =>
  (typeof value === 'string' ? holdsToken(value) : isPending(value)) && !currentRun()?.isBlind;

export const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

export const host = (): Host => currentRun()?.host ?? refusingHost;

export const merger = (): Merger | undefined => currentRun()?.merger;

/** Whether the keys of `value` are not all known, though it may look like a plain object. */
export const hidesKeys = (value: unknown): boolean => isOpaque(value) || merger()?.hides(value) === true;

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

/** What can be reached from an object without running any of its code. */
function contentsOf(object: object): Iterable<unknown> {
  if (Array.isArray(object)) return object;
  if (object instanceof Map || object instanceof Set) return object.entries();
  if (ArrayBuffer.isView(object) || object === process || object === globalThis) return [];
  return Object.entries(Object.getOwnPropertyDescriptors(object)).flatMap(([key, { value }]) => [key, value]);
}

/** The first thing in `value`, at any depth, that stands in for something that is not known. */
export function unknownIn(value: unknown, seen = new Set<object>()): unknown {
  if (isSpread(value)) return value.spread;
  if (hidesKeys(value)) return value;
  if (!isObject(value) || seen.has(value)) return undefined;
  seen.add(value);
  for (const inner of contentsOf(value)) {
    const found = unknownIn(inner, seen);
    if (found !== undefined) return found;
  }
  return undefined;
}

export const holdsUnknown = (value: unknown): boolean => unknownIn(value) !== undefined;

/** To be called before the field `key` of `target` changes, or any of its fields or items. */
export function willChange(target: unknown, key?: PropertyKey): void {
  if (isObject(target)) checkFence(target);
  if (Object(target) === target) merger()?.willChange(target as object, key);
}

/** To be called before a change to something in `target` that no field shows. */
export function willChangeUnseen(target: unknown): void {
  if (!isObject(target)) return;
  checkFence(target);
  merger()?.willChangeUnseen(target);
}

/** Gives `items` back, once it is noted that looping over it uses it up, if it does. */
export function consumed<Items>(items: Items): Items {
  if (isObject(items) && !Array.isArray(items) && typeof Reflect.get(items, 'next') === 'function')
    willChangeUnseen(items);
  return items;
}
