// What JavaScript would say of a symbolic value's type, as far as that is known while the body runs.
import type { JsonSchema } from '@trivet/core';
import type { Call, Expr } from '@trivet/tracking';
import { argsOf, isCallOf, isNullishLiteral, type OperationName, operationNameOf } from './operations.js';

export interface SpecField {
  readonly schema: JsonSchema;
  readonly isOptional: boolean;
}

/** The part of `Facts` that types depend on. */
export interface Knowledge {
  field(expr: Expr): SpecField | undefined;
}

export type TypeName = 'string' | 'number' | 'boolean' | 'list' | 'object';

export interface ValueType {
  /** Its type wherever it is there. */
  readonly type: TypeName | undefined;
  readonly isPresent: boolean;
}

/** What a named expression remembers of its content, so that nobody has to look inside. */
export interface Summary extends ValueType {
  readonly items: JsonSchema | undefined;
}

const summaryOf = (expr: Expr): Summary | undefined =>
  argsOf(expr, 'named') ? Reflect.get(expr, 'summary') : undefined;

const UNKNOWN: ValueType = { type: undefined, isPresent: false };
const certain = (type: TypeName | undefined): ValueType => ({ type, isPresent: true });

const OF_SCHEMA: Readonly<Record<string, TypeName>> = {
  string: 'string',
  integer: 'number',
  number: 'number',
  boolean: 'boolean',
  array: 'list',
  object: 'object',
};

const RESULTS: Readonly<Record<TypeName, readonly OperationName[]>> = {
  string: [
    ...([
      'String',
      'typeof',
      'base64',
      'unbase64',
      'uniqueName',
      'nameStep',
      'replaceMatches',
      'hash',
      'urlPart',
    ] as const),
    ...([
      '.toUpperCase',
      '.toLowerCase',
      '.trim',
      '.substring',
      '.charAt',
      '.replace',
      '.replaceAll',
      '.join',
    ] as const),
    ...(['jsonText', 'jsonValue', 'encodeURIComponent'] as const),
  ],
  number: [
    ...([
      '-',
      '*',
      '/',
      '%',
      'negate',
      'Number',
      'parseInt',
      'parseFloat',
      'sum',
      'keyCount',
      'count',
      '.indexOf',
      '.lastIndexOf',
    ] as const),
    ...(['Math.floor', 'Math.ceil', 'Math.round', 'Math.trunc', 'Math.abs', 'Math.min', 'Math.max'] as const),
  ],
  boolean: [
    ...([
      '!',
      'Boolean',
      'nullish',
      'isNull',
      'isUndefined',
      '===',
      '==',
      'sameContent',
      '<',
      '<=',
      '>',
      '>=',
      'in',
      'matches',
      'among',
      'says',
      'statusHas',
      'Array.isArray',
    ] as const),
    ...(['.startsWith', '.endsWith', '.includes', '.some', '.every'] as const),
  ],
  list: [
    ...(['concat', 'spread', 'items', 'sorted', 'range', 'distinct', 'Object.keys'] as const),
    ...(['.split', '.filter', '.flat', '.toReversed'] as const),
  ],
  object: ['merge', 'mergeAll', 'omit', 'own'],
};

const RESULT_OF = new Map(
  Object.entries(RESULTS).flatMap(([type, names]) => names.map((name) => [name, type as TypeName] as const)),
);

function typeOfCall(call: Call, facts: Knowledge): ValueType {
  const name = operationNameOf(call);
  const fixed = name && RESULT_OF.get(name);
  const [first, second] = call.args;
  if (fixed) return certain(fixed);
  if (!first) return UNKNOWN;
  switch (name) {
    case '+': {
      const types = [first, second ?? first].map((side) => typeOf(side, facts));
      if (types.some(({ type, isPresent }) => type === 'string' && isPresent)) return certain('string');
      return certain(types.every(({ type }) => type === 'number') ? 'number' : undefined);
    }
    case '.slice':
    case '.concat':
      return certain(typeOf(first, facts).type);
    case 'present':
      return certain(typeOf(first, facts).type);
    case 'checked':
    case 'only':
      return typeOf(first, facts);
    case 'known':
      // A read waits until the field is there.
      return first.kind === 'read' ? certain(undefined) : typeOf(first, facts);
    default:
      return summaryOf(call) ?? UNKNOWN;
  }
}

