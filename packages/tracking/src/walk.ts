import { conditional, type Expr, type Field, member, template } from './expr.js';
import { formatPath } from './json.js';

export function children(expr: Expr): readonly Expr[] {
  switch (expr.kind) {
    case 'object': {
      const parts: Expr[] = [];
      for (const field of expr.fields) {
        if (typeof field[0] !== 'string') parts.push(field[0]);
        parts.push(field[1]);
      }
      return parts;
    }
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

/** `expr` with each child replaced. It is `expr` itself when no child changes. */
export function mapChildren(expr: Expr, replace: (child: Expr) => Expr): Expr {
  const before = children(expr);
  const after = before.map((child) => replace(child));
  if (after.every((child, index) => child === before[index])) return expr;
  let index = 0;
  const next = (): Expr => after[index++] as Expr;
  switch (expr.kind) {
    case 'object':
      return {
        ...expr,
        fields: expr.fields.map(([key]): Field => [typeof key === 'string' ? key : toKey(next()), next()]),
      };
    case 'array':
      return { ...expr, items: after };
    case 'template':
      return template(after);
    case 'member':
      return member(next(), expr.key);
    case 'call':
      return { ...expr, args: after };
    case 'lambda':
      return { ...expr, body: next() };
    case 'conditional':
      return conditional(next(), next(), next());
    case 'orElse':
      return { ...expr, value: next(), fallback: next() };
    case 'group':
      return { ...expr, value: next() };
    case 'collect':
      return { ...expr, list: next(), value: next() };
    default:
      return expr;
  }
}

export const toKey = (expr: Expr): string | Expr => (expr.kind === 'literal' ? String(expr.value) : expr);

/** The first node of `expr`, itself included, that passes `test`. A shared node is tried once. */
export function find(expr: Expr, test: (node: Expr) => boolean, seen = new Set<Expr>()): Expr | undefined {
  if (expr.kind !== 'literal') {
    if (seen.has(expr)) return undefined;
    seen.add(expr);
  }
  if (test(expr)) return expr;
  for (const child of children(expr)) {
    const found = find(child, test, seen);
    if (found) return found;
  }
  return undefined;
}

const sameList = (a: readonly unknown[], b: readonly unknown[]): boolean =>
  a.length === b.length && a.every((item, index) => item === b[index]);

/** What sets a node apart from others of its kind, besides its children. `same` sees to literals and members itself. */
function label(expr: Expr): readonly unknown[] {
  switch (expr.kind) {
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

/** Whether two expressions are written alike. */
export function same(a: Expr, b: Expr): boolean {
  if (a === b) return true;
  // Paths and constants are most of what a trace compares, and need no lists.
  if (a.kind === 'member') return b.kind === 'member' && a.key === b.key && same(a.object, b.object);
  if (a.kind === 'literal') return b.kind === 'literal' && a.value === b.value;
  if (a.kind === 'call' && (b.kind !== 'call' || a.fn !== b.fn)) return false;
  if (a.kind !== b.kind || !sameList(label(a), label(b))) return false;
  const left = children(a);
  const right = children(b);
  return left.length === right.length && left.every((child, index) => same(child, right[index] as Expr));
}

/** A short name for an expression in a message, such as `svc.spec.clusterIP`. */
export function describe(expr: Expr): string {
  switch (expr.kind) {
    case 'literal':
      return JSON.stringify(expr.value) ?? 'undefined';
    case 'read':
      return expr.source + formatPath(['_', ...expr.path]).slice(1);
    case 'variable':
      return expr.name === 'instance' ? expr.name : 'item';
    case 'member':
      return describe(expr.object) + formatPath(['_', expr.key]).slice(1);
    case 'template':
      return `\`${expr.parts.map((part) => (part.kind === 'literal' ? part.value : `\${${describe(part)}}`)).join('')}\``;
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
