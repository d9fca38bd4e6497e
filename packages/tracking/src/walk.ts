import { conditional, type Expr, type Field, list, member, type ObjectExpr, record, template } from './expr.js';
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

type Replace = (child: Expr) => Expr;

/** `items` with each replaced. It is `items` itself when none changes. */
function mapAll(items: readonly Expr[], replace: Replace): readonly Expr[] {
  let changed: Expr[] | undefined;
  for (let index = 0; index < items.length; index++) {
    const item = replace(items[index] as Expr);
    if (item === items[index]) continue;
    changed ??= [...items];
    changed[index] = item;
  }
  return changed ?? items;
}

function mapFields(expr: ObjectExpr, replace: Replace): Expr {
  const { fields } = expr;
  let changed: Field[] | undefined;
  for (let index = 0; index < fields.length; index++) {
    const { 0: key, 1: value } = fields[index] as Field;
    const newKey = typeof key === 'string' ? key : toKey(replace(key));
    const newValue = replace(value);
    if (newKey === key && newValue === value) continue;
    changed ??= [...fields];
    changed[index] = [newKey, newValue];
  }
  return changed ? record(changed) : expr;
}

/** `expr` with each child replaced. It is `expr` itself when no child changes. */
export function mapChildren(expr: Expr, replace: Replace): Expr {
  if (expr.kind === 'object') return mapFields(expr, replace);
  if (expr.kind === 'member') {
    const object = replace(expr.object);
    return object === expr.object ? expr : member(object, expr.key);
  }
  const before = children(expr);
  const after = mapAll(before, replace);
  if (after === before) return expr;
  const { 0: first, 1: second, 2: third } = after as [Expr, Expr, Expr];
  switch (expr.kind) {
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
      return formatPath(expr.path, expr.source);
    case 'variable':
      return expr.name === 'instance' ? expr.name : 'item';
    case 'member':
      return formatPath([expr.key], describe(expr.object));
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