function typeOfChoice({ test, yes, no }: Expr & { kind: 'conditional' }, facts: Knowledge): ValueType {
  const [one, other] = [typeOf(yes, facts), typeOf(no, facts)];
  const isFallback = argsOf(test, 'nullish')?.[0] === no;
  const isPresent = one.isPresent && (other.isPresent || isFallback);
  if (isNullishLiteral(yes) || isNullishLiteral(no)) return { type: one.type ?? other.type, isPresent };
  return {
    type: one.type === other.type ? one.type : undefined,
    isPresent: isPresent || (test === yes && other.isPresent),
  };
}

export function typeOf(expr: Expr, facts: Knowledge): ValueType {
  const field = facts.field(expr);
  if (field)
    return {
      type: OF_SCHEMA[field.schema.type ?? ''],
      isPresent: !field.isOptional && !field.schema.nullable && field.schema.type !== undefined,
    };
  switch (expr.kind) {
    case 'literal':
      return isNullishLiteral(expr) ? UNKNOWN : certain(typeof expr.value as TypeName);
    case 'template':
      return certain('string');
    case 'array':
    case 'collect':
      return certain('list');
    case 'object':
      return certain('object');
    case 'read':
      return expr.path.length === 0 ? certain('object') : UNKNOWN;
    case 'group':
      return typeOf(expr.value, facts);
    case 'conditional':
      return typeOfChoice(expr, facts);
    case 'member': {
      const { type, isPresent } = expr.key === 'length' ? typeOf(expr.object, facts) : UNKNOWN;
      return type === 'list' || type === 'string' ? { type: 'number', isPresent } : UNKNOWN;
    }
    case 'call':
      return typeOfCall(expr, facts);
    default:
      return UNKNOWN;
  }
}

const SCHEMA_OF: Partial<Record<TypeName, JsonSchema>> = {
  string: { type: 'string' },
  number: { type: 'number' },
  boolean: { type: 'boolean' },
};

/** A schema for a value that is certainly a string, a number or a boolean. */
function scalarSchemaOf(expr: Expr, facts: Knowledge): JsonSchema | undefined {
  const { type, isPresent } = typeOf(expr, facts);
  return type && isPresent ? SCHEMA_OF[type] : undefined;
}

function common(schemas: readonly (JsonSchema | undefined)[]): JsonSchema | undefined {
  const [first] = schemas;
  if (schemas.every((each) => each === first)) return first;
  const isAlike = schemas.every((each) => each?.type === first?.type);
  return isAlike ? SCHEMA_OF[first?.type as TypeName] : undefined;
}

const isEmpty = (list: Expr): boolean => (list.kind === 'array' && list.items.length === 0) || isNullishLiteral(list);

/** The schema that all items of a list have. */
export function itemSchemaOf(list: Expr, facts: Knowledge): JsonSchema | undefined {
  const ofAll = (lists: readonly Expr[]): JsonSchema | undefined =>
    common(lists.filter((each) => !isEmpty(each)).map((each) => itemSchemaOf(each, facts)));
  switch (list.kind) {
    case 'array':
      return common(list.items.map((item) => scalarSchemaOf(item, facts)));
    case 'collect':
      return scalarSchemaOf(list.value, facts);
    case 'conditional':
      return ofAll([list.yes, list.no]);
    case 'call':
      break;
    default:
      return facts.field(list)?.schema.items;
  }
  if (isCallOf(list, ['range'])) return { type: 'integer' };
  if (isCallOf(list, ['Object.keys', '.split'])) return SCHEMA_OF.string;
  if (isCallOf(list, ['concat'])) return ofAll(list.args);
  const keepsItems = isCallOf(list, ['items', 'spread', 'sorted', 'distinct', '.filter', '.slice', '.toReversed']);
  return keepsItems ? ofAll(list.args.slice(0, 1)) : (summaryOf(list)?.items ?? facts.field(list)?.schema.items);
}
