import { call, children, type Expr, isConstant, type Path } from '@trivet/tracking';
import { isSecretKind } from '../kinds/facts.js';
import type { Declaration } from '../model.js';
import { OPERATIONS } from '../operations.js';

const unchanged = (value: unknown): unknown => value;

/** Marks a value that was declared in a Secret, so that it stays a secret wherever it is read. */
export const asSecret = (value: Expr): Expr =>
  value.kind === 'read' ? value : call(OPERATIONS.secret, unchanged, [value]);

const givesSecrets = (each: Declaration): boolean =>
  each.role === 'extension' ? each.secret : isSecretKind(each.type);

/** Returns the test of whether an expression is computed from a Secret's values. */
export function taintIn(declarations: ReadonlyMap<string, Declaration>): (expr: Expr) => boolean {
  if (![...declarations.values()].some(givesSecrets)) return () => false;
  const memo = new Map<Expr, boolean>();

  /** Whether anything at, above or below `path` in a template is a secret: a live read gives it back. */
  const holdsSecret = (at: Expr, [key, ...rest]: Path): boolean => {
    if (key === undefined || (at.kind !== 'object' && at.kind !== 'array')) return isSecret(at);
    if (at.kind === 'array') return at.items.some((item) => holdsSecret(item, rest));
    return at.fields.some(
      ([name, value]) => (typeof name !== 'string' || name === String(key)) && holdsSecret(value, rest),
    );
  };

  const compute = (expr: Expr): boolean => {
    if (expr.kind === 'call' && expr.operation === OPERATIONS.secret) return true;
    if (expr.kind === 'variable') {
      const frames = [...declarations.values()].flatMap((each) => each.frames);
      return frames.some((frame) => frame.kind === 'each' && frame.variable === expr.name && isSecret(frame.list));
    }
    if (expr.kind !== 'read') return children(expr).some(isSecret);
    const source = declarations.get(expr.source);
    if (!source) return false;
    if (source.role === 'extension') return source.secret || isSecret(source.template);
    const [top] =
      source.role === 'external' && source.many && expr.path[0] !== 'length' ? expr.path.slice(1) : expr.path;
    if (isSecretKind(source.type) && (top === undefined || top === 'data')) return true;
    return holdsSecret(source.template, expr.path);
  };

  const isSecret = (expr: Expr): boolean => {
    if (isConstant(expr)) return false;
    let result = memo.get(expr);
    if (result === undefined) {
      result = compute(expr);
      memo.set(expr, result);
    }
    return result;
  };
  return isSecret;
}
