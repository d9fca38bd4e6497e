import { type Expr, type Field, list, literal, record } from './expr.js';
import { formatPath, isPlainObject, setField } from './json.js';
import { exprOf, pending } from './pending.js';
import { refuse, shared } from './run.js';
import { holdsToken, parseText, tokenFor } from './tokens.js';
import { toKey } from './walk.js';

const MAX_DEPTH = 200;

/** Lets the plain object or list `value` stand for the resources `members`. */
export function markGroup(value: object, members: readonly string[]): void {
  shared.groups.set(value, members);
}

/**
 * An immutable snapshot of data that may hold Pending values and tokens. Anything but data is refused.
 *
 * @example
 * ```ts
 * import { isConstant, toExpr } from '@trivet/tracking';
 *
 * console.log(isConstant(toExpr({ ports: [80, 443] }))); // true
 * ```
 */
export const toExpr = (value: unknown): Expr => convert(value, []);

/** The way to the value that is being converted, for a refusal to name. It grows and shrinks as the walk goes. */
type Trail = (string | number)[];

function convertAt(key: string | number, value: unknown, path: Trail): Expr {
  path.push(key);
  const expr = convert(value, path);
  path.pop();
  return expr;
}

function convertField(key: string, value: unknown, path: Trail): Field {
  return [holdsToken(key) ? toKey(parseText(key)) : key, convertAt(key, value, path)];
}

function convert(value: unknown, path: Trail): Expr {
  if (typeof value === 'string') return parseText(value);
  if (typeof value === 'number' || typeof value === 'boolean' || value === undefined || value === null) {
    return literal(value);
  }
  const known = exprOf(value);
  if (known) return shared.run?.merger?.snapshot(value, known) ?? known;
  if (path.length > MAX_DEPTH) {
    refuse('invalid-value', `${formatPath(path.slice(0, 6))}… contains itself.`, 'Pass data without cycles.');
  }
  let expr: Expr;
  if (Array.isArray(value)) expr = list([...value].map((item, index) => convertAt(index, item, path)));
  else if (isPlainObject(value)) expr = record(Object.keys(value).map((key) => convertField(key, value[key], path)));
  else {
    const type = typeof value === 'object' ? value.constructor?.name : typeof value;
    refuse(
      'invalid-value',
      `${formatPath(path) || 'The value'} is a ${type}, not plain data.`,
      'Use strings, numbers, booleans, lists and object literals: date.toISOString(), [...set], and so on.',
    );
  }
  if (shared.run?.merger?.hides(value)) expr = shared.run.merger.snapshot(value, expr);
  const members = shared.groups.get(value);
  return members ? { kind: 'group', members, value: expr } : expr;
}

/**
 * The inverse of {@link toExpr}: new plain data as far as the structure is known, and `unknown(expr)` below that.
 *
 * @example
 * ```ts
 * import { describe, type Expr, fromExpr } from '@trivet/tracking';
 *
 * export const sketch = (expr: Expr) => fromExpr(expr, (unknown) => `<${describe(unknown)}>`);
 * ```
 */
export function fromExpr(expr: Expr, unknown: (expr: Expr) => unknown = pending): unknown {
  switch (expr.kind) {
    case 'literal':
      return expr.value;
    case 'array':
      return expr.items.map((item) => fromExpr(item, unknown));
    case 'object': {
      const object: Record<string, unknown> = {};
      for (const [key, value] of expr.fields) {
        setField(object, typeof key === 'string' ? key : tokenFor(key), fromExpr(value, unknown));
      }
      return object;
    }
    case 'template':
      // It was a string when the user wrote it, and `+` must go on treating it as one.
      return expr.parts.map((part) => (part.kind === 'literal' ? part.value : tokenFor(part))).join('');
    case 'group': {
      if (expr.value.kind !== 'object' && expr.value.kind !== 'array') return unknown(expr);
      const value = fromExpr(expr.value, unknown) as object;
      markGroup(value, expr.members);
      return value;
    }
    default:
      return unknown(expr);
  }
}
