import { isPlainObject, type Path, singleton, TrivetError } from '@trivet/tracking';
import type { JsonSchema } from './json-schema.js';

interface StandardIssue {
  readonly message: string;
  readonly path?: ReadonlyArray<PropertyKey | { readonly key: PropertyKey }> | undefined;
}

interface StandardResult {
  readonly value?: unknown;
  readonly issues?: readonly StandardIssue[] | undefined;
}

/** A [Standard Schema](https://standardschema.dev) that can describe itself as JSON Schema, as zod and ArkType do. */
export interface Schema<In = unknown, Out = In> {
  readonly '~standard': {
    readonly vendor: string;
    readonly types?: { readonly input: In; readonly output: Out } | undefined;
    readonly validate: (value: unknown) => StandardResult | Promise<StandardResult>;
    readonly jsonSchema: { readonly input: (options: { target: 'openapi-3.0' | 'draft-07' }) => object };
  };
}

export interface Problem {
  readonly path: Path;
  readonly message: string;
}

const badSchema = (problem: string, fix: string, cause?: unknown): TrivetError =>
  new TrivetError('invalid-schema', problem, { fix, cause });

/** Runs the schema's own checks, custom ones included. */
export function validate(schema: Schema, value: unknown): { output: unknown; problems: Problem[] } {
  const result = schema['~standard'].validate(value);
  if (result instanceof Promise)
    throw badSchema('The schema validates asynchronously.', 'Make its checks synchronous.');
  const problems = Array.from(result.issues ?? [], ({ message, path }) => ({
    message,
    path: Array.from(path ?? [], (step) => (typeof step === 'object' ? step.key : step) as string | number),
  }));
  return { output: result.value, problems };
}

const SUBSCHEMAS = ['items', 'additionalProperties', 'anyOf', 'oneOf', 'allOf', 'not'];

/** Kept beside the schemas, since neither kro nor the API server knows the keyword `secret`. */
const secretMarks = singleton('secret-marks', () => new WeakMap<object, boolean>());

/** Whether a schema from `jsonSchemaOf` says that its value is secret, or that it is not. */
export function secretMarkOf(schema: JsonSchema): boolean | undefined {
  return secretMarks.get(schema) ?? (schema.writeOnly === true || schema.format === 'password' || undefined);
}

/** Not `secret` or `secretKey`, which mostly name a Secret or one of its keys. */
const SECRET_NAME = /(password|passwd|passphrase|token|(api|private|access)[-_]?key|client[-_]?secret)$/i;

/** Whether a field is taken for a secret by its name alone. */
export const isSecretName = (name: string): boolean => SECRET_NAME.test(name);

/** A schema with some keywords changed, or taken out for `undefined`. It is as secret as the original. */
export function copyOf(schema: JsonSchema, changes: JsonSchema, markOtherwise?: true): JsonSchema {
  const keywords = Object.entries({ ...schema, ...changes }).filter(([, value]) => value !== undefined);
  const copy = Object.fromEntries(keywords);
  const mark = secretMarks.get(schema) ?? markOtherwise;
  if (mark !== undefined) secretMarks.set(copy, mark);
  return copy;
}

/** Inlines references, and drops what libraries add that says nothing. */
function tidy(node: unknown, root: object, open: readonly string[]): unknown {
  if (Array.isArray(node)) return node.map((item) => tidy(item, root, open));
  if (!isPlainObject(node)) return node;
  const { $ref, $schema: _dialect, $defs: _defs, definitions: _definitions, ...schema } = node;
  if (typeof $ref === 'string') {
    // Kubernetes has no recursive schemas, so below the first level such a field is free-form.
    if ($ref === '#' || open.includes($ref)) return { 'x-kubernetes-preserve-unknown-fields': true };
    const target = $ref
      .split('/')
      .slice(1)
      .reduce((at, key) => Reflect.get(at, key), root);
    return tidy({ ...target, ...schema }, root, [...open, $ref]);
  }
  const { allOf, ...rest } = schema;
  if (Array.isArray(allOf) && allOf.length === 1 && allOf[0].$ref) return tidy({ ...allOf[0], ...rest }, root, open);
  if (typeof schema.secret === 'boolean') {
    secretMarks.set(schema, schema.secret);
    delete schema.secret;
  }
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if ('const' in schema) {
    schema.enum = [schema.const];
    delete schema.const;
  }
  if (Array.isArray(schema.enum) && new Set(schema.enum.map((value) => typeof value)).size === 1) {
    schema.type = schema.enum.every(Number.isInteger) ? 'integer' : (schema.type ?? typeof schema.enum[0]);
  }
  for (const keyword of SUBSCHEMAS) if (keyword in schema) schema[keyword] = tidy(schema[keyword], root, open);
  if (isPlainObject(schema.properties)) {
    const fields = Object.entries(schema.properties);
    schema.properties = Object.fromEntries(fields.map(([key, field]) => [key, tidy(field, root, open)]));
  }
  return schema;
}

function describeSchema({ '~standard': { jsonSchema } }: Schema): object {
  try {
    return jsonSchema.input({ target: 'openapi-3.0' });
  } catch {
    // The standard leaves this target optional. A real fault shows again with the other.
    return jsonSchema.input({ target: 'draft-07' });
  }
}

const converted = new WeakMap<Schema, JsonSchema>();

/** The JSON Schema of what `schema` accepts, without references. */
export function jsonSchemaOf(schema: Schema): JsonSchema {
  let result = converted.get(schema);
  if (result) return result;
  try {
    const raw = describeSchema(schema);
    result = tidy(raw, raw, []) as JsonSchema;
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw badSchema(`The schema has no JSON Schema form: ${reason}`, 'Use only types that JSON has.', cause);
  }
  converted.set(schema, result);
  return result;
}
