// Whose a function is decides whether it may be given a value that is not known yet.
import { isPending, singleton } from '@trivet/tracking';
import type { Fn } from './opaque.js';

/** The user's lifted code, a lifted package, Trivet's own API, or anything else. */
export type Origin = 'user' | 'package' | 'own' | 'foreign';

/** The mark that lifting leaves in each function: whose it is, the digest of its file, and where in that it stands. */
const MARK = /\.\$(user|package)_([\da-f]{12})_(\d+)_(\d+)(?:_rest(\d+))?/;

const ownFunctions = singleton('own-functions.v1', () => new WeakSet<object>());
const sources = singleton('sources.v1', () => new Map<string, string>());

const textOf = (fn: Fn): string => Function.prototype.toString.call(fn);

/** Counts `fn` among the functions that understand a Pending. */
export function trusted<Trusted extends object>(fn: Trusted): Trusted {
  ownFunctions.add(fn);
  return fn;
}

/** How far below an export a function of Trivet's may lie: `kinds.secret.external` in a list of imports. */
const DEEPEST = 3;

/** Notes that the functions in `value`, which comes from one of Trivet's packages, are Trivet's own. */
export function own<Value>(value: Value, depth = 0): Value {
  if (Object(value) !== value || isPending(value) || ownFunctions.has(value as object)) return value;
  if (typeof value === 'function') ownFunctions.add(value);
  if (depth === DEEPEST || Array.isArray(value)) return value;
  for (const inner of Object.values(value as object)) own(inner, depth + 1);
  return value;
}

export function originOf(fn: Fn): Origin {
  if (ownFunctions.has(fn)) return 'own';
  return (MARK.exec(textOf(fn))?.[1] as Origin | undefined) ?? 'foreign';
}

export const isOwn = (fn: Fn): boolean => ownFunctions.has(fn);

export function keepSource(digest: string, source: string): void {
  sources.set(digest, source);
}

/** The function's own mark. Those inside it have marks too, but none that starts as early. */
function markOf(fn: Fn): RegExpExecArray | undefined {
  const marks = [...textOf(fn).matchAll(new RegExp(MARK, 'g'))];
  return marks.sort((a, b) => Number(a[3]) - Number(b[3]))[0];
}

/** What `String(fn)` would give if `fn` had not been lifted. */
export function sourceOf(fn: Fn): string {
  const [, , digest = '', start, end] = markOf(fn) ?? [];
  const source = sources.get(digest)?.slice(Number(start), Number(end));
  return source?.replace(/^static\s+/, '') ?? textOf(fn);
}

/** The position from which a lifted function takes its arguments as one list. */
export const restPositionOf = (fn: Fn): number => Number(markOf(fn)?.[5] ?? Number.POSITIVE_INFINITY);
