import type { Path, Scalar } from './json.js';
import type { Operation } from './operation.js';
import type { Site } from './site.js';

export interface Literal {
  readonly kind: 'literal';
  readonly value: Scalar | null | undefined;
}
/** A key is a string unless it is computed from a Pending. */
export type Field = readonly [key: string | Expr, value: Expr];
/** Made by {@link record}. */
export interface ObjectExpr {
  readonly kind: 'object';
  readonly fields: readonly Field[];
  /** No key is computed. */
  readonly hasKnownKeys: boolean;
  readonly isConstant: boolean;
}
/** Made by {@link list}. */
export interface ArrayExpr {
  readonly kind: 'array';
  readonly items: readonly Expr[];
  readonly isConstant: boolean;
}
/** Scalars joined into one string. */
export interface Template {
  readonly kind: 'template';
  readonly parts: readonly Expr[];
}
/** A field of the resource with the id `source`. An empty path is the resource itself: a handle. */
export interface Read {
  readonly kind: 'read';
  readonly source: string;
  readonly path: Path;
}
/** The item of a loop, a lambda's parameter, or something else that the evaluator is given by name. */
export interface Variable {
  readonly kind: 'variable';
  readonly name: string;
  /** What messages call it, if not "item". */
  readonly label?: string;
}
/** A field of a computed value. Unlike a read, it is `undefined` when missing. */
export interface FieldAccess {
  readonly kind: 'member';
  readonly object: Expr;
  readonly key: string | number;
}
/** @deprecated Use {@link FieldAccess}. */
export type Member = FieldAccess;
/** `fn` applied to the values of `args`. `fn` is the meaning; a back end that prints expressions goes by `operation`. */
export interface Call {
  readonly kind: 'call';
  /** A label for messages. It says nothing of what the call does. */
  readonly name: string;
  /** Without one, `fn` is the user's own. */
  readonly operation?: Operation | undefined;
  readonly fn: (...args: never[]) => unknown;
  readonly args: readonly Expr[];
  readonly site?: Site | undefined;
}
export interface Lambda {
  readonly kind: 'lambda';
  readonly params: readonly string[];
  readonly body: Expr;
}
/** `test ? yes : no`, with JavaScript's truthiness. Only the branch taken is evaluated. */
export interface Conditional {
  readonly kind: 'conditional';
  readonly test: Expr;
  readonly yes: Expr;
  readonly no: Expr;
}
export interface OrElse {
  readonly kind: 'orElse';
  readonly value: Expr;
  readonly fallback: Expr;
}
/** Whether all of `sources` are ready. */
export interface Ready {
  readonly kind: 'ready';
  readonly sources: readonly string[];
}
/** `value`, which also stands for the resources `members`. */
export interface Group {
  readonly kind: 'group';
  readonly members: readonly string[];
  readonly value: Expr;
}
/** `value` for each item of `list`, which it sees as `variable`. */
export interface Collect {
  readonly kind: 'collect';
  readonly variable: string;
  readonly list: Expr;
  readonly value: Expr;
}
/** A field of something that a condition left out. Only `orElse` and the status can take it. */
export interface Excluded {
  readonly kind: 'excluded';
}

/** An immutable description of a value. */
export type Expr =
  | Literal
  | ObjectExpr
  | ArrayExpr
  | Template
  | Read
  | Variable
  | FieldAccess
  | Call
  | Lambda
  | Conditional
  | OrElse
  | Ready
  | Group
  | Collect
  | Excluded;

export const literal = (value: Literal['value']): Literal => ({ kind: 'literal', value });
export const ABSENT = literal(undefined);
export const TRUE = literal(true);
export const FALSE = literal(false);
export const EXCLUDED: Excluded = { kind: 'excluded' };

export const isAbsent = (expr: Expr): boolean => expr.kind === 'literal' && expr.value === undefined;

/** Whether `expr` is plain data all the way down. Most of a manifest is, and passes over a graph stop there. */
export const isConstant = (expr: Expr): boolean =>
  expr.kind === 'literal' || (expr as Partial<ArrayExpr>).isConstant === true;

export function record(fields: readonly Field[]): ObjectExpr {
  const hasKnownKeys = fields.every(([key]) => typeof key === 'string');
  const isData = hasKnownKeys && fields.every(([, value]) => isConstant(value));
  return { kind: 'object', fields, hasKnownKeys, isConstant: isData };
}

export const list = (items: readonly Expr[]): ArrayExpr => ({
  kind: 'array',
  items,
  isConstant: items.every(isConstant),
});

/** @deprecated Write `[...items, item]`. */
export const appended = <Item>(items: readonly Item[], item: Item): Item[] => [...items, item];

/** Where the field `key` stands among `fields`, or -1. */
export const indexOfKey = (fields: readonly Field[], key: string | Expr): number =>
  fields.findLastIndex(([name]) => name === key);

/** A call of an operation, or of a function that has only a label. */
export function call(what: Operation | string, fn: Call['fn'], args: readonly Expr[], site?: Site): Call {
  if (typeof what === 'string') return { kind: 'call', name: what, fn, args, site };
  return { kind: 'call', name: what.name, operation: what, fn, args, site };
}

export function conditional(test: Expr, yes: Expr, no: Expr): Expr {
  if (test.kind === 'literal') return test.value ? yes : no;
  return { kind: 'conditional', test, yes, no };
}

const isText = (expr: Expr | undefined): expr is Literal & { value: string } =>
  expr?.kind === 'literal' && typeof expr.value === 'string';

function addPart(parts: Expr[], part: Expr): void {
  const last = parts.at(-1);
  if (part.kind === 'template') for (const inner of part.parts) addPart(parts, inner);
  // An absent part stays a part of its own, so that the evaluator can refuse it.
  else if (part.kind !== 'literal' || part.value === undefined || part.value === null) parts.push(part);
  else if (isText(last)) parts[parts.length - 1] = literal(last.value + part.value);
  else if (part.value !== '') parts.push(literal(String(part.value)));
}

/** Joins `parts`, flattening nested templates and neighbouring text. */
export function template(parts: readonly Expr[]): Expr {
  const joined: Expr[] = [];
  for (const part of parts) addPart(joined, part);
  const [first = literal('')] = joined;
  return joined.length <= 1 && isText(first) ? first : { kind: 'template', parts: joined };
}

function isStructure(expr: Expr): boolean {
  if (expr.kind === 'conditional') return isStructure(expr.yes) || isStructure(expr.no);
  return expr.kind === 'object' || expr.kind === 'group' || expr.kind === 'read';
}

/** The field `key` of `object`, picked out at once where its structure is known. */
export function member(object: Expr, key: string | number): Expr {
  switch (object.kind) {
    case 'object':
      if (!object.hasKnownKeys) break;
      return object.fields.findLast(([name]) => name === String(key))?.[1] ?? ABSENT;
    case 'read':
      return { kind: 'read', source: object.source, path: [...object.path, key] };
    case 'group':
      return member(object.value, key);
    case 'excluded':
      return object;
    case 'literal':
      if (object.value === undefined || object.value === null) return EXCLUDED;
      break;
    case 'array':
      if (key === 'length') return literal(object.items.length);
      if (typeof key === 'number') return object.items[key] ?? ABSENT;
      break;
    case 'conditional':
      if (isStructure(object)) return conditional(object.test, member(object.yes, key), member(object.no, key));
      break;
  }
  return { kind: 'member', object, key };
}
