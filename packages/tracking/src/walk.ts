import { conditional, type Expr, type Field, list, member, record, template } from './expr.js';
import { formatPath } from './json.js';

/**
 * @example
 * ```ts
 * import { children, type Expr } from '@trivet/tracking';
 *
 * export const size = (expr: Expr): number => children(expr).reduce((sum, child) => sum + size(child), 1);
 * ```
 */
export function children(expr: Expr): readonly Expr[] {
  switch (expr.kind) {
    case 'object':
      return expr.fields.flatMap(([key, value]) => (typeof key === 'string' ? [value] : [key, value]));
    case 'array':
      return expr.items;
    case 'template':
      return expr.parts;
    case 'member':
      return [expr.object];
    case 'call':
      return expr.args;
    case 'lambda':
      return [expr.body];
    case 'conditional':
      return [expr.test, expr.yes, expr.no];
    case 'orElse':
      return [expr.value, expr.fallback];
    case 'group':
      return [expr.value];
    case 'collect':
      return [expr.list, expr.value];
    case 'literal':
    case 'read':
    case 'variable':
    case 'ready':
    case 'excluded':
      return [];
  }
}

type Replace = (child: Expr) => Expr;

const sameList = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

function mapField(field: Field, replace: Replace): Field {
  const [key, value] = field;
  const newKey = typeof key === 'string' ? key : toKey(replace(key));
  const newValue = replace(value);
  return newKey === key && newValue === value ? field : [newKey, newValue];
}

/**
 * `expr` with each child replaced. It is `expr` itself when no child changes.
 *
 * @example
 * ```ts
 * import { type Expr, mapChildren, TRUE } from '@trivet/tracking';
 *
 * export const assumeReady = (expr: Expr): Expr => (expr.kind === 'ready' ? TRUE : mapChildren(expr, assumeReady));
 * ```
 */
export function mapChildren(expr: Expr, replace: Replace): Expr {
  if (expr.kind === 'object') {
    const fields = expr.fields.map((field) => mapField(field, replace));
    return sameList(fields, expr.fields) ? expr : record(fields);
  }
  const before = children(expr);
  const after = before.map((child) => replace(child));
  if (sameList(after, before)) return expr;
  const [first, second, third] = after as [Expr, Expr, Expr];
  switch (expr.kind) {
    case 'member':
      return member(first, expr.key);
    case 'array':
      return list(after);
    case 'template':
      return template(after);
    case 'call':
      return { ...expr, args: after };
    case 'lambda':
      return { ...expr, body: first };
    case 'conditional':
      return conditional(first, second, third);
    case 'orElse':
      return { ...expr, value: first, fallback: second };
    case 'group':
      return { ...expr, value: first };
    case 'collect':
      return { ...expr, list: first, value: second };
    default:
      return expr;
  }
}

export const toKey = (expr: Expr): string | Expr => (expr.kind === 'literal' ? String(expr.value) : expr);

/**
 * The first node of `expr`, itself included, that passes `test`. A shared node is tried once.
 *
 * @example
 * ```ts
 * import { type Expr, find } from '@trivet/tracking';
 *
 * export const isLive = (expr: Expr) => find(expr, (node) => node.kind === 'read') !== undefined;
 * ```
 */
export function find(expr: Expr, test: (node: Expr) => boolean, seen = new Set<Expr>()): Expr | undefined {
  if (seen.has(expr)) return undefined;
  seen.add(expr);
  if (test(expr)) return expr;
  for (const child of children(expr)) {
    const found = find(child, test, seen);
    if (found) return found;
  }
  return undefined;
}

/** What sets a node apart from others of its kind, besides its children. */
function details(expr: Expr): readonly unknown[] {
  switch (expr.kind) {
    case 'literal':
      return [expr.value];
    case 'member':
      return [expr.key];
    case 'object':
      return expr.fields.map(([key]) => typeof key === 'string' && key);
    case 'read':
      return [expr.source, ...expr.path];
    case 'variable':
      return [expr.name];
    case 'call':
      return [expr.name, expr.fn];
    case 'lambda':
      return expr.params;
    case 'ready':
      return expr.sources;
    case 'group':
      return expr.members;
    case 'collect':
      return [expr.variable];
    default:
      return [];
  }
}

/**
 * Whether two expressions are written alike.
 *
 * @example
 * ```ts
 * import { same, toExpr } from '@trivet/tracking';
 *
 * console.log(same(toExpr([1, 2]), toExpr([1, 2]))); // true
 * ```
 */
export function same(a: Expr, b: Expr): boolean {
  if (a === b) return true;
  if (a.kind !== b.kind || !sameList(details(a), details(b))) return false;
  const left = children(a);
  const right = children(b);
  return left.length === right.length && left.every((child, index) => same(child, right[index] as Expr));
}

const describePart = (part: Expr): unknown => (part.kind === 'literal' ? part.value : `\${${describe(part)}}`);

/** A short name for an expression in a message, such as `svc.spec.clusterIP`. */
export function describe(expr: Expr): string {
  switch (expr.kind) {
    case 'literal':
      return JSON.stringify(expr.value) ?? 'undefined';
    case 'read':
      return formatPath(expr.path, expr.source);
    case 'variable':
      return expr.label ?? 'item';
    case 'member':
      return formatPath([expr.key], describe(expr.object));
    case 'template':
      return `\`${expr.parts.map(describePart).join('')}\``;
    case 'call':
      return `${expr.name}(…)`;
    case 'ready':
      return `isReady(${expr.sources.join(', ')})`;
    case 'conditional':
      return describe(expr.yes);
    case 'group':
      return describe(expr.value);
    default:
      return `${expr.kind}(…)`;
  }
}
