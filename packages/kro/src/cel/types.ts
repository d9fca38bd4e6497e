import type { JsonSchema } from '@trivet/core';
import { isClosed, schemaAt } from '@trivet/core/schema';
import { isAlwaysSet } from '../expr/facts.js';

/** As much of a type as choosing a translation needs. `none` is the type of `undefined`. */
export type Kind =
  'bool' | 'int' | 'double' | 'string' | 'bytes' | 'time' | 'list' | 'map' | 'object' | 'unknown' | 'none';

export interface Type {
  readonly kind: Kind;
  /** Of a list or an object that is read from the cluster or the spec. */
  readonly schema?: JsonSchema | undefined;
  /** Of the items of a list, or the values of a map, that is computed. */
  readonly item?: Type | undefined;
  /** Of an object that is computed. */
  readonly fields?: ReadonlyMap<string, FieldType> | undefined;
  /** JavaScript's list has undefined items, which CEL's lacks. That is the same only in a manifest. */
  readonly hasHoles?: boolean | undefined;
}

export interface FieldType {
  readonly type: Type;
  readonly isOptional: boolean;
}

export const BOOL: Type = { kind: 'bool' };
export const INT: Type = { kind: 'int' };
export const DOUBLE: Type = { kind: 'double' };
export const STRING: Type = { kind: 'string' };
export const UNKNOWN: Type = { kind: 'unknown' };
export const NONE: Type = { kind: 'none' };

export const listOf = (item: Type, hasHoles = false): Type => ({ kind: 'list', item, hasHoles });
export const isScalar = ({ kind }: Type): boolean =>
  kind === 'bool' || kind === 'string' || kind === 'int' || kind === 'double';
export const isNumber = ({ kind }: Type): boolean => kind === 'int' || kind === 'double';

export function typeOf(schema: JsonSchema | undefined): Type {
  if (!schema || schema['x-kubernetes-int-or-string']) return { kind: 'unknown', schema };
  switch (schema.type) {
    case 'boolean':
      return BOOL;
    case 'integer':
      return INT;
    case 'number':
      return DOUBLE;
    case 'string':
      return schema.format === 'byte' ? { kind: 'bytes' } : schema.format === 'date-time' ? { kind: 'time' } : STRING;
    case 'array':
      return { kind: 'list', schema };
    case 'object':
      return { kind: !schema.properties && typeof schema.additionalProperties === 'object' ? 'map' : 'object', schema };
    default:
      return UNKNOWN;
  }
}

/** To CEL's checker a free-form `object` is no map, though it is one at run time. */
export const isFreeForm = ({ kind, schema }: Type): boolean =>
  kind === 'map' && schema !== undefined && Object.keys(schema.additionalProperties ?? {}).length === 0;

export const itemType = ({ item, schema, kind }: Type): Type =>
  item ?? typeOf(kind === 'list' ? schema?.items : schemaAt(schema, ['']));

export function fieldType(parent: Type, key: string | number): FieldType {
  const { kind, schema, fields } = parent;
  if (kind === 'list' || kind === 'map') return { type: itemType(parent), isOptional: true };
  if (fields) return fields.get(String(key)) ?? { type: NONE, isOptional: true };
  const field = schemaAt(schema, [key]);
  if (!schema || !field) return { type: schema && isClosed(schema) ? NONE : UNKNOWN, isOptional: true };
  // Every stored object has metadata and a name, whatever its schema requires.
  const isStored =
    (key === 'metadata' && schema.properties?.apiVersion !== undefined) ||
    (key === 'name' &&
      schema.properties?.resourceVersion !== undefined &&
      schema.properties.ownerReferences !== undefined);
  return { type: typeOf(field), isOptional: !isStored && !isAlwaysSet(schema, key) };
}

/** The type of a value that is either `a` or `b`. */
export function unite(a: Type, b: Type): Type {
  if (a.kind === 'none' || a === b) return b;
  if (b.kind === 'none') return a;
  const isEmpty = (type: Type): boolean => type.fields?.size === 0;
  if (isEmpty(a) && b.kind === 'map') return b;
  if (isEmpty(b) && a.kind === 'map') return a;
  if (a.kind === 'list' && b.kind === 'list') return listOf(unite(itemType(a), itemType(b)), a.hasHoles || b.hasHoles);
  if (a.kind === 'object' && b.kind === 'object') {
    const keysOf = (type: Type): string[] | undefined =>
      type.fields
        ? [...type.fields.keys()]
        : type.schema && isClosed(type.schema)
          ? Object.keys(type.schema.properties ?? {})
          : undefined;
    const [left, right] = [keysOf(a), keysOf(b)];
    if (a.schema && a.schema === b.schema) return a;
    if (!left || !right || a.schema?.properties?.apiVersion || b.schema?.properties?.apiVersion)
      return { kind: 'object' };
    const both = (key: string): [string, FieldType] => {
      const [x, y] = [fieldType(a, key), fieldType(b, key)];
      return [key, { type: unite(x.type, y.type), isOptional: x.isOptional || y.isOptional }];
    };
    return { kind: 'object', fields: new Map([...left, ...right].map(both)) };
  }
  if (a.kind === 'map' || b.kind === 'map') {
    const [x, y] = [valueType(a), valueType(b)];
    return x && y ? { kind: 'map', item: unite(x, y) } : UNKNOWN;
  }
  return a.kind === b.kind ? a : UNKNOWN;
}

/** The type of any value of a map or a computed object. */
export function valueType(type: Type): Type | undefined {
  if (type.kind === 'map') return itemType(type);
  return type.fields && [...type.fields.values()].map((field) => field.type).reduce(unite, NONE);
}
