import type { Path, Scalar } from './json.js';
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
/** The item of a loop, a lambda's parameter or a symbolic instance. */
export interface Variable {
  readonly kind: 'variable';
  readonly name: string;
}
/** A field of a computed value. Unlike a read, it is `undefined` when missing. */
export interface Member {
  readonly kind: 'member';
  readonly object: Expr;
  readonly key: string | number;
}
/** `fn` applied to the values of `args`. `fn` is the meaning; a back end that prints expressions goes by `name`. */
export interface Call {
  readonly kind: 'call';
  readonly name: string;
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
  | Member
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
  let hasKnownKeys = true;
  let isData = true;
  for (let index = 0; index < fields.length; index++) {
    const field = fields[index] as Field;
    hasKnownKeys &&= typeof field[0] === 'string';
    isData &&= isConstant(field[1]);
  }
  return { kind: 'object', fields, hasKnownKeys, isConstant: hasKnownKeys && isData };
}

export const list = (items: readonly Expr[]): ArrayExpr => ({
  kind: 'array',
  items,
  isConstant: items.every(isConstant),
});

/** `[...items, item]`, without the spare room that a spread or a push leaves. Graphs are kept, and are mostly lists. */
export function appended<Item>(items: readonly Item[], item: Item): Item[] {
  const all = new Array<Item>(items.length + 1);
  for (let index = 0; index < items.length; index++) all[index] = items[index] as Item;
  all[items.length] = item;
  return all;
}

/** Where the field `key` stands among `fields`, or -1. */
export function indexOfKey(fields: readonly Field[], key: string | Expr): number {
  let index = fields.length - 1;
  while (index >= 0 && (fields[index] as Field)[0] !== key) index--;
  return index;
}

export function call(name: string, fn: Call['fn'], args: readonly Expr[], site?: Site): Call {
  return { kind: 'call', name, fn, args, site };
}

export function conditional(test: Expr, yes: Expr, no: Expr): Expr {
  if (test.kind === 'literal') return test.value ? yes : no;
  return { kind: 'conditional', test, yes, no };
}

function joinInto(joined: Expr[], parts: readonly Expr[]): Expr[] {
  for (let index = 0; index < parts.length; index++) {
    const part = parts[index] as Expr;
    const last = joined.length > 0 ? joined[joined.length - 1] : undefined;
    if (part.kind === 'template') joinInto(joined, part.parts);
    else if (part.kind !== 'literal' || part.value === undefined || part.value === null) joined.push(part);
    else if (last?.kind === 'literal' && typeof last.value === 'string') {
      joined[joined.length - 1] = literal(last.value + part.value);
    } else if (part.value !== '') joined.push(literal(String(part.value)));
  }
  return joined;
}

/** Joins `parts`, flattening nested templates and neighbouring text. */
export function template(parts: readonly Expr[]): Expr {
  const joined = joinInto([], parts);
  const only = joined[0] ?? literal('');
  const isText = joined.length <= 1 && only.kind === 'literal' && typeof only.value === 'string';
  return isText ? only : { kind: 'template', parts: joined.slice() };
}

const isStructure = (expr: Expr): boolean =>
  expr.kind === 'conditional'
    ? isStructure(expr.yes) || isStructure(expr.no)
    : expr.kind === 'object' || expr.kind === 'group' || expr.kind === 'read';

/** The field `key` of `object`, picked out at once where its structure is known. */
export function member(object: Expr, key: string | number): Expr {
  switch (object.kind) {
    case 'object': {
      if (!object.hasKnownKeys) break;
      const index = indexOfKey(object.fields, `${key}`);
      return index < 0 ? ABSENT : (object.fields[index] as Field)[1];
    }
    case 'read':
      return { kind: 'read', source: object.source, path: appended(object.path, key) };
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
