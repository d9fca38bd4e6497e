import type { Scalar } from '@trivet/tracking';
import { isKubernetesType, type JsonSchema } from './json-schema.js';
import { withDefaults } from './spec.js';

export interface SampleOptions {
  /** Further values to try in the fields that they fit, such as the constants that a body compares with. */
  readonly hints?: readonly Scalar[];
  /** How many random mixtures to add. They are seeded, so the samples are always the same. */
  readonly mixtures?: number;
}

/** Picks one of `count` alternatives for the field at `path`. The first is the fullest and the second the emptiest. */
type Chooser = (path: string, count: number, isOptional: boolean) => number;

const fullest: Chooser = () => 0;
const falsiest: Chooser = (_, count, isOptional) => Math.min(1, count - 1 - Number(isOptional));
const emptiest: Chooser = (_, count, isOptional) => (isOptional ? count - 1 : 0);

const bound = (schema: JsonSchema, keyword: string): number | undefined =>
  typeof schema[keyword] === 'number' ? schema[keyword] : undefined;

function numbers(schema: JsonSchema, hints: readonly Scalar[], salt: number): number[] {
  const open = (keyword: string): number => (schema[keyword] === true ? 1 : 0);
  const low =
    (bound(schema, 'minimum') ?? (bound(schema, 'exclusiveMinimum') ?? -Infinity) + 1) + open('exclusiveMinimum');
  const high =
    (bound(schema, 'maximum') ?? (bound(schema, 'exclusiveMaximum') ?? Infinity) - 1) - open('exclusiveMaximum');
  const near = hints.flatMap((hint) => (Number.isInteger(hint) ? [-1, 0, 1].map((step) => Number(hint) + step) : []));
  return [3 + salt, 0, ...near].map((value) => Math.min(Math.max(value, low), high));
}

const EXAMPLES: Readonly<Record<string, string>> = {
  uri: 'https://example.com/a',
  email: 'a@example.com',
  hostname: 'example.com',
  ipv4: '10.0.0.1',
  cidrv4: '10.0.0.0/16',
};

function strings(schema: JsonSchema, hints: readonly Scalar[], name: string): string[] {
  const fit = (text: string): string =>
    text.padEnd(bound(schema, 'minLength') ?? 0, 'x').slice(0, bound(schema, 'maxLength'));
  const texts = hints.filter((hint) => typeof hint === 'string');
  const example = EXAMPLES[schema.format ?? ''];
  if (example) return [example];
  return [name, ...(schema.pattern || schema.format ? [] : ['', ...texts])].map(fit);
}

function sample(
  schema: JsonSchema,
  path: string,
  isOptional: boolean,
  choose: Chooser,
  hints: readonly Scalar[],
): unknown {
  const pick = <Value>(values: readonly Value[]): Value | undefined => {
    const choices = [...new Set(values)];
    return choices[choose(path, choices.length + Number(isOptional), isOptional)];
  };
  // Such a type may have hundreds of fields, and a body passes it on whole. So they vary together, as one field.
  const together: Chooser = (...field) =>
    ([fullest, falsiest, emptiest][choose(`${path}.*`, 3, true)] ?? fullest)(...field);
  const inner = (field: JsonSchema, step: string | number, optional = false): unknown =>
    sample(field, `${path}.${step}`, optional, isKubernetesType(schema) ? together : choose, hints);
  const { type, items, properties, additionalProperties, required = [] } = schema;
  const variants = schema.anyOf ?? schema.oneOf;

  if (schema.enum) return pick(schema.enum);
  if (variants && !type) {
    const variant = pick(variants);
    return variant && sample(variant, `${path}|${variants.indexOf(variant)}`, false, choose, hints);
  }
  if (type === 'boolean') return pick([true, false]);
  if (type === 'integer' || type === 'number')
    return pick(numbers(schema, hints, Number(path.match(/\d+/g)?.at(-1) ?? 0)));
  if (type === 'array') {
    const sizes = [2, 0, 1].map((size) =>
      Math.min(Math.max(size, bound(schema, 'minItems') ?? 0), bound(schema, 'maxItems') ?? Infinity),
    );
    const length = pick(sizes);
    const list = length === undefined ? undefined : Array.from({ length }, (_, index) => inner(items ?? {}, index));
    return list && items?.enum ? list.map((_, index) => items.enum?.[index % items.enum.length]) : list;
  }
  if (type !== 'object')
    return pick(
      strings(
        schema,
        hints,
        path
          .toLowerCase()
          .replace(/[^a-z0-9]/g, '')
          .slice(-12),
      ),
    );
  if (properties) {
    const fields = Object.entries(properties);
    return (
      pick([true]) &&
      Object.fromEntries(fields.map(([key, field]) => [key, inner(field, key, !required.includes(key))]))
    );
  }
  const keys = pick([['one', 'two'], []]);
  const values = typeof additionalProperties === 'object' ? additionalProperties : {};
  return keys && Object.fromEntries(keys.map((key) => [key, inner(values, key)]));
}

/**
 * Specs that between them take a body down its likely paths, with defaults applied: everything set, only what is
 * required, everything falsy, and each field in turn absent, falsy and at each member of its enum.
 */
export function sampleSpecs(schema: JsonSchema, { hints = [], mixtures = 0 }: SampleOptions = {}): unknown[] {
  const fields = new Map<string, number>();
  let seed = 1;
  const choosers: Chooser[] = [
    (path, count) => {
      fields.set(path, count);
      return 0;
    },
    emptiest,
    falsiest,
  ];
  const specs = new Map<string, unknown>();
  const add = (choose: Chooser): void => {
    const spec = withDefaults(schema, sample(schema, '', false, choose, hints), [], []);
    specs.set(JSON.stringify(spec), spec);
  };
  choosers.forEach(add);
  for (const [field, count] of fields) {
    for (let choice = 1; choice < count; choice++) add((path) => (path === field ? choice : 0));
  }
  for (let round = 0; round < mixtures; round++) {
    add((_, count) => {
      seed = (seed * 48271) % 2147483647;
      return seed % count;
    });
  }
  return [...specs.values()];
}
