// Finds an object's typed factory, and whether the type checker would take the object.
import type { JsonSchema, KindInfo, Path } from '@trivet/core';
import { formatPath, isPlainObject } from '@trivet/core/data';
import { isBuiltIn } from '@trivet/core/kubernetes';
import { fieldSchema, isClosed } from '@trivet/core/schema';
import * as builtIn from '@trivet/kinds';
import * as flux from '@trivet/kinds/flux';
import type { PlainObject } from '@trivet/manifests';

export interface Factory {
  readonly name: string;
  readonly module: string;
  readonly info: KindInfo;
}

export const FACTORY_MODULES = { '@trivet/kinds': builtIn, '@trivet/kinds/flux': flux };

const FACTORIES: Factory[] = Object.entries(FACTORY_MODULES).flatMap(([module, exported]) =>
  Object.entries(exported).flatMap(([name, value]) => ('info' in value ? { name, module, info: value.info } : [])),
);

export function factoryOf({ apiVersion, kind }: PlainObject): Factory | undefined {
  return FACTORIES.find(({ info }) => info.apiVersion === apiVersion && info.kind === kind);
}

function dropNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(dropNulls);
  if (!isPlainObject(value)) return value;
  const fields = Object.entries(value).filter(([, field]) => field !== null);
  return Object.fromEntries(fields.map(([key, field]) => [key, dropNulls(field)]));
}

/**
 * A template leaves many fields without a value. To kubectl and to Trivet those of a built-in kind are absent, except
 * that such an annotation is empty.
 */
export function withoutEmptyFields(object: PlainObject): PlainObject {
  // The server ignores generateName beside a name.
  const { generateName, ...given }: Record<string, unknown> = object.metadata;
  if (isPlainObject(given.annotations)) {
    const annotations = Object.entries(given.annotations).map(([key, value]) => [key, value ?? '']);
    given.annotations = Object.fromEntries(annotations);
  }
  const rest = isBuiltIn(object.apiVersion) ? (dropNulls(object) as PlainObject) : object;
  return { ...rest, metadata: dropNulls(given) as PlainObject['metadata'] };
}

function hasType(value: unknown, schema: JsonSchema): boolean {
  if (schema['x-kubernetes-int-or-string']) return typeof value === 'string' || typeof value === 'number';
  if (schema.type === 'integer') return Number.isInteger(value);
  if (schema.type === 'array') return Array.isArray(value);
  if (schema.type === 'object') return isPlainObject(value);
  return schema.type === undefined || typeof value === schema.type;
}

/** The first thing in `value` that does not fit, as a phrase. */
export function misfitOf(value: unknown, schema: JsonSchema | undefined, path: Path = []): string | undefined {
  if (!schema) return undefined;
  if (!hasType(value, schema)) return `${formatPath(path)} is not of type ${schema.type ?? 'integer or string'}`;
  if (Array.isArray(value)) {
    return value.map((item, index) => misfitOf(item, schema.items, [...path, index])).find(Boolean);
  }
  if (!isPlainObject(value)) return undefined;

  const missing = schema.required?.find((key) => !Object.hasOwn(value, key));
  if (missing) return `${formatPath([...path, missing])} is missing`;
  const unknown = Object.keys(value).find((key) => isClosed(schema) && !fieldSchema(schema, key));
  if (unknown !== undefined) return `${formatPath([...path, unknown])} is not a field`;
  return Object.entries(value)
    .map(([key, field]) => misfitOf(field, fieldSchema(schema, key), [...path, key]))
    .find(Boolean);
}
